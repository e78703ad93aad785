"""Hex and Havannah from SGF, as HexGui, HavannahGui and Little Golem write it."""

import re
from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache

from games.connection.connection import ConnectionGame
from games.errors import GameError
from games.game import Side
from games.records.record import Participant, Record, RecordError
from games.records.replay import Action, Written, move_error, offers_swap, replay
from games.records.sgf_dialects import Dialect, dialect_of
from games.records.sgf_syntax import Node, first_value, main_line
from games.text import letter_index, plain, quoted

OPENING = re.compile(r"\(\s*+;")
SWAP_RULE = "swap"
"""Our value of RU. SGF has no other way to say that a swap was on offer and not taken."""

_ACTIONS = {
    "swap": Action.SWAP_PIECES,
    "swap-pieces": Action.SWAP_PIECES,
    "swap-sides": Action.SWAP_SIDES,
    "resign": Action.RESIGN,
    "forfeit": Action.RESIGN,
}
_MAX_POINT = 20
_SET_UP = ("AB", "AW", "AE")
_PLAYER_TAGS = {"1": "B", "2": "W", "BLACK": "B", "WHITE": "W"}


def read(text: str) -> Record:
    nodes, variations = main_line(text)
    root, dialect = nodes[0], dialect_of(nodes)
    size = first_value(root, "SZ").replace(":", "x")
    blank = dialect.game(size=size) if size else dialect.game()
    turns = _with_old_swap_resolved(list(_turns(nodes, dialect, blank)))
    before_play = _before_play(nodes)
    board, to_move = _board(before_play, dialect, blank), _first_mover(before_play, dialect, turns)
    swap_rule = dialect.always_swap or first_value(root, "RU").lower() == SWAP_RULE
    swap = offers_swap(turns) or (swap_rule and not board and to_move is Side.FIRST)
    try:
        game = dialect.game(size=blank.settings["size"], swap=swap, board=board, to_move=to_move.label)
    except GameError as error:
        raise (move_error(2, turns[1].written, error) if offers_swap(turns) else error) from None
    timeline, resigned = replay(game, turns)
    first, second = (Participant(name=first_value(root, "P" + tag)) for tag in dialect.name_tags)
    comment = first_value(root, "GC") or first_value(root, "C")
    omissions = ("Only the main line was read. The file's other variations were left out.",) * bool(
        variations
    )
    return Record(timeline, (first, second), resigned, comment, omissions)


def _point(value: str) -> str:
    return plain("".join(value.lower().split()), _MAX_POINT)


def _turns(nodes: list[Node], dialect: Dialect, blank: ConnectionGame) -> Iterator[Written]:
    number = 0
    for node in nodes:
        if number and any(name in node for name in _SET_UP):
            raise RecordError(
                f"The SGF adds or removes stones after move {number}. A position can be set up only "
                "before the first move."
            )
        moves = [(name, value) for name in node if name in ("B", "W") for value in node[name]]
        for tag, value in moves:
            number += 1
            point, written = _point(value), f"{tag}[{value}]"
            if point in ("", "pass"):
                raise move_error(number, written, f"{blank.title} here has no passing.")
            colour = Side(dialect.tags.index(tag))
            yield Written(_ACTIONS.get(point, Action.PLACE), written, colour, dialect.cell(point, blank))


def _with_old_swap_resolved(turns: list[Written]) -> list[Written]:
    """Older programs write swap-pieces for swap-sides, which shows when one colour moves twice."""
    if len(turns) > 2 and turns[1].action is Action.SWAP_PIECES and turns[2].colour is turns[1].colour:
        return [turns[0], replace(turns[1], action=Action.SWAP_SIDES), *turns[2:]]
    return turns


def _before_play(nodes: list[Node]) -> list[Node]:
    """The nodes up to that of the first move, which may set stones up as well."""
    first = next((index for index, node in enumerate(nodes) if "B" in node or "W" in node), len(nodes))
    return nodes[: first + 1]


def _first_mover(nodes: list[Node], dialect: Dialect, turns: list[Written]) -> Side:
    if turns and turns[0].action is Action.PLACE and turns[0].colour is not None:
        return turns[0].colour
    named = next((first_value(node, "PL") for node in reversed(nodes) if "PL" in node), dialect.tags[0])
    tag = _PLAYER_TAGS.get(named.upper(), named.upper())
    if tag not in ("B", "W"):
        raise RecordError(f"The SGF's PL must be B or W, not {quoted(named)}.")
    return Side(dialect.tags.index(tag))


def _board(nodes: list[Node], dialect: Dialect, blank: ConnectionGame) -> str:
    """The set-up position as a diagram, or nothing if there is none."""
    signs = {"A" + dialect.tags[0]: "x", "A" + dialect.tags[1]: "o", "AE": "."}
    cells_of = lru_cache(maxsize=None)(lambda value: _cells(value, dialect, blank))
    board: dict[int, str] = {}
    for node in nodes:
        for name in (name for name in node if name in signs):
            for value in filter(None, map(_point, node[name])):
                try:
                    board |= dict.fromkeys(cells_of(value), signs[name])
                except GameError as error:
                    raise RecordError(f"In the set-up position ({name}): {error}") from None
    if set(board.values()) <= {"."}:
        return ""
    return "/".join("".join(board.get(cell, ".") for cell in row) for row in blank.rows)


def _cells(value: str, dialect: Dialect, blank: ConnectionGame) -> list[int]:
    """One point, or the block between two corners as in a1:c3."""
    graph = blank.graph
    corners = [graph.cell(dialect.cell(point, blank)) for point in value.split(":", 1)]
    if len(corners) == 1:
        return corners
    columns, rows = zip(*(_column_and_row(graph.names[corner]) for corner in corners), strict=True)
    places = enumerate(map(_column_and_row, graph.names))
    left, right, top, bottom = min(columns), max(columns), min(rows), max(rows)
    return [cell for cell, (column, row) in places if left <= column <= right and top <= row <= bottom]


@lru_cache(maxsize=512)
def _column_and_row(name: str) -> tuple[int, int]:
    return letter_index(name[0]), int(name[1:])
