"""From a position met in play to a game that starts there."""

from itertools import islice
from typing import Any

from games.connection.connection import ConnectionGame
from games.game import AnyGame
from games.grid.grid import GridGame
from games.grid.tactix import TacTix


def _rows(game: AnyGame) -> list[list[int]]:
    if isinstance(game, ConnectionGame):
        return game.rows
    assert isinstance(game, GridGame)
    return [list(row) for row in reversed(game.grid.lines()[: game.grid.rows])]


def row_lengths(game: AnyGame) -> list[int]:
    return list(map(len, _rows(game)))


def cells_of(game: AnyGame, position: Any) -> str:
    """The signs of a board game's position, in the order of its diagram."""
    if isinstance(game, TacTix):
        masks = {"o": position.counters}
    else:
        masks = {"x": position.stones[0], "o": position.stones[1], "n": getattr(position, "neutral", 0)}
    return "".join(
        next((sign for sign, mask in masks.items() if mask >> cell & 1), ".")
        for row in _rows(game)
        for cell in row
    )


def diagram(game: AnyGame, cells: str) -> str:
    remaining = iter(cells)
    return "/".join("".join(islice(remaining, length)) for length in row_lengths(game))


def starting_at(game: AnyGame, position: Any) -> AnyGame:
    if position == game.start():
        return game
    settings = game.settings | {"board": diagram(game, cells_of(game, position))}
    if "to_move" in settings:
        settings["to_move"] = position.to_move.label
    return type(game)(**settings)
