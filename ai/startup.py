"""Keeps the garbage collector out of the way of large imports."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager

_ALLOCATIONS_A_COLLECTION = 1_000_000


@contextmanager
def loading() -> Iterator[None]:
    """What is made in here lives for good, so neither this nor any later collection need look at it."""
    usual = gc.get_threshold()
    gc.set_threshold(_ALLOCATIONS_A_COLLECTION)
    try:
        yield
    finally:
        gc.freeze()
        # Of two that overlap, the first to begin restores the usual threshold.
        if usual[0] != _ALLOCATIONS_A_COLLECTION:
            gc.set_threshold(*usual)
