"""The player's own mistakes, which come back after longer and longer gaps until they are put right."""

import json
from contextlib import suppress
from datetime import date, timedelta
from typing import NamedTuple

from games.catalog import create
from games.errors import GameError
from games.timeline import Timeline
from tui.table.achievements import Achievements

GAPS = (1, 3, 7)
"""The days until a mistake comes back, by how many times in a row it has been put right."""


class Mistake(NamedTuple):
    """A won position in which the player went wrong."""

    name: str
    """The position, as the JSON of its game, options and moves."""
    due: date
    times_right: int

    def timeline(self) -> Timeline | None:
        """Return the position, or None if its game is not here or the row is damaged."""
        with suppress(GameError, ValueError, TypeError, AttributeError):
            key, settings, moves = json.loads(self.name)
            timeline = Timeline.of(create(key, **settings), moves)
            return timeline if timeline.winner is None else None
        return None


def note_mistake(achievements: Achievements, before: Timeline, today: date) -> None:
    """Have a position come back tomorrow."""
    name = json.dumps([before.game.key, dict(before.game.settings), before.played])
    _schedule(achievements, name, today, 0)


def note_retry(achievements: Achievements, mistake: Mistake, today: date, *, is_right: bool) -> int:
    """Set when a mistake next comes back. Return how many times in a row it has been put right."""
    times_right = mistake.times_right + 1 if is_right else 0
    _schedule(achievements, mistake.name, today, times_right)
    return times_right


def _schedule(achievements: Achievements, name: str, today: date, times_right: int) -> None:
    due = today + timedelta(GAPS[min(times_right, len(GAPS) - 1)])
    achievements.stand("mistake", name, f"{due.isoformat()} {times_right}")


def open_mistakes(achievements: Achievements) -> list[Mistake]:
    """Return the mistakes that are not yet put right for good, the first that is due first."""
    found = []
    for name, standing in achievements.standings("mistake").items():
        with suppress(ValueError):
            due, times_right = standing.split()
            found.append(Mistake(name, date.fromisoformat(due), max(int(times_right), 0)))
    waiting = (mistake for mistake in found if mistake.times_right < len(GAPS))
    return sorted(waiting, key=lambda mistake: mistake.due)


def due_mistakes(achievements: Achievements, today: date) -> list[Mistake]:
    return [mistake for mistake in open_mistakes(achievements) if mistake.due <= today]
