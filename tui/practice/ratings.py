"""The log of puzzles tried, and the Elo ratings that follow from it."""

import json
from collections.abc import Iterable
from contextlib import suppress
from datetime import date
from time import time_ns
from typing import NamedTuple

from tui.table.achievements import Achievements

FIRST_RATING = 1000
_STEP = 40
"""The most that one puzzle can move a rating."""


class Attempt(NamedTuple):
    day: date
    game: str
    theme: str
    rating: int
    """The puzzle's."""
    is_right: bool
    """Whether it was solved at the first try, without help."""


def log_attempt(achievements: Achievements, attempt: Attempt) -> None:
    fields = attempt._asdict() | {"day": attempt.day.isoformat()}
    achievements.stand("practice", str(time_ns()), json.dumps(fields))


def attempts(achievements: Achievements) -> list[Attempt]:
    """Return every attempt, the earliest first. A damaged row costs only itself."""
    found = []
    for _, text in sorted(achievements.standings("practice").items()):
        with suppress(ValueError, TypeError, KeyError, OverflowError):
            fields = json.loads(text)
            day, rating = date.fromisoformat(fields["day"]), min(max(int(fields["rating"]), 0), 4000)
            found.append(
                Attempt(day, str(fields["game"]), str(fields["theme"]), rating, bool(fields["is_right"]))
            )
    return found


def rating_history(tried: Iterable[Attempt]) -> list[int]:
    """Return the rating before these attempts, and after each."""
    ratings = [float(FIRST_RATING)]
    for attempt in tried:
        expected = 1 / (1 + 10 ** ((attempt.rating - ratings[-1]) / 400))
        ratings.append(ratings[-1] + _STEP * (float(attempt.is_right) - expected))
    return [round(rating) for rating in ratings]


def rating_at(tried: Iterable[Attempt], game: str) -> int:
    """Return the rating in one game."""
    return rating_history(attempt for attempt in tried if attempt.game == game)[-1]
