"""The engine's own numbering of squares, in which a step in any direction is a plain shift.

Rows run along the longer side, and each is followed by one place that is always empty.
"""

from collections.abc import Iterator

from games.bitsets import bits
from games.grid.clobber import Army
from games.grid.grid import Grid

WORD_BITS = 56
"""Two such words hold any board. They are short so that signed arithmetic never overflows."""
WORD = (1 << WORD_BITS) - 1

Bits = tuple[int, int]
"""A set of places as compiled code holds it: the low word, then the high one."""


def words(places: int) -> Bits:
    """Split a set of places into the two words that compiled code takes."""
    return places & WORD, places >> WORD_BITS


def joined(low: int, high: int) -> int:
    """Put a set of places together again from its two words."""
    return int(low) | int(high) << WORD_BITS


class Layout:
    """Turns the positions of one grid into masks of places, and works on those."""

    def __init__(self, grid: Grid) -> None:
        self.span = max(grid.size) + 1
        self.stride = self.span if min(grid.size) > 1 else 1
        """The step to the next row. A single row has none, and repeats the step along it instead."""
        upright = grid.rows > grid.columns
        self._places = [
            column * self.span + row if upright else row * self.span + column
            for row in range(grid.rows)
            for column in range(grid.columns)
        ]
        self.names = dict(zip(self._places, grid.names, strict=True))

    def armies(self, position: Army) -> tuple[int, int]:
        """The places of x and of o."""
        first, second = (
            sum(1 << self._places[square] for square in bits(stones)) for stones in position.stones
        )
        return first, second

    def facing(self, position: Army) -> tuple[int, int]:
        """The places of the player to move, and of the other."""
        armies = self.armies(position)
        return armies[position.to_move], armies[position.to_move.other]

    def regions(self, own: int, other: int) -> Iterator[tuple[int, int]]:
        """The two armies of each group of stones that has both."""
        stones = own | other
        stride = self.stride
        while stones:
            group = 0
            grown = stones & -stones
            while grown != group:
                group = grown
                grown |= (group << 1 | group >> 1 | group << stride | group >> stride) & stones
            stones ^= group
            if group & own and group & other:
                yield group & own, group & other

    def captures(self, own: int, other: int) -> Iterator[tuple[int, int]]:
        """The two armies after each move of `own`."""
        for step in {1, self.stride}:
            for low in bits(own & other >> step | other & own >> step):
                pair = (1 | 1 << step) << low
                yield own ^ pair, other & ~pair

    def shape(self, own: int, other: int) -> tuple[str, bool]:
        """A text shared by a region's images and their negatives, and whether it shows a negative."""
        signs = {
            divmod(place, self.span): sign
            for army, sign in ((own, "x"), (other, "o"))
            for place in bits(army)
        }
        rows, columns = (range(min(axis), max(axis) + 1) for axis in zip(*signs, strict=True))
        lines = ["".join([signs.get((row, column), ".") for column in columns]) for row in rows]
        turned = list(map("".join, zip(*lines, strict=True)))
        images = ["/".join(image) for image in (lines, lines[::-1], turned, turned[::-1])]
        images += [image[::-1] for image in images]
        plain = min(images)
        negative = min(image.translate(_SWAP_SIDES) for image in images)
        return min(plain, negative), negative < plain


_SWAP_SIDES = str.maketrans("xo", "ox")
