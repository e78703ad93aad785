"""Hex as HexGui's SGF, Y as Morat's, and Havannah as HavannahGui's."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from games.connection.connection import SWAP, ConnectionGame, Stones
from games.connection.havannah import Havannah
from games.connection.hex import Hex
from games.connection.y import Y
from games.game import AnyGame, Side
from games.records.record import HUMAN, Defeat, Record
from games.records.replay import stones_by_side
from games.records.sgf_dialects import (
    DEFEATS,
    MISTAKE,
    REVIEW_COMMENT,
    SCORE,
    SHAPE_OF,
    SWAP_RULE,
    WRITTEN_AS,
)
from games.records.sgf_syntax import escaped
from games.variations import PASS, SHAPES, Node, Tree

_NODES_TO_A_LINE = 10
_GM = {Hex.key: "11", Y.key: "y", Havannah.key: "Havannah"}
_WORD_FOR_SWAP = {Hex.key: "swap-pieces", Y.key: "swap", Havannah.key: "swap"}


def holds(game: AnyGame) -> bool:
    """Return whether SGF can hold this game."""
    return game.key in WRITTEN_AS


def write(record: Record) -> str:
    """Return a record as SGF, with its variations and notes."""
    if record.notes is None:
        record = replace(record, timeline=record.timeline.cut())
    tree = record.tree
    root = tree.nodes[0]
    end = tree.node_of(record.timeline)
    game = root.set_up
    assert isinstance(game, ConnectionGame)
    tags = WRITTEN_AS[game.key].tags
    start = game.start()
    header = dict(_header(record, root, game, tags))
    kept = tuple((name, values) for name, values in root.properties if name not in header)
    lines = ["(;" + _properties(header.items()) + _notes(root._replace(properties=kept))]
    # A node of their own, as in the files that HexGui writes.
    if any(start.stones) or start.to_move is Side.SECOND:
        lines.append(";" + _set_up(game, [0, 0], start, tags))
    resigns = record.defeat is Defeat.RESIGNATION and not tree.children[end]
    nodes = list(_nodes(tree, game, end, record.resigned if resigns else None))
    lines += ["".join(nodes[at : at + _NODES_TO_A_LINE]) for at in range(0, len(nodes), _NODES_TO_A_LINE)]
    return "\n".join(lines) + ")\n"


def _properties(properties: Iterable[tuple[str, Iterable[str]]]) -> str:
    """Return properties as text, without those that have no value."""
    written = ((name, "".join(f"[{escaped(value)}]" for value in values)) for name, values in properties)
    return "".join(name + values for name, values in written if values)


def _header(record: Record, root: Node, game: ConnectionGame, tags: str) -> Iterator[tuple[str, list[str]]]:
    """Yield the properties of the root that describe the whole game."""
    sides = dict.fromkeys(str(game.settings["size"]).split("x"))
    yield from [("FF", ["4"]), ("GM", [_GM[game.key]]), ("CA", ["UTF-8"]), ("AP", ["combi-tui"])]
    yield "SZ", [":".join(sides)]
    if game.swap:
        yield "RU", [SWAP_RULE]
    for tag, who in zip(tags, record.players, strict=True):
        if name := who.name or ("" if who.player == HUMAN else who.player):
            yield f"P{tag}", [name]
    if result := record.result:
        how = "" if record.resigned is None else DEFEATS[record.defeat]
        yield "RE", ["0" if result.side is None else f"{tags[result.side]}+{how}"]
    if record.comment not in ("", root.comment):
        yield "GC", [record.comment]


def _set_up(game: ConnectionGame, before: list[int], position: Stones, tags: str) -> str:
    """Return the properties that turn the stones `before` into a position."""
    stones = position.stones
    named = game.graph.named
    added = [(f"A{tags[side]}", named(stones[side] & ~before[side])) for side in Side]
    removed = named((before[0] | before[1]) & ~(stones[0] | stones[1]))
    return _properties([*added, ("AE", removed), ("PL", [tags[position.to_move]])])


def _notes(node: Node) -> str:
    shapes = [
        (name, [place for place, sign in node.marks if sign == shape]) for name, shape in SHAPE_OF.items()
    ]
    labels = [f"{place}:{label}" for place, label in node.marks if label not in SHAPES]
    review = REVIEW_COMMENT.format(mistake=node.mistake) if node.mistake else ""
    comment = "\n\n".join(filter(None, [node.comment, review]))
    texts = {"C": comment, SCORE: "" if node.score is None else str(node.score), MISTAKE: node.mistake}
    return _properties(
        [*node.properties, *shapes, ("LB", labels), *((name, [text]) for name, text in texts.items() if text)]
    )


def _nodes(tree: Tree, game: ConnectionGame, end: int, resigned: Side | None) -> Iterator[str]:
    """Yield every node after the root, and the brackets of the variations. A resignation follows `end`."""
    tags = WRITTEN_AS[game.key].tags
    # Each is a bracket to write, or a node with the position before it. Recursion would go too deep.
    waiting: list[tuple[int, Stones] | str] = [(0, game.start())]
    while waiting:
        item = waiting.pop()
        if isinstance(item, str):
            yield item
            continue
        index, position = item
        node = tree.nodes[index]
        # One colour twice running would read as an old-style swap, and so as the other player resigning.
        trades = index == end and node.move == SWAP and resigned is Side.SECOND
        if index > 0:
            swap_word = "swap-sides" if trades else _WORD_FOR_SWAP[game.key]
            played, position = _played(game, position, node, swap_word)
            yield f";{played}{_notes(node)}"
        if index == end and resigned is not None:
            yield f";{tags[Side.FIRST if trades else resigned]}[resign]"
        forks = len(tree.children[index]) > 1
        for child in reversed(tree.children[index]):
            waiting += [")", (child, position), "("] if forks else [(child, position)]


def _played(game: ConnectionGame, position: Stones, node: Node, swap_word: str) -> tuple[str, Stones]:
    """Return the properties for a node's move or set-up, and the position after it."""
    tags = WRITTEN_AS[game.key].tags
    move = f"{tags[position.to_move]}[{swap_word if node.move == SWAP else node.move}]"
    if node.set_up is not None:
        before = stones_by_side(game, position)
        after: Stones = node.set_up.start()
        only_passes = node.move == PASS and list(after.stones) == before
        return move if only_passes else _set_up(game, before, after, tags), after
    if node.move:
        return move, game.play(position, node.move)
    return "", position
