"""The moves that a player would try without looking ahead."""

from collections import Counter
from typing import Any

from games.connection.connection import ConnectionGame, Stones
from games.game import AnyGame, Family, Move
from games.grid.tactix import TacTix


def obvious_moves(game: AnyGame, position: Any) -> set[Move]:
    """Greedy's moves, mirror's, and the block of a win in one."""
    moves = {move for move in game.moves(position) if _is_symmetric(game, position, move)}
    if isinstance(game, ConnectionGame):
        moves |= _placing_on(game, position, game.threats(position, position.to_move.other))
    return moves.union(game.greediest(position))


def shortest_path_moves(game: AnyGame, position: Any) -> set[Move]:
    """The moves that put a stone on a shortest connection of the mover's."""
    if not isinstance(game, ConnectionGame):
        return set()
    return _placing_on(game, position, game.useful(position, position.to_move))


def _placing_on(game: ConnectionGame, position: Stones, cells: int) -> set[Move]:
    names = game.graph.named(cells)
    return {move for move in game.moves(position) if move.split(",")[0] in names}


def _is_symmetric(game: AnyGame, position: Any, move: Move) -> bool:
    """A puzzle has no last move to copy, so mirroring means making or keeping a symmetry."""
    if game.family is Family.HEAPS:
        sizes = Counter(filter(None, game.play(position, move).heaps))
        return bool(sizes) and all(count % 2 == 0 for count in sizes.values())
    if isinstance(game, TacTix):
        squares = f"{game.play(position, move).counters:0{len(game.grid.names)}b}"
        return squares == squares[::-1] or game.mirror(position, move, position) == move
    return game.mirror(position, move, position) == move
