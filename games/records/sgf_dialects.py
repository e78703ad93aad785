"""Which game an SGF file holds, and how its program names colours and cells."""

import re
from collections.abc import Callable
from typing import NamedTuple

from games.connection.connection import ConnectionGame
from games.connection.havannah import Havannah
from games.connection.hex import Hex
from games.records.record import RecordError
from games.records.sgf_syntax import Node, first_value
from games.text import letter_index, quoted

_OTHER_GAMES = {"1": "Go", "2": "Othello", "3": "chess", "4": "Gomoku", "6": "backgammon", "21": "TwixT"}
_ONLY_OURS = "Only Hex (GM[11]) and Havannah can be read from SGF."
_NUMBERED_CELL = re.compile(r"([a-z])([0-9]{1,2})")


def _hex_cell(point: str, game: ConnectionGame) -> str:
    if re.fullmatch("[a-z]{2}", point):
        return f"{point[0]}{letter_index(point[1]) + 1}"
    return point


def _our_cell(point: str, game: ConnectionGame) -> str:
    return point


def _little_golem_havannah_cell(point: str, game: ConnectionGame) -> str:
    """Little Golem numbers every column from 1, where our later columns start higher."""
    parts = _NUMBERED_CELL.fullmatch(point)
    if parts is None:
        return point
    skipped = max(0, letter_index(parts[1]) - (int(game.settings["size"]) - 1))
    return f"{parts[1]}{int(parts[2]) + skipped}"


class Dialect(NamedTuple):
    game: type[ConnectionGame]
    tags: str
    """The colours of the first and the second player's moves."""
    name_tags: str
    cell: Callable[[str, ConnectionGame], str]
    always_swap: bool = False


HEXGUI = Dialect(Hex, "BW", "BW", _hex_cell)
HAVANNAH_GUI = Dialect(Havannah, "WB", "WB", _our_cell)
_LITTLE_GOLEM_HEX = Dialect(Hex, "WB", "BW", _hex_cell, always_swap=True)
_LITTLE_GOLEM_HAVANNAH = Dialect(Havannah, "WB", "BW", _little_golem_havannah_cell, always_swap=True)


def dialect_of(nodes: list[Node]) -> Dialect:
    root = nodes[0]
    kind = first_value(root, "GM").lower()
    if first_value(root, "RU").lower() == "lg" and kind in ("", "havannah"):
        return _LITTLE_GOLEM_HAVANNAH
    if kind in ("11", "hex"):
        return HEXGUI
    if kind == "havannah":
        return HAVANNAH_GUI
    if kind:
        game = _OTHER_GAMES.get(kind, "another game")
        raise RecordError(f"This SGF is a record of {game}: its GM is {quoted(kind)}. {_ONLY_OURS}")
    if "littlegolem" in first_value(root, "SO").lower():
        return _little_golem_dialect(nodes)
    if "hex" in first_value(root, "AP").lower():
        return HEXGUI
    raise RecordError(f"This SGF names no game, which in SGF means Go. {_ONLY_OURS}")


def _little_golem_dialect(nodes: list[Node]) -> Dialect:
    """The site writes no GM for any of its games, so the event and the first move have to tell."""
    event = first_value(nodes[0], "EV").lower()
    opening = next((node for node in nodes if "B" in node or "W" in node), {})
    point = first_value(opening, "W").lower()
    named_other = re.match(r"(?!hex|havannah)[a-z0-9]+\.[a-z]+\.", event)
    if named_other or "KM" in nodes[0] or (opening and not point):
        raise RecordError(f"This Little Golem file is a record of another game. {_ONLY_OURS}")
    if event.startswith("havannah") or _NUMBERED_CELL.fullmatch(point):
        return _LITTLE_GOLEM_HAVANNAH
    return _LITTLE_GOLEM_HEX
