"""Checks that a lesson's positions exist, that its claims are true, and that its tasks can be done."""

from ai.core.cache import SearchCache
from ai.core.slices import last_result
from ai.study.claims import check_claims
from games.catalog import GAMES
from games.errors import GameError, PluginError
from games.text import quoted
from tui.lessons.lesson import Lesson, Step, drawing, is_drawn, position_of
from tui.lessons.reading import LessonError

_DRAWS = 3


def prove(lesson: Lesson) -> None:
    """Raise `LessonError` for the first step or exercise that is at fault."""
    if lesson.plays and lesson.plays not in GAMES:
        raise LessonError(f"It plays {quoted(lesson.plays)}, and there is no such game.")
    for called, steps in (("Step", lesson.steps), ("Exercise", lesson.exercises)):
        for number, step in enumerate(steps, 1):
            try:
                if is_drawn(step):
                    _draw(step)
                else:
                    prove_step(step)
            except PluginError:
                raise
            except (GameError, ValueError) as error:
                raise LessonError(f"{called} {number}: {error}") from None


def prove_step(step: Step) -> None:
    """Raise `GameError` unless all that a step claims of its fixed position is true."""
    timeline = position_of(step)
    check_claims(timeline, step.get("claims", {}))
    if step.get("task", "read") != "read":
        check_claims(timeline, {"outcome": "win"})


def _draw(step: Step) -> None:
    for seed in range(_DRAWS):
        last_result(drawing(step, seed).run(SearchCache()))
