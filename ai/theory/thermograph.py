"""Mean and temperature, read from the thermograph."""

from fractions import Fraction
from itertools import pairwise
from typing import NamedTuple

from ai.theory.budget import spend
from ai.theory.value import Value

Wall = list[tuple[Fraction, Fraction]]
"""Corners as (temperature, value) from temperature 0 upwards. Above the last, the wall is upright."""


class Thermograph(NamedTuple):
    """A game's two walls. They meet at the `temperature`, in a mast whose value is the `mean`."""

    mean: Fraction
    temperature: Fraction
    left: Wall
    right: Wall


def thermograph(value: Value) -> Thermograph:
    if value.compact is not None:
        mean = Fraction(value.compact.number)
        mast = [(Fraction(0), mean)]
        return Thermograph(
            mean, Fraction(-1, mean.denominator) if value.is_number else Fraction(0), mast, mast
        )
    if "thermograph" not in value.facts:
        value.facts["thermograph"] = _cool(value)
    graph: Thermograph = value.facts["thermograph"]
    return graph


def _cool(value: Value) -> Thermograph:
    """Return the thermograph of a game that is no number, from those of its options."""
    lefts = [thermograph(option).right for option in value.left]
    rights = [thermograph(option).left for option in value.right]
    heights = _corners(lefts) | _corners(rights)

    def scaffolds(height: Fraction) -> tuple[Fraction, Fraction]:
        left = max(_at(wall, height) for wall in lefts) - height
        right = min(_at(wall, height) for wall in rights) + height
        return left, right

    def gap(height: Fraction) -> Fraction:
        left, right = scaffolds(height)
        return left - right

    # The gap only shrinks, in straight pieces, and above the last corner it shrinks by 2 a degree.
    heights.add(max(heights) + max(gap(max(heights)), Fraction(0)))
    below = [height for height in sorted(heights) if gap(height) > 0]
    temperature = min(height for height in heights if gap(height) <= 0)
    if below:
        temperature = _crossing(below[-1], temperature, gap(below[-1]), gap(temperature))
    left, right = ([(height, scaffolds(height)[side]) for height in [*below, temperature]] for side in (0, 1))
    return Thermograph(left[-1][1], temperature, left, right)


def _at(wall: Wall, height: Fraction) -> Fraction:
    """Return a wall's value at a temperature."""
    spend()
    for (low, start), (high, end) in pairwise(wall):
        if height <= high:
            return start + (end - start) * (height - low) / (high - low)
    return wall[-1][1]


def _crossing(low: Fraction, high: Fraction, gap_low: Fraction, gap_high: Fraction) -> Fraction:
    """Return the height at which a gap that changes evenly from `low` to `high` is 0."""
    return low + (high - low) * gap_low / (gap_low - gap_high)


def _corners(walls: list[Wall]) -> set[Fraction]:
    """Every height at which one of the walls bends or two of them cross."""
    bends = sorted({height for wall in walls for height, _ in wall})
    corners = set(bends)
    for low, high in pairwise(bends):
        pieces = {(_at(wall, low), _at(wall, high)) for wall in walls}
        gaps = ((one[0] - other[0], one[1] - other[1]) for one in pieces for other in pieces)
        corners.update(_crossing(low, high, before, after) for before, after in gaps if before > 0 > after)
    return corners
