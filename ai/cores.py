"""How many threads a search gets when nobody has said."""

import os

_USUAL_THREADS = 2


def usual_threads() -> int:
    """Two, unless this process is held to one core."""
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return min(cores or 1, _USUAL_THREADS)
