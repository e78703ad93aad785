"""How many cores this process may really use."""

import os

_USUAL_THREADS = 2


def usable_cores() -> int:
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return cores or 1


def usual_threads() -> int:
    """Return how many threads a search gets when nobody has said."""
    return min(usable_cores(), _USUAL_THREADS)
