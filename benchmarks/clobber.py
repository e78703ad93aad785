"""Clobber: outcomes beside the times of MCGS 1.5, and a value beside pycgt."""

import argparse
import sys
from collections.abc import Iterator
from functools import cache
from time import process_time
from typing import Any

from ai.core.slices import finish
from ai.engines.registry import valuer_of
from benchmarks.machine import in_new_process, require
from benchmarks.proofs import Case, proof_row
from benchmarks.targets import Row, print_table, seconds_text
from games.catalog import create

_MCGS_CASES = {"4x5": Case("clobber --size 4x5", 3.9, "win"), "1x32": Case("clobber --size 1x32", 1.4, "win")}
_BOARD = "xoxo/oxox/xoxo"
_SPEED_UP = 3

Form = tuple[frozenset["Form"], frozenset["Form"]]
"""A value as its left and right options, which two programs can compare without sharing a notation."""


def main(arguments: list[str]) -> int:
    argparse.ArgumentParser(description=__doc__).parse_args(arguments)
    require("pycgt")
    return print_table(_rows())


def _rows() -> Iterator[Row]:
    for size, case in _MCGS_CASES.items():
        yield proof_row(f"Who wins {size}", case, "clobber --size 1x2", any_win=True)
    (ours, our_form) = in_new_process(_our_value)
    (theirs, their_form) = in_new_process(_their_value)
    figure = f"{theirs / ours:.1f} times as fast: {seconds_text(ours)} against {seconds_text(theirs)}"
    yield Row("The value of 3x4, beside pycgt", figure, f"{_SPEED_UP} times", theirs >= _SPEED_UP * ours)
    same = our_form == their_form
    yield Row("The two canonical forms", "the same" if same else "different", "the same", same)


def _our_value() -> tuple[float, Form]:
    game = create("clobber", board=_BOARD)
    began = process_time()
    value = finish(valuer_of(game)(game).of(game.start()))
    return process_time() - began, _form(value)


def _their_value() -> tuple[float, Form]:
    from pycgt.rulesets import clobber

    began = process_time()
    value = clobber.parse(_BOARD.replace("/", "|"))
    return process_time() - began, _form(value)


@cache
def _form(value: Any) -> Form:
    return frozenset(map(_form, value.left)), frozenset(map(_form, value.right))


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
