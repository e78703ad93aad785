"""Keeps the garbage collector out of the way of a launch. Only for the start of a process that is ours."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def loading() -> Iterator[None]:
    """What is imported in here lives for good, so neither this nor any later collection need look at it."""
    gc.disable()
    try:
        yield
    finally:
        gc.freeze()
        gc.enable()
