"""The product on a pseudo-terminal, as the benchmarks of the screen run it. Linux only."""

import tempfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path

from benchmarks.machine import product_environment
from tests.support.terminal import Size, Terminal


@contextmanager
def running(command: Sequence[str], size: Size, **variables: str) -> Iterator[Terminal]:
    """Run a command with an empty data folder, and with these variables added to its environment."""
    with tempfile.TemporaryDirectory() as home:
        environment = product_environment(home) | variables
        with Terminal(command=command, size=size, signals=False, inherited=environment) as terminal:
            yield terminal


def cpu_seconds(pid: int) -> float:
    """Return the CPU time of a process's living threads and of its children, such as the engine.

    The scheduler's own count is used, since clock ticks are too coarse for a program that is idle.
    """
    seconds = 0.0
    for thread in Path(f"/proc/{pid}/task").glob("*"):
        with suppress(OSError):
            seconds += int((thread / "schedstat").read_text().split()[0]) / 1e9
            seconds += sum(cpu_seconds(int(child)) for child in (thread / "children").read_text().split())
    return seconds
