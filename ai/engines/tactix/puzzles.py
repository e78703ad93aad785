"""Puzzles of Tac-Tix."""

from collections.abc import Sequence
from math import inf
from typing import Any

from ai.core.portable_rng import PortableRng
from ai.engines.puzzles.kit import PuzzleKit, Recipe, span
from ai.engines.puzzles.prover import LOSS, WIN, Prover
from games.game import Move
from games.grid.tactix import Counters, TacTix

_RULES: dict[str, Sequence[object]] = {"size": ["4x4"], "misere": [True], "gaps": [False], "max_take": [None]}


class TacTixProver(Prover):
    """Searches masks of counters."""

    def state(self, position: Any) -> int:
        return int(position.counters)

    def expand(self, state: int) -> int | list[int]:
        if not state:
            return WIN if self.game.misere else LOSS
        return [state ^ take for take in reversed(self.game.takes.values()) if state & take == take]


class TacTixPuzzles(PuzzleKit):
    prover = TacTixProver
    recipes = (Recipe(_RULES, span(4, 6)), Recipe(_RULES, span(7, 9)), Recipe(_RULES, span(10, 13)))
    patience = inf

    def room(self, game: TacTix, position: Counters) -> int:
        return position.counters.bit_count()

    def plausible_move(self, game: TacTix, position: Counters, rng: PortableRng) -> Move:
        """Return a short take, since those leave the ragged shapes that are worth thinking about."""
        return rng.pick([move for move in game.moves(position) if game.takes[move].bit_count() <= 2])

    def is_symmetric(self, game: TacTix, position: Counters, move: Move) -> bool:
        squares = f"{game.play(position, move).counters:0{len(game.grid.names)}b}"
        return squares == squares[::-1] or super().is_symmetric(game, position, move)
