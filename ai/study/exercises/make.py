"""The engine's task that draws an exercise."""

from collections.abc import Iterator
from dataclasses import dataclass

from ai.analysis import Outcome
from ai.core.cache import SearchCache
from ai.core.portable_rng import PortableRng
from ai.core.slices import Work, sliced
from ai.study.drawing_lots import drawn_position, filled_in, game_from
from ai.study.exercises import outcomes, values
from ai.study.exercises.exercise import Choice, Exercise
from games.errors import GameError
from games.text import quoted
from games.timeline import Timeline

_MOST_DRAWS = 400
_FUSSY_DRAWS = 60
"""For so many draws an exercise holds out for the answer that was chosen beforehand."""
_MOST_IN_A_ROW = 12
_MARKED = 6


@dataclass(frozen=True)
class MakeExercise:
    """Yields one `Exercise`. docs/plugins.md says how a pattern is written."""

    kind: str
    pattern: str
    seed: int
    plies: str = "0"
    up_to: int = 0
    """If it is given, `#` in the pattern stands for each number from 1 to this."""

    def run(self, cache: SearchCache) -> Iterator[Exercise | None]:
        rng = PortableRng(f"exercise/{self.seed}")
        if self.up_to:
            work = self._about_a_row(cache, rng)
        else:
            work = self._marking(cache, rng) if self.kind == "mark" else self._about_one(cache, rng)
        exercise = yield from sliced(work)
        yield exercise

    def _about_one(self, cache: SearchCache, rng: PortableRng) -> Work[Exercise]:
        outcome, letter = rng.pick((Outcome.WIN, Outcome.LOSS)), rng.pick("LRNP")
        for draws in range(_MOST_DRAWS):
            timeline = drawn_position(self.pattern, self.plies, rng)
            if draws >= _FUSSY_DRAWS:
                outcome, letter = outcome.opposite, ""
            works = {
                "find": outcomes.find_a_move(timeline, cache),
                "win": outcomes.find_a_move(timeline, cache),
                "who": outcomes.who_wins(timeline, cache, wanted=outcome),
                "class": outcomes.outcome_class(timeline, cache, wanted=letter),
                "value": values.give_the_value(timeline, cache, rng),
                "dominated": values.strike_out(timeline, cache, rng),
            }
            if self.kind not in works:
                raise GameError(f"There is no kind of exercise {quoted(self.kind)}.")
            if exercise := (yield from works[self.kind]):
                return exercise
            yield
        raise self._nothing_found()

    def _about_a_row(self, cache: SearchCache, rng: PortableRng) -> Work[Exercise]:
        pattern = filled_in(self.pattern, rng)
        sizes = range(1, min(self.up_to, _MOST_IN_A_ROW) + 1)
        row = [Timeline.of(game_from(pattern.replace("#", str(size)))) for size in sizes]
        if self.kind == "mex":
            return (yield from values.mex_table(row, cache))
        choices = []
        for timeline in row:
            if choice := (yield from outcomes.safe_or_not(timeline, cache)):
                choices.append(choice)
        return outcomes.marking(row[-1], choices)

    def _marking(self, cache: SearchCache, rng: PortableRng) -> Work[Exercise]:
        """Draw positions until there are some safe ones, and enough of the others."""
        wanted = {True: rng.pick((2, 3))}
        wanted[False] = _MARKED - wanted[True]
        choices: dict[str, Choice] = {}
        for _ in range(_MOST_DRAWS):
            timeline = drawn_position(self.pattern, self.plies, rng)
            choice = yield from outcomes.safe_or_not(timeline, cache)
            if choice and wanted[choice.is_right] and choice.label not in choices:
                wanted[choice.is_right] -= 1
                choices[choice.label] = choice
                if len(choices) == _MARKED:
                    return outcomes.marking(timeline, rng.shuffled(choices.values()))
            yield
        raise self._nothing_found()

    def _nothing_found(self) -> GameError:
        return GameError(f"No exercise was found among the positions of {quoted(self.pattern)}.")
