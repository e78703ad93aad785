"""The table of positions. It keeps whole positions as keys, so two are never confused."""

import numpy as np

from ai.engines.connection.hsearch.layout import NOBODY, Node
from ai.native.arrays import Records
from ai.native.compiled import kernel

_WAYS = 4
_FRESH = 2
"""The work of a new row. It is more than that of one which has aged away."""


@kernel(inner=True)
def _bucket(rows: int, first: int, second: int) -> int:
    """Return the first of the rows in which a position may be stored."""
    mixed = np.uint64(first) * np.uint64(0x9E3779B97F4A7C15)
    mixed = (mixed ^ mixed >> np.uint64(32) ^ np.uint64(second)) * np.uint64(0xD6E8FEB86659FD93)
    mixed = (mixed ^ mixed >> np.uint64(32)) * np.uint64(0xD6E8FEB86659FD93)
    return int(mixed >> np.uint64(32)) & (rows - _WAYS)


@kernel()
def find(table: Records[Node], first: int, second: int, mover: int) -> int:
    """The position's row, or -1."""
    start = _bucket(len(table), first, second)
    for row in range(start, start + _WAYS):
        if not table[row].work:
            break
        if table[row].stones[0] == first and table[row].stones[1] == second and table[row].mover == mover:
            return row
    return -1


@kernel(inner=True)
def claim(table: Records[Node], first: int, second: int, mover: int) -> int:
    """A row for a new position, taken from whichever would be the cheapest to work out again."""
    row = start = _bucket(len(table), first, second)
    for way in range(start, start + _WAYS):
        if table[way].work < table[row].work:
            row = way
    # The rest age, or old rows could leave a position and its child to evict each other for ever.
    lost = table[row].work
    if lost:
        for way in range(start, start + _WAYS):
            table[way].work = max(1, table[way].work - lost)
    table[row].stones[0] = first
    table[row].stones[1] = second
    table[row].mover = mover
    table[row].winner = NOBODY
    table[row].work = _FRESH
    return row


@kernel()
def move_rows(table: Records[Node], larger: Records[Node]) -> None:
    """Copy every position into a larger table."""
    for old in range(len(table)):
        if table[old].work:
            larger[claim(larger, table[old].stones[0], table[old].stones[1], table[old].mover)] = table[old]
