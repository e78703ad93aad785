"""The table of positions. It keeps whole positions as keys, so two are never confused."""

import numpy as np

from ai.compiled import kernel
from ai.virtual.layout import COST_COLUMNS, MOVER, NOBODY, STONES, TABLE_COLUMNS, WINNER, WORK, Reals, Words

_WAYS = 4
_FRESH = 2
"""The work of a new row. It is more than that of one which has aged away."""


@kernel("i8(i8, i8, i8)", allocates=False, inner=True)
def _bucket(rows: int, first: int, second: int) -> int:
    mixed = np.uint64(first) * np.uint64(0x9E3779B97F4A7C15)
    mixed = (mixed ^ mixed >> np.uint64(32) ^ np.uint64(second)) * np.uint64(0xD6E8FEB86659FD93)
    mixed = (mixed ^ mixed >> np.uint64(32)) * np.uint64(0xD6E8FEB86659FD93)
    return int(mixed >> np.uint64(32)) & rows - _WAYS


@kernel("i8(i8[:, ::1], i8, i8, i8)", allocates=False)
def find(table: Words, first: int, second: int, mover: int) -> int:
    """The position's row, or -1."""
    start = _bucket(len(table), first, second)
    for row in range(start, start + _WAYS):
        if not table[row, WORK]:
            break
        if table[row, STONES] == first and table[row, STONES + 1] == second and table[row, MOVER] == mover:
            return row
    return -1


@kernel("i8(i8[:, ::1], i8, i8, i8)", allocates=False, inner=True)
def claim(table: Words, first: int, second: int, mover: int) -> int:
    """A row for a new position, taken from whichever would be the cheapest to work out again."""
    row = start = _bucket(len(table), first, second)
    for way in range(start, start + _WAYS):
        if table[way, WORK] < table[row, WORK]:
            row = way
    # The rest age, or old rows could leave a position and its child to evict each other for ever.
    lost = table[row, WORK]
    for way in range(start, start + _WAYS if lost else start):
        table[way, WORK] = max(1, table[way, WORK] - lost)
    table[row, STONES], table[row, STONES + 1], table[row, MOVER] = first, second, mover
    table[row, WINNER], table[row, WORK] = NOBODY, _FRESH
    return row


@kernel("void(i8[:, ::1], f8[:, ::1], i8[:, ::1], f8[:, ::1])", allocates=False)
def move_rows(table: Words, costs: Reals, larger: Words, larger_costs: Reals) -> None:
    for old in range(len(table)):
        if table[old, WORK]:
            new = claim(larger, table[old, STONES], table[old, STONES + 1], table[old, MOVER])
            for column in range(TABLE_COLUMNS):
                larger[new, column] = table[old, column]
            for column in range(COST_COLUMNS):
                larger_costs[new, column] = costs[old, column]
