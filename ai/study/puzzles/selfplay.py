"""Plausible games, played for the positions that they pass through."""

from collections.abc import Iterator
from typing import Any

from ai.core.portable_rng import PortableRng
from games.bitsets import bits
from games.connection.connection import ConnectionGame, Stones
from games.connection.nex import Nex
from games.game import AnyGame, Move
from games.grid.clobber import Clobber
from games.grid.tactix import TacTix

_ALTERNATIVES = 5
_PURPOSEFUL = 0.75


def candidates(game: AnyGame, room: range, rng: PortableRng) -> Iterator[Any | None]:
    """The positions of one game that have the right room left, and near misses of it. None is a pause."""
    position = game.start()
    if not room:
        yield position
        return
    while game.winner(position) is None and _room(game, position) > room[0]:
        played = game.play(position, _plausible_move(game, position, rng))
        yield None
        if _room(game, played) in room:
            # These share most of their proofs, so each further one comes cheap.
            others = rng.shuffled(game.moves(position))[:_ALTERNATIVES]
            for after in dict.fromkeys([played, *(game.play(position, move) for move in others)]):
                if _room(game, after) in room and game.winner(after) is None:
                    yield after
        position = played


def _room(game: AnyGame, position: Any) -> int:
    if isinstance(game, ConnectionGame):
        return game.empty(position).bit_count()
    left: int = sum(game.regions(position)) if isinstance(game, Clobber) else position.counters
    return left.bit_count()


def _plausible_move(game: AnyGame, position: Any, rng: PortableRng) -> Move:
    if isinstance(game, ConnectionGame):
        cell = _plausible_cell(game, position, rng)
        others = [name for name in game.graph.named(game.empty(position)) if name != cell]
        return f"{cell},{rng.pick(others)}" if isinstance(game, Nex) else cell
    moves = list(game.moves(position))
    if isinstance(game, TacTix):
        # Short takes leave the ragged shapes that are worth thinking about.
        moves = [move for move in moves if game.takes[move].bit_count() <= 2]
    return rng.pick(moves)


def _plausible_cell(game: ConnectionGame, position: Stones, rng: PortableRng) -> str:
    """Both sides fight over the shortest paths, but the leader dawdles so that the game stays close."""
    graph, side, empty = game.graph, position.to_move, game.empty(position)
    mine, theirs = game.needs(position, side), game.needs(position, side.other)
    own_path, their_path = (need.useful if need else 0 for need in (mine, theirs))
    stones = graph.full ^ empty
    contact = sum(1 << cell for cell in bits(empty) if graph.adjacent[cell] & stones) or empty
    if theirs and theirs.stones == 1:
        cells = their_path
    elif mine and (mine.stones <= 2 or (theirs and mine.stones < theirs.stones)):
        cells = their_path & ~own_path or contact & ~own_path
    elif rng.chance(_PURPOSEFUL):
        cells = own_path & their_path or own_path | their_path
    else:
        cells = contact
    return rng.pick(graph.named(cells or empty))
