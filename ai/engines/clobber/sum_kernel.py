"""A position as the solver holds it, and how it is simplified.

A position is one row: the stones of its large regions, and the numbers of the values that stand for
its small ones. The player to move is always Left. Where something is not yet known of a value, a
kernel writes a question for `ai.engines.clobber.catalogue` and gives up, to be called again afterwards.
"""

from typing import NamedTuple

from ai.engines.clobber.bits_kernel import (
    beside,
    both,
    count,
    either,
    index_of,
    lowest,
    scramble,
    some,
    without,
)
from ai.engines.clobber.layout import Bits
from ai.native.arrays import Int16Table, Int64Cube, Int64Table
from ai.native.compiled import kernel

# The columns of a position's row. Each army takes two.
OWN = 0
OTHER = 2
KEY, CHECK, SCORE, TERMS, FIRST_TERM = range(4, 9)
"""Two hashes, the position's promise as a move, how many terms it has, and the first of them."""
ROW_COLUMNS = FIRST_TERM + 52
"""Each term took at least two stones from the board."""

NEGATIVE, WINS_FIRST, WINS_SECOND, OPTIONS, FIRST_OPTION = range(5)
"""The columns of a value's row. Value 0 is zero."""

SMALL_REGION = 7
UNASKED = 0
NO_VALUE = -1
_DUE = -2
"""A positive answer is one more than the number of a value. A region's counts up to _DUE as it is met."""
_PATIENCE = 2000
"""How often one of the largest small regions is met before its value, which is dear, is asked for."""
DONE, ASKS_REGION, ASKS_SUM = range(3)
QUESTION, IMAGES, FIRST_REGION = range(3)
"""The rows of scratch space."""
SYMMETRIES = 8
LANES = 2 * SYMMETRIES
"""A region is hashed twice under each symmetry."""


class SolverArrays(NamedTuple):
    """What the solver knows of regions and values, and its room to work in."""

    weights: Int64Cube
    """The random numbers from which regions are hashed."""
    regions: Int64Table
    """A hash table of small regions: two hashes, and the catalogue's answer."""
    values: Int16Table
    sums: Int16Table
    """For two values, the catalogue's answer about their sum."""
    coordinates: Int64Table
    """The row and the column of each place."""
    scratch: Int64Table


@kernel(inner=True)
def _fingerprints(
    group: Bits, own: Bits, weights: Int64Cube, coordinates: Int64Table, scratch: Int64Table
) -> tuple[int, int, int, int]:
    """Two hashes of a region that no shift, turn or reflection changes, then those of its negative.

    Each stone adds or subtracts a random weight, chosen by its distance from a corner of the region.
    """
    top = 1 << 20
    bottom = 0
    left = 1 << 20
    right = 0
    rest = group
    while some(rest):
        place = index_of(lowest(rest))
        row = coordinates[place, 0]
        column = coordinates[place, 1]
        top = min(top, row)
        bottom = max(bottom, row)
        left = min(left, column)
        right = max(right, column)
        rest = without(rest, lowest(rest))
    for lane in range(LANES):
        scratch[IMAGES, lane] = 0
    rest = group
    while some(rest):
        stone = lowest(rest)
        rest = without(rest, stone)
        place = index_of(stone)
        sign = 1 if some(both(stone, own)) else -1
        row = coordinates[place, 0]
        column = coordinates[place, 1]
        for corner in range(4):
            down = bottom - row if corner & 1 else row - top
            along = right - column if corner & 2 else column - left
            for lane in range(4):
                scratch[IMAGES, 4 * corner + lane] += sign * weights[down, along, lane]
    key = least_key = scratch[IMAGES, 0]
    check = least_check = scratch[IMAGES, 1]
    for lane in range(2, LANES, 2):
        key = max(key, scratch[IMAGES, lane])
        least_key = min(least_key, scratch[IMAGES, lane])
        check = max(check, scratch[IMAGES, lane + 1])
        least_check = min(least_check, scratch[IMAGES, lane + 1])
    return scramble(key), scramble(check), scramble(-least_key), scramble(-least_check)


