"""How soon `solve` proves who wins Domineering's square boards, and heap games in misère play."""

import argparse
import sys
from time import process_time

from ai.core.question import Limits, Question, Want
from ai.native.free_memory import free_bytes
from ai.study.solve import Solving
from benchmarks.machine import in_new_process
from benchmarks.proofs import timeline_of
from benchmarks.targets import Row, print_table, timed_row

_GIVING_UP_SECONDS = 400
# Each with its target in seconds, and the published outcome if there is one.
_CASES = (
    ("domineering --size 7", 2, "win"),
    ("domineering --size 8", 120, "win"),
    ("kayles --misere --heaps 9,9,15", 0.5, "win"),
    ("kayles --misere --code 0.07 --heaps 13,14,15", 2, None),
    ("kayles --misere --code 0.137 --heaps 15,15,15", 2, None),
    ("kayles --misere --code 0.777 --heaps 14,15,15", 2, None),
)


def main(arguments: list[str]) -> int:
    argparse.ArgumentParser(description=__doc__).parse_args(arguments)
    # The first run may have to compile.
    in_new_process(_solve, _CASES[0][0])
    return print_table(_row(*case) for case in _CASES)


def _row(position: str, target: float, published: str | None) -> Row:
    seconds, outcome = in_new_process(_solve, position)
    row = timed_row(f"`{position}`", seconds, target)
    if outcome is None:
        return row._replace(figure="not proved", met=False)
    return row if published in (None, outcome) else row._replace(figure="FALSE PROOF", met=False)


def _solve(position: str) -> tuple[float, str | None]:
    began = process_time()
    solving = Solving(Question(timeline_of(position), Want.PROOF, Limits(_GIVING_UP_SECONDS)), free_bytes())
    for _ in solving.run():
        pass
    return process_time() - began, solving.analysis.outcome


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
