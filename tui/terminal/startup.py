"""Keeps the garbage collector out of the way while a process imports its libraries, and rare afterwards."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager

# Each frame makes thousands of objects, and few outlive the next. Python's own threshold is far lower.
_ALLOCATIONS_PER_COLLECTION = 20_000


@contextmanager
def collector_paused() -> Iterator[None]:
    """Collect no garbage inside the block. What it made lives for good, so later collections skip it."""
    gc.disable()
    try:
        yield
    finally:
        gc.freeze()
        gc.set_threshold(_ALLOCATIONS_PER_COLLECTION)
        gc.enable()
