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

OWN, OTHER, KEY, CHECK, SCORE, TERMS, FIRST_TERM = 0, 2, 4, 5, 6, 7, 8
ROW_COLUMNS = FIRST_TERM + 52
"""Each term took at least two stones from the board."""

NEGATIVE, WINS_FIRST, WINS_SECOND, OPTIONS, FIRST_OPTION = range(5)
"""What is listed of a value. Value 0 is zero."""

SMALL_REGION = 7
UNASKED, NO_VALUE = 0, -1
"""Any other answer is one more than the number of a value."""
DONE, ASKS_REGION, ASKS_SUM = range(3)
QUESTION, IMAGES, FIRST_REGION = range(3)
"""The rows of scratch space."""
SYMMETRIES = 8
LANES = 2 * SYMMETRIES
"""A region is hashed twice under each symmetry."""


class Tables(NamedTuple):
    """What the solver knows of regions and values, and its room to work in."""

    weights: Int64Cube
    regions: Int64Table
    values: Int16Table
    sums: Int16Table
    coordinates: Int64Table
    scratch: Int64Table


@kernel(inner=True)
def _fingerprints(
    group: Bits, own: Bits, weights: Int64Cube, coordinates: Int64Table, scratch: Int64Table
) -> tuple[int, int, int, int]:
    """Two hashes of a region that no shift, turn or reflection changes, then those of its negative.

    Each stone adds or subtracts a random weight, chosen by its distance from a corner of the region.
    """
    top, bottom, left, right = 1 << 20, 0, 1 << 20, 0
    rest = group
    while some(rest):
        place = index_of(lowest(rest))
        row, column = coordinates[place, 0], coordinates[place, 1]
        top, bottom, left, right = min(top, row), max(bottom, row), min(left, column), max(right, column)
        rest = without(rest, lowest(rest))
    for lane in range(LANES):
        scratch[IMAGES, lane] = 0
    rest = group
    while some(rest):
        stone = lowest(rest)
        rest = without(rest, stone)
        place, sign = index_of(stone), 1 if some(both(stone, own)) else -1
        row, column = coordinates[place, 0], coordinates[place, 1]
        for corner in range(4):
            down = bottom - row if corner & 1 else row - top
            along = right - column if corner & 2 else column - left
            for lane in range(4):
                scratch[IMAGES, 4 * corner + lane] += sign * weights[down, along, lane]
    key = least_key = scratch[IMAGES, 0]
    check = least_check = scratch[IMAGES, 1]
    for lane in range(2, LANES, 2):
        key, least_key = max(key, scratch[IMAGES, lane]), min(least_key, scratch[IMAGES, lane])
        check, least_check = (
            max(check, scratch[IMAGES, lane + 1]),
            min(least_check, scratch[IMAGES, lane + 1]),
        )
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
            scratch[QUESTION, 0], scratch[QUESTION, 1] = value, other
            return ASKS_SUM
        if answer != NO_VALUE:
            rows[row, TERMS] -= 1
            rows[row, FIRST_TERM + term - 1] = rows[row, FIRST_TERM + rows[row, TERMS]]
            value, term = answer - 1, 0
    if value:
        rows[row, FIRST_TERM + rows[row, TERMS]] = value
        rows[row, TERMS] += 1
    return DONE


@kernel()
def simplify(rows: Int64Table, row: int, own: Bits, other: Bits, stride: int, tables: Tables) -> int:
    """Add these stones to a row that has only its terms, and give it its hashes."""
    weights, regions, values, sums, coordinates, scratch = tables
    stones, kept, large = either(own, other), (0, 0), FIRST_REGION
    # Growing only from stones that can move leaves out the regions of one colour.
    seeds = both(own, beside(other, stride))
    while some(seeds):
        group, grown = (0, 0), lowest(seeds)
        while some(without(grown, group)):
            group, grown = grown, either(grown, both(beside(grown, stride), stones))
        seeds = without(seeds, group)
        key, check, negative_key, negative_check = _fingerprints(group, own, weights, coordinates, scratch)
        if count(group) <= SMALL_REGION:
            slot = key & len(regions) - 1
            while regions[slot, 2] != UNASKED and (regions[slot, 0] != key or regions[slot, 1] != check):
                slot = slot + 1 & len(regions) - 1
            if regions[slot, 2] == UNASKED:
                regions[slot, 0], regions[slot, 1] = key, check
                scratch[QUESTION, OWN], scratch[QUESTION, OWN + 1] = both(group, own)
                scratch[QUESTION, OTHER], scratch[QUESTION, OTHER + 1] = both(group, other)
                scratch[QUESTION, KEY] = slot
                return ASKS_REGION
            if regions[slot, 2] != NO_VALUE:
                if add_term(rows, row, regions[slot, 2] - 1, values, sums, scratch) != DONE:
                    return ASKS_SUM
                continue
        twin = FIRST_REGION
        while twin < large and (scratch[twin, KEY] != negative_key or scratch[twin, CHECK] != negative_check):
            twin += 1
        if twin < large:
            kept = without(kept, (scratch[twin, 0], scratch[twin, 1]))
            large -= 1
            for column in range(CHECK + 1):
                scratch[twin, column] = scratch[large, column]
        else:
            kept = either(kept, group)
            scratch[large, 0], scratch[large, 1] = group
            scratch[large, KEY], scratch[large, CHECK] = key, check
            large += 1
    rows[row, OWN], rows[row, OWN + 1] = both(own, kept)
    rows[row, OTHER], rows[row, OTHER + 1] = both(other, kept)
    key = check = 0
    for region in range(FIRST_REGION, large):
        key, check = key + scratch[region, KEY], check + scratch[region, CHECK]
    for term in range(FIRST_TERM, FIRST_TERM + rows[row, TERMS]):
        key, check = key + scramble(2 * rows[row, term]), check + scramble(2 * rows[row, term] + 1)
    rows[row, KEY], rows[row, CHECK] = key, check
    return DONE
