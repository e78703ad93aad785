"""The search for a puzzle: play games, and prove their positions until one is good enough."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from datetime import date

from ai.core.cache import SearchCache
from ai.core.portable_rng import PortableRng
from ai.core.slices import Work, sliced
from ai.engines.puzzles.kit import NoPuzzleError
from ai.engines.puzzles.prover import OverBudgetError
from ai.engines.registry import puzzles_of
from ai.study.puzzles.codes import puzzle_class
from ai.study.puzzles.difficulty import ANY_WIN, DIFFICULTIES, STANDARDS
from ai.study.puzzles.from_play import DrawPuzzle, practice_games
from ai.study.puzzles.puzzle import Puzzle
from games.errors import BadOptionError
from games.text import quoted

_POSITIONS_PER_GAME = 12_000
_PATIENCE = 200
"""After this many games, a win on a shortest path will do. It cuts off the rare long search."""
_WEEK = ("easy", "easy", "medium", "medium", "medium", "hard", "hard")


@dataclass(frozen=True)
class MakePuzzle:
    """A task that yields one puzzle, which depends on these three fields and on nothing else."""

    key: str
    difficulty: str
    seed: int

    def run(self, cache: SearchCache) -> Iterator[Puzzle | None]:
        puzzle = yield from sliced(self._search())
        yield puzzle

    def _search(self) -> Work[Puzzle]:
        kit = puzzles_of(puzzle_class(self.key))
        if self.difficulty not in DIFFICULTIES:
            known = ", ".join(DIFFICULTIES)
            raise BadOptionError(f"There is no difficulty {quoted(self.difficulty)}. They are {known}.")
        level = DIFFICULTIES.index(self.difficulty)
        recipe = kit.recipes[level]
        standard = STANDARDS[self.difficulty]
        rng = PortableRng(f"{kit.kind.key}/{self.difficulty}/{self.seed}")
        games_played = 0
        while games_played < kit.most_games:
            if games_played == _PATIENCE:
                standard = replace(standard, natural_fail=False)
            games_played += 1
            if games_played % kit.patience == 0:
                level -= 1
                standard = STANDARDS[DIFFICULTIES[level]] if level >= 0 else ANY_WIN
            game = kit.game(recipe, rng)
            prover = kit.prover(game)
            prover.allowance = _POSITIONS_PER_GAME
            try:
                for position in kit.candidates(game, recipe.room, rng):
                    if position is not None and (yield from standard.is_met(kit, prover, position)):
                        return Puzzle(game.starting_at(position))
                    yield
            except OverBudgetError:
                continue
        raise NoPuzzleError(kit.kind)


def daily(day: date) -> DrawPuzzle:
    """Return the task for a day's puzzle. The games take turns, and get harder from Monday to Sunday."""
    number, difficulty = day.toordinal(), _WEEK[day.weekday()]
    keys = practice_games()
    return DrawPuzzle(keys[number % len(keys)], DIFFICULTIES.index(difficulty), number, same_everywhere=True)
