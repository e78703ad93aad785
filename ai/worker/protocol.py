"""The messages between the client and its own engine process: pickles, each after its length."""

import pickle
from collections.abc import Iterator
from enum import IntEnum
from struct import Struct
from typing import NamedTuple, Protocol, TypeVar

from ai.core.cache import SearchCache

T_co = TypeVar("T_co", covariant=True)
LENGTH = Struct("!I")


class Channel(IntEnum):
    """In order of priority."""

    MOVE = 0
    HINT = 1
    BACKGROUND = 2


class Task(Protocol[T_co]):
    """Any picklable object that works in short slices, each of which yields a result or None."""

    def run(self, cache: SearchCache) -> Iterator[T_co | None]: ...


class Start(NamedTuple):
    request: int
    channel: Channel
    task: bytes
    """Pickled by itself, so that a task which cannot be loaded fails alone."""
    owner: int = 0
    """Owners take turns, so that one's urgent work cannot starve another's."""


class Cancel(NamedTuple):
    request: int


class Answer(NamedTuple):
    request: int
    result: object


class End(NamedTuple):
    request: int
    error: str | None = None
    trace: str = ""


def frame(message: Start | Cancel | Answer | End) -> bytes:
    body = pickle.dumps(message)
    return LENGTH.pack(len(body)) + body
