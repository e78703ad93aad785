"""The game values of regions, and their sums, worked out in short steps."""

from ai.core.slices import Work
from ai.engines.clobber.layout import Layout
from ai.theory import ZERO, Value, game_of
from ai.theory.value import TooLargeError
from ai.theory.valuer import MOST_PARTS, Valuer
from games.grid.clobber import Army, Clobber

MOST_CAPTURES = 24
_QUICK_STONES = 16
_QUICK_CAPTURES = 19
_MOST_KEPT = 80_000
_BYTES_A_PLACING = 200
_BYTES_A_SHAPE = 3000
"""A shape's value also holds what is known of its sums and its order."""


class RegionValues(Valuer):
    """Values Clobber on bit masks, and knows a region by its shape wherever it lies."""

    def __init__(self, game: Clobber) -> None:
        super().__init__(game)
        self.layout = Layout(game.grid)
        self._by_places: dict[tuple[int, int], Value] = {}
        self._by_shape: dict[str, Value] = {}

    @property
    def nbytes(self) -> int:
        return _BYTES_A_PLACING * len(self._by_places) + _BYTES_A_SHAPE * len(self._by_shape)

    def is_quick(self, part: Army) -> bool:
        armies = self.layout.armies(part)
        return (
            sum(armies).bit_count() <= _QUICK_STONES
            and len(list(self.layout.captures(*armies))) <= _QUICK_CAPTURES
        )

    def of_part(self, part: Army, most_parts: int = MOST_PARTS) -> Work[Value]:
        return self.of_armies(*self.layout.armies(part), most_parts)

    def of_armies(self, left: int, right: int, most_regions: int = MOST_PARTS) -> Work[Value]:
        """The value of one region. It pauses once for each new shape that play can lead to."""
        if (captures := len(list(self.layout.captures(left, right)))) > MOST_CAPTURES:
            raise TooLargeError(
                f"A Clobber region with {captures} moves for each side is too large to value; "
                f"the limit is {MOST_CAPTURES}."
            )
        steps = self._sum(left, right)
        for _ in range(most_regions + 1):
            try:
                next(steps)
            except StopIteration as finished:
                value: Value = finished.value
                return value
            yield
        raise TooLargeError(
            f"That Clobber region is too large to value: play leads to more than {most_regions:,} others."
        )

    def _sum(self, left: int, right: int) -> Work[Value]:
        total = ZERO
        for lefts, rights in self.layout.regions(left, right):
            stones = lefts | rights
            lowest = stones & -stones
            # Shifted down to place 0, so that the same region has one key anywhere on the board.
            key = lefts // lowest, rights // lowest
            if (value := self._by_places.get(key)) is None:
                value = yield from self._region(lefts, rights)
                if len(self._by_places) >= _MOST_KEPT:
                    self._by_places.clear()
                self._by_places[key] = value
            total = value if total is ZERO else total + value
        return total

    def _region(self, left: int, right: int) -> Work[Value]:
        shape, negated = self.layout.shape(left, right)
        if (value := self._by_shape.get(shape)) is not None:
            return -value if negated else value
        lefts = set()
        rights = set()
        for own, other in self.layout.captures(left, right):
            lefts.add((yield from self._sum(own, other)))
        for own, other in self.layout.captures(right, left):
            rights.add((yield from self._sum(other, own)))
        value = game_of(lefts, rights)
        if len(self._by_shape) >= _MOST_KEPT:
            self._by_shape.clear()
        self._by_shape[shape] = -value if negated else value
        yield
        return value
