"""Hex, Y and Havannah from SGF, as HexGui, PlayHex, Morat, HavannahGui and Little Golem write it."""

import re
from dataclasses import replace
from functools import cache, lru_cache

from games.bitsets import mask_of
from games.connection.connection import ConnectionGame
from games.errors import GameError
from games.game import AnyGame, Side
from games.records.record import Defeat, Participant, Record, RecordError, check_notes
from games.records.replay import SWAPS, Action, Place, Replay, Written, diagram, move_error, stones_by_side
from games.records.sgf_dialects import DEFEATS, SWAP_RULE, Dialect, dialect_of
from games.records.sgf_notes import NoteReader
from games.records.sgf_syntax import Nodes, Properties, first_value, unescaped
from games.text import letter_index, paragraphs, plain, quoted
from games.variations import Tree

_ACTIONS = {
    "swap": Action.SWAP_PIECES,
    "swap-pieces": Action.SWAP_PIECES,
    "swap-sides": Action.SWAP_SIDES,
    "resign": Action.RESIGN,
    "forfeit": Action.RESIGN,
    "pass": Action.PASS,
    "": Action.PASS,
}
_MAX_POINT = 20
_MOST_OMISSIONS = 5
_SET_UP = ("AB", "AW", "AE")
_READ_FROM_THE_ROOT = ("GM", "SZ", "PB", "PW", "GC", "RE", "RU", "SO", "GN", "EV", "RO", "PC", "DT")
"""SGF allows what describes a game in any one node of its line."""
_HELD_ONCE = ("PB", "PW", "GC")
_PLAYER_TAGS = {"1": "B", "2": "W", "BLACK": "B", "WHITE": "W"}
_RESULT = re.compile(r"([BW])(?:\s*\+\s*(.?).*)?", re.IGNORECASE | re.DOTALL)


def read(nodes: Nodes, named: AnyGame | None = None) -> Record:
    """Return the record of one game. `named` is the game that the user says a file with no GM is of."""
    return _Reader(nodes, named).record()


def _point(value: str) -> str:
    """Return a move or a point in lower case, without spaces, and safe to quote."""
    return plain("".join(value.lower().split()), _MAX_POINT)


