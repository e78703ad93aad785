"""Looking at other processes, on any system."""

from contextlib import suppress

import psutil


def is_running(pid: int) -> bool:
    """Whether a process is alive. One that has ended but has not been reaped yet does not count."""
    with suppress(psutil.NoSuchProcess):
        return bool(psutil.Process(pid).status() != psutil.STATUS_ZOMBIE)
    return False
