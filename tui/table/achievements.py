"""What a player has achieved: stars on the ladders, a streak of daily puzzles and best scores."""

from collections.abc import Sequence
from datetime import UTC, date, datetime, timedelta
from itertools import count
from typing import Protocol

from games.text import whole_number

LEVEL_OPPONENTS = ("best", "best", "medium", "hard", "best")
"""The first two boards are so small that one idea decides them, and no luck can stand in for it."""


class Achievements(Protocol):
    def mark(self, kind: str, name: str) -> None: ...
    def done(self, kind: str) -> list[str]: ...
    def standings(self, kind: str) -> dict[str, str]: ...
    def stand(self, kind: str, name: str, value: str) -> None: ...


def stars(won: list[str], key: str) -> list[bool]:
    """Return whether each level of a game has its star, given the names of all the levels won."""
    return [f"{key}/{number}" in won for number in range(1, len(LEVEL_OPPONENTS) + 1)]


def next_level(stars: Sequence[bool]) -> int:
    """Return the number of the lowest level without a star, or else of the top one."""
    return len(stars) if all(stars) else stars.index(False) + 1


def today() -> date:
    """Return the date in UTC, so that today's puzzle is the same all over the world."""
    return datetime.now(UTC).date()


def streak(achievements: Achievements, day: date) -> int:
    """Return how many daily puzzles were solved in a row. Today's breaks no streak while it is open."""
    solved = set(achievements.done("daily"))
    last = day if day.isoformat() in solved else day - timedelta(1)
    return next(back for back in count() if (last - timedelta(back)).isoformat() not in solved)


def best_scores(achievements: Achievements) -> dict[str, int]:
    return {key: whole_number(score) or 0 for key, score in achievements.standings("sprint").items()}
