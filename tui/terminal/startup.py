"""Keeps the garbage collector and other work out of the way of a launch. Only for a process that is ours."""

import gc
from collections.abc import Callable

_put_off: list[Callable[[], object]] = []


def begin() -> None:
    gc.disable()


def under_way() -> bool:
    return not gc.isenabled()


def afterwards(work: Callable[[], object]) -> None:
    """Do this once the first frame has gone out."""
    if under_way():
        _put_off.append(work)
    else:
        work()


def end() -> None:
    """What has been made by now lives for good, so no later collection need look at it."""
    if under_way():
        gc.freeze()
        gc.enable()
    while _put_off:
        _put_off.pop()()
