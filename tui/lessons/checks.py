"""The chapters, each of which ends with a check: a few of its exercises, without hints."""

import random
from dataclasses import dataclass, replace
from functools import partial
from itertools import cycle, groupby, islice

from ai.study.exercises.exercise import Exercise
from tui.lessons.course import lessons
from tui.lessons.lesson import Lesson, Step, challenge_of, prepared
from tui.table.challenge import Challenge, Task, Upcoming

QUESTIONS = 5
PASS_MARK = 4


@dataclass(frozen=True)
class Chapter:
    number: int
    title: str
    lessons: tuple[Lesson, ...]

    @property
    def key(self) -> str:
        """The name under which passing its check is remembered."""
        return self.lessons[0].key

    @property
    def has_check(self) -> bool:
        """Whether it has exercises to draw from, which a teacher's chapter need not."""
        return any(lesson.exercises for lesson in self.lessons)

    def check(self) -> Challenge | Upcoming:
        """Begin the check, with questions that are drawn afresh."""
        pool = [exercise for lesson in self.lessons for exercise in lesson.exercises]
        random.shuffle(pool)
        return _Check(self, list(islice(cycle(pool), QUESTIONS))).question(0)


class _Check:
    """One sitting. A question counts if it is right at the first try."""

    def __init__(self, chapter: Chapter, steps: list[Step]) -> None:
        self._chapter = chapter
        self._steps = steps
        self._results: dict[int, bool] = {}

    def question(self, index: int) -> Challenge | Upcoming:
        return prepared(self._steps[index], partial(self._challenge, index))

    def _challenge(self, index: int, exercise: Exercise) -> Challenge:
        def judged(is_right: bool) -> str:
            self._results[index] = is_right
            return "" if is_right else "Only a first try counts in a check."

        title = f"Check: {self._chapter.title} ({index + 1} of {QUESTIONS})"
        is_last = index == QUESTIONS - 1
        return replace(
            challenge_of(self._steps[index], title, exercise),
            explained=False,
            allows_help=False,
            on_result=judged,
            following=partial(self._result, exercise) if is_last else partial(self.question, index + 1),
        )

    def _result(self, last: Exercise) -> Challenge:
        right = sum(self._results.values())
        has_passed = right >= PASS_MARK
        if has_passed:
            text = f"You got {right} of {QUESTIONS} at the first try. You have passed!"
        else:
            text = (
                f"You got {right} of {QUESTIONS} at the first try, and {PASS_MARK} are needed. "
                "Look back at the lessons, and take the check again. Its questions will be new."
            )
        achievement = ("check", self._chapter.key) if has_passed else None
        return Challenge(
            f"Check: {self._chapter.title}", last.timeline, text, Task.READ, achievement=achievement
        )


def chapters() -> list[Chapter]:
    grouped = groupby(lessons(), lambda lesson: lesson.chapter)
    return [Chapter(number, title, tuple(members)) for number, (title, members) in enumerate(grouped, 1)]