class _Reader:
    """Turns the nodes of one game into a record. An `index` is that of a node of the file."""

    def __init__(self, nodes: Nodes, named: AnyGame | None) -> None:
        self._nodes = [(parent, dict(properties)) for parent, properties in nodes]
        self._root = self._nodes[0][1]
        self._omissions: set[str] = set()
        self._children: list[list[int]] = [[] for _ in nodes]
        for index, (parent, _) in enumerate(nodes[1:], 1):
            self._children[parent].append(index)
        self._gather_in_root()
        self._dialect = dialect_of([properties for _, properties in self._nodes], named)
        rules = named.settings if isinstance(named, self._dialect.game) else {}
        size = first_value(self._root, "SZ").replace(":", "x") or rules.get("size")
        self._blank = self._dialect.game(size=size) if size else self._dialect.game()
        self._has_swap_rule = (
            self._dialect.always_swap
            or first_value(self._root, "RU").lower() == SWAP_RULE
            or bool(rules.get("swap"))
        )
        self._cells = cache(lambda value: _cells(_point(value), self._dialect, self._blank))
        self._turns = [self._turns_of(properties) for _, properties in self._nodes]

    def _gather_in_root(self) -> None:
        """Move what describes the game from the main line to the root."""
        for index in self._main_line()[1:]:
            properties = self._nodes[index][1]
            for name in _READ_FROM_THE_ROOT:
                if name in properties and not first_value(self._root, name):
                    self._root[name] = properties.pop(name)
        for _, properties in self._nodes[1:]:
            for name in _HELD_ONCE:
                if first_value(properties, name) not in ("", first_value(self._root, name)):
                    self._omissions.add(
                        f"A further {name} was left out: a game has one name for each player, and one note."
                    )

    def record(self) -> Record:
        head = self._head()
        replay = Replay(self._game(head))
        places = self._play_all(replay, head)
        # Several nodes of the file may become one of ours. These two go by our nodes.
        notes: dict[int, Properties] = {}
        last_places: dict[int, Place] = {}
        for index, at in places.items():
            last_places[at.node] = at
            for name, values in self._nodes[index][1].items():
                notes.setdefault(at.node, {}).setdefault(name, []).extend(values)
        end = self._main_line()[-1]
        resigned, defeat = self._result(places[end], end, notes.get(0, {}))
        note_reader = NoteReader(self._dialect, self._cells)
        for node, properties in notes.items():
            replay.nodes[node] = note_reader.noted(replay.nodes[node], properties, last_places[node])
        self._omissions |= note_reader.omissions
        return self._record(Tree(tuple(replay.nodes)), resigned, defeat)

    def _play_all(self, replay: Replay, head: int) -> dict[int, Place]:
        """Play every node, and return the place after each. A bad move costs only its own variation."""
        main_line = set(self._main_line())
        places: dict[int, Place] = {}
        for index, (parent, _) in enumerate(self._nodes):
            if index > 0 and parent not in places:
                continue
            before = places[parent] if index > 0 else replay.start
            length_before = len(replay.nodes)
            try:
                places[index] = self._played(replay, before, index, has_begun=index > head)
            except GameError as error:
                if index in main_line:
                    raise
                replay.cut_back(length_before)
                self._omissions.add(f"A variation was cut short. {plain(str(error))}")
        return places

    def _played(self, replay: Replay, before: Place, index: int, has_begun: bool) -> Place:
        """Play one node's set-up and moves, and return the place after them."""
        at = before
        parent, properties = self._nodes[index]
        if has_begun and (any(name in properties for name in _SET_UP) or self._only_names_mover(index)):
            mover = self._mover(properties)
            to_move = at.position.to_move if mover is None else at.side(mover)
            at = replay.set_up(at, to_move, self._stones(properties, at))
        for number, turn in enumerate(self._turns[index]):
            at = replay.take(at, self._with_old_swap_resolved(turn, index, number))
        if at.node == before.node and has_begun and (at is before or len(self._children[parent]) > 1):
            at = replay.add(at)
        return at

    def _record(self, tree: Tree, resigned: Side | None, defeat: Defeat) -> Record:
        root = tree.nodes[0]
        timeline = tree.timeline(tree.end_of_line())
        first, second = (
            Participant(name=first_value(self._root, "P" + tag)) for tag in self._dialect.name_tags
        )
        texts = (paragraphs(unescaped(value)) for value in self._root.get("GC", ()))
        comment = "\n\n".join(filter(None, texts)) or root.comment
        if comment != root.comment:
            check_notes(len(comment) + sum(node.text_size for node in tree.nodes))
        is_puzzle = root.comment and tree.branches and timeline.game.settings["board"] and resigned is None
        if is_puzzle and timeline.game == root.set_up:
            timeline = timeline.at(0)
        said_already = root.comment in ("", comment)
        is_plain = said_already and not (tree.is_annotated or any(node.properties for node in tree.nodes))
        omissions = tuple(sorted(self._omissions))[:_MOST_OMISSIONS]
        return Record(
            timeline, (first, second), resigned, comment, omissions, None if is_plain else tree, defeat
        )

    def _main_line(self) -> list[int]:
        line = [0]
        while self._children[line[-1]]:
            line.append(self._children[line[-1]][0])
        return line

    # The start

    def _head(self) -> int:
        """Return the last node of the start: that of the first move, or the one before a fork."""
        index = 0
        while not self._turns[index] and len(self._children[index]) == 1:
            index = self._children[index][0]
        return index

    def _game(self, head: int) -> ConnectionGame:
        """Return the game whose start and swap rule the nodes up to `head` describe."""
        at = Place(0, self._blank, self._blank.start())
        to_move = Side.FIRST
        for _, properties in self._nodes[: head + 1]:
            first, second = self._stones(properties, at)
            at = at._replace(position=at.position._replace(stones=(first, second)))
            if (named := self._mover(properties)) is not None:
                to_move = named
        early_turns = (turn for index in self._main_line()[: head + 2] for turn in self._turns[index])
        opening = next(early_turns, None)
        if opening and opening.action in (Action.PLACE, Action.PASS) and opening.colour is not None:
            to_move = opening.colour
        board = diagram(self._blank, list(at.position.stones))
        swap = next((turn for turns in self._turns for turn in turns if turn.action in SWAPS), None)
        offered = swap is not None or (self._has_swap_rule and not board and to_move is Side.FIRST)
        try:
            return self._blank.changed(swap=offered, board=board, to_move=to_move.label)
        except GameError as error:
            raise (move_error(2, swap.written, error) if swap else error) from None

    def _mover(self, properties: Properties) -> Side | None:
        """Return the colour that a node's PL gives the move to, or None if it has no PL."""
        if "PL" not in properties:
            return None
        named = first_value(properties, "PL")
        tag = _PLAYER_TAGS.get(named.upper(), named.upper())
        if tag not in ("B", "W"):
            raise RecordError(f"The SGF's PL must be B or W, not {quoted(named)}.")
        return Side(self._dialect.tags.index(tag))

    def _only_names_mover(self, index: int) -> bool:
        return "PL" in self._nodes[index][1] and not self._turns[index]

    def _stones(self, properties: Properties, at: Place) -> list[int]:
        """Return each side's stones, after a node has added and removed some."""
        stones = stones_by_side(at.game, at.position)
        names = self._blank.graph.names
        for name in (name for name in properties if name in _SET_UP):
            try:
                blocks = map(self._cells, filter(None, map(_point, dict.fromkeys(properties[name]))))
                mask = mask_of({at.cell(names[cell]) for cell in set().union(*blocks)})
            except GameError as error:
                raise RecordError(f"In the set-up position ({name}): {error}") from None
            stones = [own & ~mask for own in stones]
            if name != "AE":
                stones[at.side(Side(self._dialect.tags.index(name[1])))] |= mask
        return stones

    # Moves and the result

    def _turns_of(self, properties: Properties) -> list[Written]:
        """Return a node's moves. There should be one at most, but some programs write more."""
        turns = []
        for tag, values in properties.items():
            if tag not in ("B", "W"):
                continue
            colour = Side(self._dialect.tags.index(tag))
            for value in values:
                point = _point(value)
                cell = self._dialect.cell(point, self._blank)
                turns.append(Written(_ACTIONS.get(point, Action.PLACE), f"{tag}[{value}]", colour, cell))
        return turns

    def _with_old_swap_resolved(self, turn: Written, index: int, number: int) -> Written:
        """Return the move that was meant.

        Older programs write swap-pieces for swap-sides, which shows when one colour moves twice.
        """
        if turn.action is not Action.SWAP_PIECES:
            return turn
        following = self._turns[index][number + 1 :]
        while not following and self._children[index] and not self._only_names_mover(index):
            index = self._children[index][0]
            following = self._turns[index]
        twice = following and following[0].colour is turn.colour
        return replace(turn, action=Action.SWAP_SIDES) if twice else turn

    def _result(self, end: Place, index: int, root: Properties) -> tuple[Side | None, Defeat]:
        """Return the side that lost off the board, if any, and how.

        The board and a move that resigns both outrank RE. RE is taken from `root` if anything names a winner.
        """
        said = _RESULT.fullmatch(first_value(root, "RE"))
        if said or end.position.result or end.resigned is not None:
            root.pop("RE", None)
        if end.resigned is not None or end.position.result or not said:
            forfeits = any("forfeit" in turn.written.lower() for turn in self._turns[index])
            return end.resigned, Defeat.FORFEIT if forfeits else Defeat.RESIGNATION
        winner = end.side(Side(self._dialect.name_tags.index(said[1].upper())))
        initials = {word[:1]: defeat for defeat, word in DEFEATS.items()}
        return winner.other, initials.get((said[2] or "").upper(), Defeat.UNSTATED)


def _cells(value: str, dialect: Dialect, blank: ConnectionGame) -> list[int]:
    """Return the cell of one point, or the cells of the block between two corners as in `a1:c3`."""
    graph = blank.graph
    corners = [graph.cell(dialect.cell(point, blank)) for point in value.split(":", 1)]
    if len(corners) == 1:
        return corners
    columns, rows = zip(*(_column_and_row(graph.names[corner]) for corner in corners), strict=True)
    places = enumerate(map(_column_and_row, graph.names))
    left = min(columns)
    right = max(columns)
    top = min(rows)
    bottom = max(rows)
    return [cell for cell, (column, row) in places if left <= column <= right and top <= row <= bottom]


@lru_cache(maxsize=512)
def _column_and_row(name: str) -> tuple[int, int]:
    return letter_index(name[0]), int(name[1:])
