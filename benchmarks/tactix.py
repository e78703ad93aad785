"""The Tac-Tix tables: 5x5, positions of up to 28 counters, and all of 6x6. Not for Windows."""

import argparse
import json
import os
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from time import perf_counter

from benchmarks.machine import product_environment
from benchmarks.proofs import Case, cases_in, proof_row
from benchmarks.targets import Row, print_table, seconds_text, timed_row
from tests.support.terminal import COMMAND

_WARM_UP = "tactix --size 2"
_FIVE = Case("tactix --size 5", 0.2, "win", ["c3", "b3-d3", "a3-e3", "c2-c4", "c1-c5"], every_move=True)
_SIX_SECONDS = 300
_SIX_GIB = 9
_SIX_SAFE = 5_166_659_293
_RSS_UNIT = 1 if sys.platform == "darwin" else 1024


def main(arguments: list[str]) -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--small", action="store_true", help="leave out 6x6, which needs 8.4 GiB")
    return print_table(_rows(parser.parse_args(arguments).small))


def _rows(small: bool) -> Iterator[Row]:
    yield proof_row("5x5, every move", _FIVE, _WARM_UP)
    for case in cases_in("tactix"):
        counters = case.timeline.position.counters.bit_count()
        yield proof_row(f"{counters} counters, `{case.position.split()[-1]}`", case, _WARM_UP)
    if not small:
        yield from _six_by_six()


def _six_by_six() -> Iterator[Row]:
    command = [*COMMAND, "solve", "tactix", "--size", "6x6", "--json"]
    began = perf_counter()
    with (
        tempfile.TemporaryDirectory() as home,
        subprocess.Popen(command, stdout=subprocess.PIPE, env=product_environment(home)) as solving,
    ):
        assert solving.stdout is not None
        printed = solving.stdout.read()
        _, status, usage = os.wait4(solving.pid, 0)
    seconds = perf_counter() - began
    if status:
        yield Row("`solve` 6x6", f"exit status {os.waitstatus_to_exitcode(status)}", "a proof", False)
        return
    safe = json.loads(printed)["safe_positions"]
    gib = usage.ru_maxrss * _RSS_UNIT / (1 << 30)
    yield timed_row("`solve` 6x6, by the clock", seconds, _SIX_SECONDS)
    yield Row("`solve` 6x6, CPU time", seconds_text(usage.ru_utime + usage.ru_stime))
    yield Row("`solve` 6x6, peak memory", f"{gib:.2f} GiB", f"{_SIX_GIB} GiB", gib <= _SIX_GIB)
    yield Row("`solve` 6x6, safe positions", f"{safe:,}", f"{_SIX_SAFE:,}", safe == _SIX_SAFE)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
