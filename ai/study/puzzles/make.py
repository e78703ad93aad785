"""The search for a puzzle: play games, and prove their positions until one is good enough."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from datetime import date

from ai.core.cache import SearchCache
from ai.core.portable_rng import PortableRng
from ai.core.slices import Work, sliced
from ai.study.puzzles.codes import puzzle_key
from ai.study.puzzles.difficulty import DIFFICULTIES, STANDARDS
from ai.study.puzzles.provers import OverBudgetError, prover_for
from ai.study.puzzles.puzzle import Puzzle
from ai.study.puzzles.recipes import RECIPES
from ai.study.puzzles.selfplay import candidates
from ai.study.puzzles.setup import starting_at
from games.errors import BadOptionError
from games.text import quoted

_POSITIONS_PER_GAME = 12_000
_PATIENCE = 200
"""After this many games, a win on a shortest path will do. It cuts off the rare long search."""
_WEEK = ("easy", "easy", "medium", "medium", "medium", "hard", "hard")


@dataclass(frozen=True)
class MakePuzzle:
    """An engine task. Its result depends on these three fields and on nothing else."""

    key: str
    difficulty: str
    seed: int

    def run(self, cache: SearchCache) -> Iterator[Puzzle | None]:
        puzzle = yield from sliced(self._search())
        yield puzzle

    def _search(self) -> Work[Puzzle]:
        key = puzzle_key(self.key)
        if self.difficulty not in DIFFICULTIES:
            known = ", ".join(DIFFICULTIES)
            raise BadOptionError(f"There is no difficulty {quoted(self.difficulty)}. They are {known}.")
        recipe, standard = RECIPES[key][DIFFICULTIES.index(self.difficulty)], STANDARDS[self.difficulty]
        rng = PortableRng(f"{key}/{self.difficulty}/{self.seed}")
        games_played = 0
        while True:
            if games_played == _PATIENCE:
                standard = replace(standard, shortest_paths_fail=False)
            games_played += 1
            game = recipe.game(key, rng)
            prover = prover_for(game)
            prover.allowance = _POSITIONS_PER_GAME
            try:
                for position in candidates(game, recipe.room, rng):
                    if position is not None and (yield from standard.is_met(prover, position)):
                        return Puzzle(starting_at(game, position))
                    yield
            except OverBudgetError:
                continue


def daily(day: date) -> MakePuzzle:
    """The games take turns, and the puzzles get harder from Monday to Sunday."""
    keys, number = list(RECIPES), day.toordinal()
    return MakePuzzle(keys[number % len(keys)], _WEEK[day.weekday()], number)
