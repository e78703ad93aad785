"""Sibert and Conway's solution of misère Kayles, which docs/theory.md states."""

from collections.abc import Sequence

# Each family is some conditions on a position's rows: the lengths, and how many rows may have them.
# A position of the family has no rows of any other length.
_EVEN, _ODD, _ONE = "even", "odd", "one"
_FAMILIES: tuple[dict[tuple[int, ...], str], ...] = (
    {(5,): _EVEN, (4, 1): _EVEN},
    {(17, 12, 9): _EVEN, (20, 4, 1): _EVEN},
    {(25,): _ONE, (17, 12, 9): _EVEN, (20, 4, 1): _ODD},
    {(5,): _ODD, (4, 1): _ODD},
    {(5,): _EVEN, (4, 1): _ODD},
    {(9,): _ODD, (4, 1): _EVEN},
    {(12,): _ONE, (4, 1): _EVEN},
    {(17, 12, 9): _EVEN, (20, 4, 1): _ODD},
    {(25,): _ONE, (9,): _ODD, (4, 1): _ODD},
)


def is_exception(rows: Sequence[int]) -> bool:
    """Whether misère play has the other winner than normal play has."""
    standing = [row for row in rows if row]
    return any(_belongs(standing, family) for family in _FAMILIES)


def _belongs(rows: Sequence[int], family: dict[tuple[int, ...], str]) -> bool:
    counted = 0
    for lengths, wanted in family.items():
        count = sum(row in lengths for row in rows)
        if not {_EVEN: count % 2 == 0, _ODD: count % 2 == 1, _ONE: count == 1}[wanted]:
            return False
        counted += count
    return counted == len(rows)
