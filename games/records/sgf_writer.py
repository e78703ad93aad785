"""Hex as HexGui's SGF, and Havannah as HavannahGui's."""

from collections.abc import Iterator

from games.bitsets import bits
from games.connection.connection import SWAP, ConnectionGame
from games.connection.havannah import Havannah
from games.connection.hex import Hex
from games.game import AnyGame, Side
from games.records.record import HUMAN, Record
from games.records.sgf_dialects import HAVANNAH_GUI, HEXGUI
from games.records.sgf_reader import SWAP_RULE
from games.records.sgf_syntax import escaped

_NODES_TO_A_LINE = 10
_DIALECTS = {Hex.key: (HEXGUI, "11", "swap-pieces"), Havannah.key: (HAVANNAH_GUI, "Havannah", "swap")}
"""Each with its GM, and its word for the swap."""


def holds(game: AnyGame) -> bool:
    return game.key in _DIALECTS


def write(record: Record) -> str:
    game = record.timeline.game
    assert isinstance(game, ConnectionGame)
    tags = _DIALECTS[game.key][0].tags
    lines = ["(;" + "".join(_root(record, game, tags))]
    # A node of their own, as in the files that HexGui writes.
    if set_up := "".join(_set_up(game, tags)):
        lines.append(";" + set_up)
    moves = list(_moves(record, tags))
    lines += ["".join(moves[at : at + _NODES_TO_A_LINE]) for at in range(0, len(moves), _NODES_TO_A_LINE)]
    return "\n".join(lines) + ")\n"


def _root(record: Record, game: ConnectionGame, tags: str) -> Iterator[str]:
    sides = dict.fromkeys(str(game.settings["size"]).split("x"))
    yield f"FF[4]GM[{_DIALECTS[game.key][1]}]CA[UTF-8]AP[combi-tui]SZ[{':'.join(sides)}]"
    if game.swap:
        yield f"RU[{SWAP_RULE}]"
    for tag, who in zip(tags, record.players, strict=True):
        if name := who.name or ("" if who.player == HUMAN else who.player):
            yield f"P{tag}[{escaped(name)}]"
    if result := record.result:
        how = "" if record.resigned is None else "Resign"
        yield "RE[0]" if result.side is None else f"RE[{tags[result.side]}+{how}]"
    if record.comment:
        yield f"GC[{escaped(record.comment)}]"


def _set_up(game: ConnectionGame, tags: str) -> Iterator[str]:
    start = game.start()
    for tag, stones in zip(tags, start.stones, strict=True):
        if stones:
            yield f"A{tag}" + "".join(f"[{game.graph.names[cell]}]" for cell in bits(stones))
    if any(start.stones) or start.to_move is Side.SECOND:
        yield f"PL[{tags[start.to_move]}]"


def _moves(record: Record, tags: str) -> Iterator[str]:
    timeline, resigned = record.timeline, record.resigned
    swap = _DIALECTS[timeline.game.key][2]
    if timeline.played[-1:] == (SWAP,) and resigned is Side.SECOND:
        # One colour twice running would read as an old-style swap, and so as the other player resigning.
        swap, resigned = "swap-sides", Side.FIRST
    for ply, move in enumerate(timeline.played):
        yield f";{tags[timeline.mover(ply)]}[{swap if move == SWAP else move}]"
    if resigned is not None:
        yield f";{tags[resigned]}[resign]"
