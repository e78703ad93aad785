"""Which game an SGF file holds, and how its program names colours and cells."""

import re
from collections.abc import Callable
from typing import NamedTuple

from games.connection.connection import ConnectionGame
from games.connection.havannah import Havannah
from games.connection.hex import Hex
from games.connection.y import Y
from games.game import AnyGame
from games.records.record import Defeat, NoGameNamedError, RecordError
from games.records.sgf_syntax import Properties, first_value
from games.text import letter_index, quoted
from games.variations import CIRCLE, CROSS, SQUARE, TRIANGLE

_OTHER_GAMES = {"1": "Go", "2": "Othello", "3": "chess", "4": "Gomoku", "6": "backgammon", "21": "TwixT"}
_ONLY_OURS = "Only Hex (GM[11]), Y and Havannah can be read from SGF."
_NUMBERED_CELL = re.compile(r"([a-z])([0-9]{1,2})")


def _hex_cell(point: str, game: ConnectionGame) -> str:
    """Return our name for a Hex point, which is written either like ours or as two letters."""
    if re.fullmatch("[a-z]{2}", point):
        return f"{point[0]}{letter_index(point[1]) + 1}"
    return point


def _our_cell(point: str, game: ConnectionGame) -> str:
    return point


def _little_golem_havannah_cell(point: str, game: ConnectionGame) -> str:
    """Return our name for a point. Little Golem numbers every column from 1, and we do not."""
    parts = _NUMBERED_CELL.fullmatch(point)
    if parts is None:
        return point
    skipped = max(0, letter_index(parts[1]) - (int(game.settings["size"]) - 1))
    return f"{parts[1]}{int(parts[2]) + skipped}"


SWAP_RULE = "swap"
"""Our value of RU. SGF has no other way to say that a swap was on offer and not taken."""
DEFEATS = {Defeat.RESIGNATION: "Resign", Defeat.TIME: "Time", Defeat.FORFEIT: "Forfeit", Defeat.UNSTATED: ""}
SHAPE_OF = {"CR": CIRCLE, "TR": TRIANGLE, "SQ": SQUARE, "MA": CROSS}
SCORE = "XV"
MISTAKE = "XM"
"""Our own properties, for a kept review."""
REVIEW_COMMENT = "Review: {mistake}"
"""The last paragraph of a comment, which repeats a mistake for programs that do not know our properties."""
_OF_THE_GAME = ("FF", "GM", "CA", "AP", "SZ", "PB", "PW", "GC")
OURS = frozenset({*SHAPE_OF, *_OF_THE_GAME, SCORE, MISTAKE, "B", "W", "AB", "AW", "AE", "PL", "C", "LB"})
"""The properties that we read and write. Any other is kept as it came."""


class Dialect(NamedTuple):
    """How one program writes one game."""

    game: type[ConnectionGame]
    tags: str
    """The colours of the first and the second player's moves."""
    name_tags: str
    """The colours under which the two players are named, and the result is given."""
    cell: Callable[[str, ConnectionGame], str]
    """Turns a point of the file into our name for it."""
    always_swap: bool = False


HEXGUI = Dialect(Hex, "BW", "BW", _hex_cell)
HAVANNAH_GUI = Dialect(Havannah, "WB", "WB", _our_cell)
MORAT_Y = Dialect(Y, "WB", "WB", _our_cell)
_MORAT_HEX = Dialect(Hex, "WB", "WB", _hex_cell)
_LITTLE_GOLEM_HEX = Dialect(Hex, "WB", "BW", _hex_cell, always_swap=True)
_LITTLE_GOLEM_HAVANNAH = Dialect(Havannah, "WB", "BW", _little_golem_havannah_cell, always_swap=True)
WRITTEN_AS = {Hex.key: HEXGUI, Y.key: MORAT_Y, Havannah.key: HAVANNAH_GUI}
"""The dialect in which we write each game."""


def dialect_of(nodes: list[Properties], named: AnyGame | None = None) -> Dialect:
    """Return the dialect of a game's nodes. `named` is the user's word on a file with no GM."""
    root = nodes[0]
    kind = first_value(root, "GM").lower()
    if first_value(root, "RU").lower() == "lg" and kind in ("", "havannah"):
        return _LITTLE_GOLEM_HAVANNAH
    if kind == "hex":
        white_opens = "W" in _opening(nodes) and not any("AB" in node or "AW" in node for node in nodes[:2])
        by_morat = re.search("morat|castro", first_value(root, "AP").lower())
        return _MORAT_HEX if white_opens or by_morat else HEXGUI
    if kind == "11":
        return HEXGUI
    if kind == "y":
        return MORAT_Y
    if kind == "havannah":
        return HAVANNAH_GUI
    if kind:
        game = _OTHER_GAMES.get(kind, "another game")
        raise RecordError(f"This SGF is a record of {game}: its GM is {quoted(kind)}. {_ONLY_OURS}")
    return _dialect_without_gm(nodes, named)


def _dialect_without_gm(nodes: list[Properties], named: AnyGame | None) -> Dialect:
    root = nodes[0]
    if "littlegolem" in first_value(root, "SO").lower():
        return _little_golem_dialect(nodes)
    if "hex" in first_value(root, "AP").lower():
        return HEXGUI
    if "KM" in root:
        raise RecordError(f"This SGF names no game and has a komi, which means Go. {_ONLY_OURS}")
    if named is not None and named.key in WRITTEN_AS:
        return WRITTEN_AS[named.key]
    raise NoGameNamedError(
        "This SGF names no game, which in SGF means Go. If it is Hex, Y or Havannah, "
        "name that game beside --file, or add GM[11], GM[Y] or GM[Havannah] to the file."
    )


def _opening(nodes: list[Properties]) -> Properties:
    """Return the node of the first move, or an empty one."""
    return next((node for node in nodes if "B" in node or "W" in node), {})


def _little_golem_dialect(nodes: list[Properties]) -> Dialect:
    """Tell the game by its event and its first move, since the site writes no GM."""
    event = first_value(nodes[0], "EV").lower()
    opening = _opening(nodes)
    point = first_value(opening, "W").lower()
    named_other = re.match(r"(?!hex|havannah)[a-z0-9]+\.[a-z]+\.", event)
    if named_other or "KM" in nodes[0] or (opening and not point):
        raise RecordError(f"This Little Golem file is a record of another game. {_ONLY_OURS}")
    if event.startswith("havannah") or _NUMBERED_CELL.fullmatch(point):
        return _LITTLE_GOLEM_HAVANNAH
    return _LITTLE_GOLEM_HEX
