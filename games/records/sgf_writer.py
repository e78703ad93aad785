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
from games.records.sgf_dialects import DEFEATS, MISTAKE, SCORE, SHAPE_OF, SWAP_RULE, WRITTEN_AS
from games.records.sgf_syntax import escaped
from games.variations import PASS, SHAPES, Node, Tree

_NODES_TO_A_LINE = 10
_GM = {Hex.key: "11", Y.key: "y", Havannah.key: "Havannah"}
_WORD_FOR_SWAP = {Hex.key: "swap-pieces", Y.key: "swap", Havannah.key: "swap"}


def holds(game: AnyGame) -> bool:
    return game.key in WRITTEN_AS


def write(record: Record) -> str:
    tree = (record if record.notes else replace(record, timeline=record.timeline.cut())).tree
    root, end = tree.nodes[0], tree.node_of(record.timeline)
    game = root.set_up
    assert isinstance(game, ConnectionGame)
    tags, start = WRITTEN_AS[game.key].tags, game.start()
    header = dict(_header(record, root, game, tags))
    kept = tuple(it for it in root.properties if it[0] not in header)
    lines = ["(;" + _properties(header.items()) + _notes(root._replace(properties=kept))]
    # A node of their own, as in the files that HexGui writes.
    if any(start.stones) or start.to_move is Side.SECOND:
        lines.append(";" + _set_up(game, [0, 0], start, tags))
    resigns = record.defeat is Defeat.RESIGNATION and not tree.children[end]
    nodes = list(_nodes(tree, game, end, record.resigned if resigns else None))
    lines += ["".join(nodes[at : at + _NODES_TO_A_LINE]) for at in range(0, len(nodes), _NODES_TO_A_LINE)]
    return "\n".join(lines) + ")\n"


def _properties(properties: Iterable[tuple[str, Iterable[str]]]) -> str:
    written = ((name, "".join(f"[{escaped(it)}]" for it in values)) for name, values in properties)
    return "".join(name + values for name, values in written if values)


def _header(record: Record, root: Node, game: ConnectionGame, tags: str) -> Iterator[tuple[str, list[str]]]:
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
    stones, named = position.stones, game.graph.named
    added = [(f"A{tags[side]}", named(stones[side] & ~before[side])) for side in Side]
    removed = named((before[0] | before[1]) & ~(stones[0] | stones[1]))
    return _properties([*added, ("AE", removed), ("PL", [tags[position.to_move]])])


def _notes(node: Node) -> str:
    shapes = [(name, [place for place, it in node.marks if it == shape]) for name, shape in SHAPE_OF.items()]
    labels = [f"{place}:{label}" for place, label in node.marks if label not in SHAPES]
    texts = {"C": node.comment, SCORE: "" if node.score is None else str(node.score), MISTAKE: node.mistake}
    return _properties(
        [*node.properties, *shapes, ("LB", labels), *((a, [b]) for a, b in texts.items() if b)]
    )


def _nodes(tree: Tree, game: ConnectionGame, end: int, resigned: Side | None) -> Iterator[str]:
    """Every node after the root, with the brackets of the variations."""
    dialect = WRITTEN_AS[game.key]
    swap = _WORD_FOR_SWAP[game.key]
    waiting: list[tuple[int, Stones] | str] = [(0, game.start())]
    while waiting:
        if isinstance(item := waiting.pop(), str):
            yield item
            continue
        index, position = item
        node, tag = tree.nodes[index], dialect.tags[position.to_move]
        # One colour twice running would read as an old-style swap, and so as the other player resigning.
        trades = index == end and node.move == SWAP and resigned is Side.SECOND
        if index:
            move = {SWAP: "swap-sides" if trades else swap}.get(node.move, node.move)
            played, before = f"{tag}[{move}]" * bool(move), stones_by_side(game, position)
            if node.set_up is not None:
                position = node.set_up.start()
                passes = node.move == PASS and list(position.stones) == before
                played = played if passes else _set_up(game, before, position, dialect.tags)
            elif node.move:
                position = game.play(position, node.move)
            yield f";{played}{_notes(node)}"
        if index == end and resigned is not None:
            yield f";{dialect.tags[Side.FIRST if trades else resigned]}[resign]"
        forks = len(tree.children[index]) > 1
        for child in reversed(tree.children[index]):
            waiting += [")", (child, position), "("] if forks else [(child, position)]
