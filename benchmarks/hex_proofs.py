"""How soon the hints prove hard Hex positions."""

import argparse
import sys

from benchmarks.proofs import Case, cases_in, proof_row
from benchmarks.targets import print_table


def main(arguments: list[str]) -> int:
    argparse.ArgumentParser(description=__doc__).parse_args(arguments)
    return print_table(proof_row(_title(case), case, "hex --size 4") for case in cases_in("hex"))


def _title(case: Case) -> str:
    timeline = case.timeline
    if timeline.ply:
        return f"{timeline.game.name} after {timeline.ply} moves, from {timeline.played[0]}"
    return f"{timeline.game.name}, {'every opening' if case.every_move else 'the empty board'}"


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
