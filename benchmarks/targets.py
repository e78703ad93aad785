"""A Markdown table of figures beside their targets."""

from collections.abc import Iterable
from typing import NamedTuple

from benchmarks.machine import time_scale


class Row(NamedTuple):
    """One measure's line in the table."""

    measure: str
    figure: str
    target: str = ""
    met: bool | None = None
    """None for a figure that has no target."""


def seconds_text(seconds: float) -> str:
    if seconds < 10:
        return f"{seconds:.2f} s"
    if seconds < 100:
        return f"{seconds:.1f} s"
    return f"{seconds:.0f} s"


def timed_row(measure: str, seconds: float, reference_seconds: float) -> Row:
    """Return a row for a time, against a target for the reference machine that is scaled to this one."""
    allowed = reference_seconds * time_scale()
    target = f"{seconds_text(allowed)} ({reference_seconds:g} s unscaled)"
    return Row(measure, seconds_text(seconds), target, seconds <= allowed)


def print_table(rows: Iterable[Row]) -> int:
    """Print each row as it is measured. Returns an exit status: 1 if a target was missed."""
    print("| Measure | Figure | Target | Met |\n|---|---|---|---|", flush=True)
    status = 0
    for row in rows:
        verdict = {None: "", True: "yes", False: "**no**"}[row.met]
        print(f"| {row.measure} | {row.figure} | {row.target} | {verdict} |", flush=True)
        if row.met is False:
            status = 1
    return status
