"""Puzzles of Clobber."""

from math import inf
from typing import Any

from ai.engines.puzzles.kit import PuzzleKit, on_board
from ai.engines.puzzles.prover import Prover, singles
from games.grid.clobber import Army, Clobber


class ClobberProver(Prover):
    """Searches pairs of masks: the mover's stones, and the opponent's."""

    def state(self, position: Any) -> tuple[int, int]:
        return position.stones[position.to_move], position.stones[position.to_move.other]

    def expand(self, state: tuple[int, int]) -> list[tuple[int, int]]:
        own, other = state
        beside = self.game.grid.beside
        return [
            (other ^ target, own ^ source ^ target)
            for source in singles(own & beside(other))
            for target in singles(beside(source) & other)
        ]


class ClobberPuzzles(PuzzleKit):
    prover = ClobberProver
    recipes = (on_board("4x3", 5, 8), on_board("4x4", 9, 12), on_board("5x4", 13, 16))
    patience = inf

    def room(self, game: Clobber, position: Army) -> int:
        return sum(game.regions(position)).bit_count()
