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
    pass


@contextmanager
def time_limit(seconds: float) -> Iterator[None]:
    """In this thread's own time, so that neither a busy machine nor the compiler uses it up."""
    token = _deadline.set(thread_time() + seconds)
    try:
        yield
    finally:
        _deadline.reset(token)


def spend() -> None:
    """Call this at each small step. Only finished facts are ever stored, so work can stop at any of them."""
    global _steps
    _steps += 1
    if _steps % _STEPS_A_LOOK == 0:
        check_time()


def check_time() -> None:
    if thread_time() > _deadline.get():
        raise OutOfTimeError