@kernel(inner=True)
def add_term(
    rows: Int64Table, row: int, value: int, values: Int16Table, sums: Int16Table, scratch: Int64Table
) -> int:
    """Add a value to a position, merged with any term with which it makes something simple."""
    term = 0
    while value and term < rows[row, TERMS]:
        other = rows[row, FIRST_TERM + term]
        answer = 1 if values[value, NEGATIVE] == other else sums[value, other]
        term += 1
        if answer == UNASKED:
            scratch[QUESTION, 0] = value
            scratch[QUESTION, 1] = other
            return ASKS_SUM
        if answer != NO_VALUE:
            rows[row, TERMS] -= 1
            rows[row, FIRST_TERM + term - 1] = rows[row, FIRST_TERM + rows[row, TERMS]]
            value = answer - 1
            term = 0
    if value:
        rows[row, FIRST_TERM + rows[row, TERMS]] = value
        rows[row, TERMS] += 1
    return DONE


@kernel(inner=True)
def _slot_of(regions: Int64Table, key: int, check: int) -> int:
    """Return the slot that holds a region with these hashes, or else the free one where it belongs."""
    mask = len(regions) - 1
    slot = key & mask
    while regions[slot, 2] != UNASKED and (regions[slot, 0] != key or regions[slot, 1] != check):
        slot = (slot + 1) & mask
    return slot


@kernel(inner=True)
def _find_large(scratch: Int64Table, end: int, key: int, check: int) -> int:
    """Return the row of scratch that lists a large region with these hashes, or `end` if none does."""
    for region in range(FIRST_REGION, end):
        if scratch[region, KEY] == key and scratch[region, CHECK] == check:
            return region
    return end


@kernel(inner=True)
def _hash_position(rows: Int64Table, row: int, scratch: Int64Table, end: int) -> None:
    """Give a row the sums of the hashes of its terms, and of the large regions that scratch lists."""
    key = check = 0
    for region in range(FIRST_REGION, end):
        key += scratch[region, KEY]
        check += scratch[region, CHECK]
    for term in range(FIRST_TERM, FIRST_TERM + rows[row, TERMS]):
        key += scramble(2 * rows[row, term])
        check += scramble(2 * rows[row, term] + 1)
    rows[row, KEY] = key
    rows[row, CHECK] = check


@kernel()
def simplify(rows: Int64Table, row: int, own: Bits, other: Bits, stride: int, arrays: SolverArrays) -> int:
    """Add these stones to a row that has only its terms, and hash it. Returns DONE, or a question's kind.

    Small regions become terms, and a large region cancels against its negative.
    """
    weights, regions, values, sums, coordinates, scratch = arrays
    stones = either(own, other)
    kept = (0, 0)
    # The large regions are listed in scratch, from FIRST_REGION up to this row.
    end = FIRST_REGION
    # Growing only from stones that can move leaves out the regions of one colour.
    seeds = both(own, beside(other, stride))
    while some(seeds):
        group = (0, 0)
        grown = lowest(seeds)
        while some(without(grown, group)):
            group = grown
            grown = either(group, both(beside(group, stride), stones))
        seeds = without(seeds, group)
        key, check, negative_key, negative_check = _fingerprints(group, own, weights, coordinates, scratch)
        if count(group) <= SMALL_REGION:
            slot = _slot_of(regions, key, check)
            if regions[slot, 2] == UNASKED:
                regions[slot, 0] = key
                regions[slot, 1] = check
                regions[slot, 2] = _DUE - (_PATIENCE >> 2 * (SMALL_REGION - count(group)))
            if regions[slot, 2] < _DUE:
                regions[slot, 2] += 1
            elif regions[slot, 2] == _DUE:
                scratch[QUESTION, OWN], scratch[QUESTION, OWN + 1] = both(group, own)
                scratch[QUESTION, OTHER], scratch[QUESTION, OTHER + 1] = both(group, other)
                scratch[QUESTION, KEY] = slot
                return ASKS_REGION
            elif regions[slot, 2] != NO_VALUE:
                if add_term(rows, row, regions[slot, 2] - 1, values, sums, scratch) != DONE:
                    return ASKS_SUM
                continue
        negative = _find_large(scratch, end, negative_key, negative_check)
        if negative < end:
            kept = without(kept, (scratch[negative, 0], scratch[negative, 1]))
            end -= 1
            for column in range(CHECK + 1):
                scratch[negative, column] = scratch[end, column]
        else:
            kept = either(kept, group)
            scratch[end, 0], scratch[end, 1] = group
            scratch[end, KEY] = key
            scratch[end, CHECK] = check
            end += 1
    rows[row, OWN], rows[row, OWN + 1] = both(own, kept)
    rows[row, OTHER], rows[row, OTHER + 1] = both(other, kept)
    _hash_position(rows, row, scratch, end)
    return DONE
