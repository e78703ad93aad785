"""A limit on the time that values may take. A short sum can have an enormous canonical form."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from math import inf
from time import thread_time

_STEPS_A_LOOK = 500
_deadline: ContextVar[float] = ContextVar("deadline", default=inf)
_steps = 0


class OutOfTimeError(Exception):
    """The time of the enclosing `time_limit` has run out."""


@contextmanager
def time_limit(seconds: float) -> Iterator[None]:
    """Make `spend` and `check_time` raise OutOfTimeError after this long.

    It is the thread's own time, so that neither a busy machine nor the compiler uses it up.
    """
    token = _deadline.set(thread_time() + seconds)
    try:
        yield
    finally:
        _deadline.reset(token)


def spend() -> None:
    """Count a small step, and check the time now and then. Work can safely stop at any such step."""
    global _steps
    _steps += 1
    if _steps % _STEPS_A_LOOK == 0:
        check_time()


def check_time() -> None:
    if thread_time() > _deadline.get():
        raise OutOfTimeError
