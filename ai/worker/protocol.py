"""The messages between the client and its own engine process. They are sent as pickles."""

from collections.abc import Callable, Iterator
from enum import IntEnum
from typing import NamedTuple, Protocol, TypeVar

from ai.core.cache import SearchCache

T_co = TypeVar("T_co", covariant=True)


class Channel(IntEnum):
    """What a request is for, which decides its priority. The most urgent comes first."""

    MOVE = 0
    HINT = 1
    BACKGROUND = 2
    AHEAD = 3
    """What will be wanted next, such as the puzzle after this one."""


class Task(Protocol[T_co]):
    """A piece of work for the engine: any picklable object with a `run` method."""

    def run(self, cache: SearchCache) -> Iterator[T_co | None]:
        """Work in slices of about 10 ms, and yield a result or None after each."""


class Start(NamedTuple):
    """Asks the engine to run a task. The other messages refer to it by its `request` number."""

    request: int
    channel: Channel
    task: bytes
    """Pickled by itself, so that a task which cannot be loaded fails alone."""
    owner: int = 0
    """Owners take turns, so that one's urgent work cannot starve another's."""


class Cancel(NamedTuple):
    """Asks the engine to drop a task. No `End` is sent for it."""

    request: int


class Answer(NamedTuple):
    """One result of a task, which may have many."""

    request: int
    result: object


class End(NamedTuple):
    """Says that a task has finished, or with an `error`, that it has failed."""

    request: int
    error: str | None = None
    trace: str = ""


Reply = Callable[[Answer | End], None]
"""Is called with each answer to a request, and then with its end."""
