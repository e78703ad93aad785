"""Positions of which to say who wins. Each is proved, and both answers are as likely."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from itertools import count, takewhile
from typing import NamedTuple

from ai.core.cache import SearchCache
from ai.core.portable_rng import PortableRng
from ai.core.slices import Work, sliced
from ai.engines.puzzles.kit import NoPuzzleError
from ai.engines.puzzles.prover import LOSS, WIN, OverBudgetError
from ai.engines.registry import puzzles_of
from ai.study.puzzles.codes import puzzle_class
from games.game import AnyGame

_POSITIONS_PER_GAME = 2000
_PATIENCE = 200
"""After this many games, either answer will do: some games have few lost positions."""


class Quiz(NamedTuple):
    """A position, and the proved answer to who wins it."""

    game: AnyGame
    """A game that starts at the position."""
    mover_wins: bool


@dataclass(frozen=True)
class MakeQuiz:
    """A task that yields one `Quiz`. The `level` is 0, 1 or 2, as with the puzzles' difficulties."""

    key: str
    level: int
    seed: int

    def run(self, cache: SearchCache) -> Iterator[Quiz | None]:
        quiz = yield from sliced(self._search())
        yield quiz

    def _search(self) -> Work[Quiz]:
        kit = puzzles_of(puzzle_class(self.key))
        rng = PortableRng(f"quiz/{self.key}/{self.seed}")
        recipe = kit.recipes[self.level]
        wanted = rng.pick((WIN, LOSS))
        for tries in takewhile(lambda tries: tries < kit.most_games, count()):
            game = kit.game(recipe, rng)
            prover = kit.prover(game)
            prover.allowance = _POSITIONS_PER_GAME
            with suppress(OverBudgetError):
                for position in kit.candidates(game, recipe.room, rng):
                    if position is not None and game.winner(position) is None:
                        value = yield from prover.value(position)
                        if value == wanted or (tries > _PATIENCE and value == -wanted):
                            return Quiz(game.starting_at(position), value == WIN)
                    yield
        raise NoPuzzleError(kit.kind)
