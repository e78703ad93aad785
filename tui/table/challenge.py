"""A position with something to do in it: a puzzle, a step of a lesson, or a second try at a mistake."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import date
from enum import StrEnum

from games.timeline import Timeline
from tui.table.sayings import deed


class Task(StrEnum):
    READ = "read"
    FIND = "find"
    """Make any move that wins."""
    WIN = "win"
    """Go on making winning moves to the end of the game."""


@dataclass(frozen=True)
class Challenge:
    title: str
    timeline: Timeline
    text: str
    task: Task
    praise: str = ""
    """What is said once the task is done."""
    explained: bool = False
    """Whether the hint panel's reasoning is in sight from the start."""
    opponent: str = "best"
    achievement: tuple[str, str] | None = None
    """The kind and the name under which finishing it is remembered."""
    day: date | None = None
    """Whose daily puzzle it is."""
    following: Callable[[], "Challenge"] | None = None
    """Makes the challenge that comes next."""
    bookmark: tuple[str, str] | None = None
    """The key of a lesson and the index of this step in it, kept so that the lesson resumes here."""


def retries(timeline: Timeline, plies: list[int]) -> Challenge:
    """Return the positions before these mistakes, one after another."""
    ply, *later = plies
    return Challenge(
        f"Try move {ply} again",
        timeline.at(ply - 1),
        f"The move that was played here ({deed(timeline, ply)}) was a mistake. Find a better one.",
        Task.FIND,
        following=(lambda: retries(timeline, later)) if later else None,
    )
