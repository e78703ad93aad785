"""A position with something to do in it: a puzzle, a step of a lesson, or a second try at a mistake."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from datetime import date
from enum import StrEnum
from typing import Any, NamedTuple

from ai.analysis import Analysis
from ai.coach import comment_on
from ai.reasons import Reason
from ai.study.exercises.exercise import Ask
from ai.worker import Task as EngineTask
from games.timeline import Timeline
from tui.table.sayings import deed


class Task(StrEnum):
    READ = "read"
    FIND = "find"
    """Make any move that wins."""
    WIN = "win"
    """Go on making winning moves to the end of the game."""
    ANSWER = "answer"
    """Answer questions by choosing."""


class Upcoming(NamedTuple):
    """A challenge that the engine must prepare first."""

    task: EngineTask[Any]
    build: Callable[[Any], "Challenge"]
    """Makes the challenge from the task's result."""


@dataclass(frozen=True)
class Challenge:
    title: str
    timeline: Timeline
    text: str
    task: Task
    praise: str = ""
    """What is said once the task is done."""
    reasons: tuple[Reason, ...] = ()
    """The coach's sentences, which follow the text."""
    explained: bool = False
    """Whether the hint panel's reasoning is in sight from the start."""
    opponent: str = "best"
    achievement: tuple[str, str] | None = None
    """The kind and the name under which finishing it is remembered."""
    day: date | None = None
    """Whose daily puzzle it is."""
    following: Callable[[], "Challenge | Upcoming"] | None = None
    """Makes what comes next. It is called at the start, and again at the end unless the engine was needed."""
    asks: tuple[Ask, ...] = ()
    allows_help: bool = True
    on_result: Callable[[bool], str] | None = None
    """Is told once whether the first try was right and unaided. It returns what to say at the end."""
    lesson: str | None = None
    """The key of a lesson to offer at the end. An empty one stands for the game's own."""
    bookmark: tuple[str, str] | None = None
    """The key of a lesson and the index of this step in it, kept so that the lesson resumes here."""


def retries(
    timeline: Timeline, plies: list[int], analyses: Mapping[int, Analysis] | None = None
) -> Challenge:
    """Return the positions before these mistakes, one after another. Their analyses let it say more."""
    ply, *later = plies
    before = timeline.at(ply - 1)
    return Challenge(
        f"Try move {ply} again",
        before,
        f"Find a better move than the one that was played here ({deed(timeline, ply)}), which was a mistake.",
        Task.FIND,
        reasons=comment_on(before, timeline.moves[ply - 1], (analyses or {}).get(ply - 1)),
        following=(lambda: retries(timeline, later, analyses)) if later else None,
    )
