"""The game values of regions, and their sums, worked out in short steps."""

from collections.abc import Iterable

from ai.core.slices import Work
from ai.engines.clobber.layout import Layout
from ai.values import ZERO, Value, game_of
from ai.values.value import TooLargeError
from games.grid.clobber import Clobber

MOST_CAPTURES = 24
MOST_REGIONS = 40_000
MOST_PAIRS = 100_000
_MOST_KEPT = 80_000
_BYTES_A_PLACING, _BYTES_A_SHAPE = 200, 3000
"""A shape's value also holds what is known of its sums and its order."""


class RegionValues:
    """What is remembered of one game. The first army is Left."""

    def __init__(self, game: Clobber) -> None:
        self.layout = Layout(game.grid)
        self._by_places: dict[tuple[int, int], Value] = {}
        self._by_shape: dict[str, Value] = {}

    @property
    def nbytes(self) -> int:
        return _BYTES_A_PLACING * len(self._by_places) + _BYTES_A_SHAPE * len(self._by_shape)

    def of(self, left: int, right: int, most_regions: int = MOST_REGIONS) -> Work[Value]:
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
        lefts, rights = set(), set()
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


def followers(value: Value) -> list[Value]:
    """The value and all that play can lead to, the simplest first."""
    found, seen = [value], {value}
    for game in found:
        for option in (*game.left, *game.right):
            if option not in seen:
                seen.add(option)
                found.append(option)
    return sorted(found, key=lambda game: game.birthday)


def total_of(values: Iterable[Value], most_pairs: int = MOST_PAIRS) -> Work[Value]:
    total = ZERO
    for value in sorted(values, key=lambda value: value.birthday):
        if total is not ZERO and value is not -total:
            ours, theirs = followers(total), followers(value)
            if len(ours) * len(theirs) > most_pairs:
                raise TooLargeError(
                    f"Those Clobber regions are too large to add: that takes more than {most_pairs:,} sums."
                )
            # Sums are remembered, so adding the simplest first cuts one long addition into short ones.
            for one in ours:
                for other in theirs:
                    _ = one + other
                    yield
        total = ZERO if value is -total else total + value
    return total
