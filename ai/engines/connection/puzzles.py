"""Puzzles of the connection games."""

from collections.abc import Iterator
from itertools import combinations, permutations
from math import inf
from typing import Any

from ai.core.portable_rng import PortableRng
from ai.engines.puzzles.kit import PuzzleKit, on_board
from ai.engines.puzzles.prover import DRAW, LOSS, WIN, Prover, singles
from games.bitsets import bits
from games.connection.connection import ConnectionGame, Stones
from games.game import AnyGame, Move

_PURPOSEFUL = 0.75
_SIZES = {"hex": "455", "y": "567", "havannah": "333", "pex": "334", "atoll": "777"}
_EMPTY_CELLS = ((6, 8), (9, 10), (11, 12))

_Board = tuple[int, int, int, int]
"""The mover's stones, the opponent's, the neutrals and the mover's colour."""


class ConnectionProver(Prover):
    """Searches masks of stones. It takes any win in one, and tries only the block of any threat."""

    def __init__(self, game: ConnectionGame) -> None:
        super().__init__(game)
        self._full = game.graph.full
        self._connected: tuple[dict[int, bool], ...] = ({}, {})
        self._threat_counts = dict.fromkeys(singles(self._full), 0)
        """How often each cell has had to be blocked: such cells tend to matter, and are tried first."""

    def state(self, position: Any) -> _Board:
        side = position.to_move
        return position.stones[side], position.stones[side.other], position.neutral, int(side)

    def expand(self, state: _Board) -> int | list[_Board]:
        own, other, _, colour = state
        empty = self._full ^ own ^ other
        cells = sorted(singles(empty), key=self._threat_counts.__getitem__, reverse=True)
        if any(self._connects(own | cell, colour, cell) for cell in cells):
            return WIN
        blocks = [cell for cell in cells if self._connects(other | cell, 1 - colour, cell)]
        for cell in blocks:
            self._threat_counts[cell] += 1
        if len(blocks) > 1:
            return LOSS
        if not (self._connects(own | empty, colour) or self._connects(other | empty, 1 - colour)):
            return DRAW
        return [(other, own | cell, 0, 1 - colour) for cell in blocks or cells]

    def _connects(self, stones: int, colour: int, newest: int = 0) -> bool:
        """Whether these stones win. If they do not without the stone `newest`, only its group is tried."""
        known = self._connected[colour]
        if stones not in known:
            known[stones] = self.game.wins(stones, colour, newest.bit_length() - 1 if newest else None)
        return known[stones]


class NexProver(ConnectionProver):
    def expand(self, state: _Board) -> int | list[_Board]:
        own, other, neutral, colour = state
        children = []
        for stones, neutrals in self._outcomes(own, neutral, self._full ^ own ^ other ^ neutral):
            if self._connects(stones, colour):
                return WIN
            children.append((other, stones, neutrals, 1 - colour))
        return children

    def _outcomes(self, own: int, neutral: int, empty: int) -> Iterator[tuple[int, int]]:
        """The mover's stones and the neutrals after each move."""
        converts = own and neutral.bit_count() > 1
        if empty.bit_count() < 2 and not converts:
            yield (own | empty, neutral) if empty else (own | neutral, 0)
        for stone, grey in permutations(singles(empty), 2):
            yield own | stone, neutral | grey
        for one, other in combinations(singles(neutral), 2):
            for demoted in singles(own):
                yield own ^ demoted ^ one ^ other, neutral ^ demoted ^ one ^ other


class ConnectionPuzzles(PuzzleKit):
    prover: type[Prover] = ConnectionProver
    patience = inf

    def __init__(self, kind: type[AnyGame]) -> None:
        super().__init__(kind)
        if sizes := _SIZES.get(kind.key):
            self.recipes = [on_board(size, *room) for size, room in zip(sizes, _EMPTY_CELLS, strict=True)]

    def room(self, game: ConnectionGame, position: Stones) -> int:
        return game.empty(position).bit_count()

    def plausible_move(self, game: ConnectionGame, position: Stones, rng: PortableRng) -> Move:
        cell = _plausible_cell(game, position, rng)
        others = [name for name in game.graph.named(game.empty(position)) if name != cell]
        return f"{cell},{rng.pick(others)}" if game.has_neutrals else cell

    def obvious_moves(self, game: ConnectionGame, position: Stones) -> set[Move]:
        blocks = _placing_on(game, position, game.threats(position, position.to_move.other))
        return super().obvious_moves(game, position) | blocks

    def natural_moves(self, game: ConnectionGame, position: Stones) -> set[Move]:
        return _placing_on(game, position, game.useful(position, position.to_move))


class NexPuzzles(ConnectionPuzzles):
    prover = NexProver
    recipes = (on_board("3", 3, 5), on_board("3", 3, 5), on_board("4", 2, 2))
    # Nex has so many moves, and such odd ones, that a win in one is puzzle enough for a beginner.
    allows_win_in_one = True


def _placing_on(game: ConnectionGame, position: Stones, cells: int) -> set[Move]:
    """Return the moves that put the mover's own stone on one of these cells."""
    names = game.graph.named(cells)
    return {move for move in game.moves(position) if move.split(",")[0] in names}


def _plausible_cell(game: ConnectionGame, position: Stones, rng: PortableRng) -> str:
    """Return a cell that a person might play.

    Both sides fight over the shortest paths, but the leader dawdles so that the game stays close.
    """
    graph = game.graph
    side = position.to_move
    empty = game.empty(position)
    mine = game.needs(position, side)
    theirs = game.needs(position, side.other)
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
