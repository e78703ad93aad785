"""A timed run of "who wins?" positions. The clock runs only while a position is in view."""

from collections.abc import Callable
from time import monotonic

from ai.study.puzzles.quiz import Quiz
from tui.table.achievements import Achievements, best_scores

SECONDS = 90
LIVES = 3
_RIGHT_ANSWERS_A_LEVEL = 6


class Sprint:
    def __init__(self, key: str, achievements: Achievements, clock: Callable[[], float] = monotonic) -> None:
        self.key = key
        self._achievements = achievements
        self._clock = clock
        self.score = 0
        self.best_before = best_scores(achievements).get(key, 0)
        self.missed: list[Quiz] = []
        self.quiz: Quiz | None = None
        self._spent = self._shown_at = 0.0

    @property
    def level(self) -> int:
        return min(self.score // _RIGHT_ANSWERS_A_LEVEL, 2)

    @property
    def seconds_left(self) -> float:
        return max(SECONDS - self._spent - (self._clock() - self._shown_at if self.quiz else 0), 0)

    @property
    def over(self) -> bool:
        return len(self.missed) == LIVES or not self.seconds_left

    def show(self, quiz: Quiz) -> None:
        self.quiz = quiz
        self._shown_at = self._clock()

    def answer(self, mover_wins: bool) -> bool | None:
        """Return whether an answer is right, or None if it comes too late. A new best is kept at once."""
        if self.quiz is None or self.over:
            return None
        quiz = self.quiz
        self._spent = SECONDS - self.seconds_left
        self.quiz = None
        if mover_wins != quiz.mover_wins:
            self.missed.append(quiz)
            return False
        self.score += 1
        if self.score > best_scores(self._achievements).get(self.key, 0):
            self._achievements.stand("sprint", self.key, str(self.score))
        return True
