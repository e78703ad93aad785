"""An exercise, as data."""

from typing import NamedTuple

from ai.reasons import Reason
from games.timeline import Timeline


class Choice(NamedTuple):
    label: str
    is_right: bool
    why: tuple[Reason, ...]
    """Why it is right, or why it is not."""


class Ask(NamedTuple):
    """A question that is answered by choosing."""

    prompt: Reason
    choices: tuple[Choice, ...]
    takes_many: bool = False
    """Whether every right choice must be marked, and not just one picked."""

    @property
    def right(self) -> list[Choice]:
        return [choice for choice in self.choices if choice.is_right]


class Exercise(NamedTuple):
    """A position with its questions. If it has none, the task is to move."""

    timeline: Timeline
    asks: tuple[Ask, ...] = ()
    solution: tuple[str, ...] = ()
    """For a task that is to move: a winning move, and what it does."""
