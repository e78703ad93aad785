"""Positions of which to say who wins. Each is proved, and both answers are as likely."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from itertools import count
from typing import NamedTuple

from ai.core.cache import SearchCache
from ai.core.portable_rng import PortableRng
from ai.core.slices import Work, sliced
from ai.engines.generic.prover import LOSS, WIN, OverBudgetError
from ai.engines.registry import puzzles_of
from ai.study.puzzles.codes import puzzle_class
from games.game import AnyGame

_POSITIONS_PER_GAME = 2000
_PATIENCE = 200
"""After this many games, either answer will do: some games have few lost positions."""


class Quiz(NamedTuple):
    game: AnyGame
    """The position is its start."""
    mover_wins: bool


@dataclass(frozen=True)
class MakeQuiz:
    key: str
    level: int
    seed: int

    def run(self, cache: SearchCache) -> Iterator[Quiz | None]:
        quiz = yield from sliced(self._search())
        yield quiz

    def _search(self) -> Work[Quiz]:
        kit, rng = puzzles_of(puzzle_class(self.key)), PortableRng(f"quiz/{self.key}/{self.seed}")
        recipe, wanted = kit.recipes[self.level], rng.pick((WIN, LOSS))
        for tries in count():
            prover = kit.prover(game := kit.game(recipe, rng))
            prover.allowance = _POSITIONS_PER_GAME
            with suppress(OverBudgetError):
                for position in kit.candidates(game, recipe.room, rng):
                    if position is not None and game.winner(position) is None:
                        value = yield from prover.value(position)
                        if value == wanted or (tries > _PATIENCE and value == -wanted):
                            return Quiz(game.starting_at(position), value == WIN)
                    yield
        raise AssertionError
