"""The Grundy sequence of a subtraction or octal game, and the proof of its period."""

from collections.abc import Iterator, Mapping
from functools import reduce
from itertools import count
from operator import xor
from typing import NamedTuple

from ai.core.slices import Work
from games.heaps.kayles import Kayles
from games.heaps.subtraction import Subtraction

_WHOLE = 1
_FROM_AN_END = 2
_FROM_INSIDE = 4
_FIRST_LOOK = 256


class Period(NamedTuple):
    """From the heap `start` on, the values repeat every `length`."""

    length: int
    start: int


def digits_of(game: Subtraction | Kayles) -> Mapping[int, int]:
    """Return the octal digit for each size of take. In a subtraction game, each take's digit is 3."""
    return game.digits if isinstance(game, Kayles) else dict.fromkeys(game.takes, _WHOLE | _FROM_AN_END)


def options(digits: Mapping[int, int], heap: int) -> Iterator[tuple[int, ...]]:
    """The heaps that each move leaves. An emptied heap counts as one of 0."""
    for take, digit in digits.items():
        left = heap - take
        if left >= 0 and digit & (_FROM_AN_END if left else _WHOLE):
            yield (left,)
        if digit & _FROM_INSIDE:
            yield from ((smaller, left - smaller) for smaller in range(1, left // 2 + 1))


def mex(values: set[int]) -> int:
    """Return the least whole number that is not among the values."""
    return next(value for value in count() if value not in values)


class GrundySequence:
    """The Grundy value of each single heap, as far as `extend` has been asked to go."""

    def __init__(self, digits: Mapping[int, int]) -> None:
        """`digits` has the octal digit for each size of take, in rising order."""
        self.digits = digits
        self.values = [0]
        self.period: Period | None = None
        self._splits: list[set[int]] = [set()]
        """For each number of pins, the values of the ways to part them into two rows."""

    @property
    def nbytes(self) -> int:
        return 100 * len(self.values)

    def of(self, heaps: tuple[int, ...]) -> int:
        """Return the Grundy value of some heaps together."""
        return reduce(xor, map(self.values.__getitem__, heaps), 0)

    def extend(self, up_to: int) -> Work[None]:
        """Make sure of the values up to this heap. Once a period is proved, they are only copied."""
        while self.period is None and len(self.values) <= up_to:
            yield from self._work_out(min(max(2 * len(self.values), _FIRST_LOOK), up_to))
            self.period = self._proved_period()
        while self.period and len(self.values) <= up_to:
            self.values.append(self.values[-self.period.length])

    def _work_out(self, up_to: int) -> Work[None]:
        values = self.values
        inside = [take for take, digit in self.digits.items() if digit & _FROM_INSIDE]
        plain = {take: digit & ~_FROM_INSIDE for take, digit in self.digits.items()}
        if inside:
            import numpy as np

            table = np.resize(np.array(values, np.intp), up_to + 1)
        while (heap := len(values)) <= up_to:
            reached = {values[left] for (left,) in options(plain, heap)}
            if inside:
                half = heap // 2
                sums = table[1 : half + 1] ^ table[heap - 1 : heap - half - 1 : -1]
                self._splits = [
                    *self._splits[-1 - inside[-1] :],
                    set(np.flatnonzero(np.bincount(sums)).tolist()),
                ]
                reached.update(*(self._splits[-1 - take] for take in inside if take < heap))
                table[heap] = mex(reached)
            values.append(mex(reached))
            yield

    def _proved_period(self) -> Period | None:
        """Return the period, if the values so far prove one.

        In a subtraction game, a repeat as long as the largest take is proof. Octal games need the longer one
        of Guy and Smith's theorem.
        """
        backwards = self.values[::-1]
        largest = max(self.digits)
        subtracts = set(self.digits.values()) == {_WHOLE | _FROM_AN_END}
        for length, matches in enumerate(_matches_with_itself(backwards), 1):
            start = len(backwards) - length - matches
            needed = largest if subtracts else 2 * max(start, 1) - start + length + largest
            if matches >= needed:
                return Period(length, start)
        return None


def _matches_with_itself(values: list[int]) -> list[int]:
    """For each shift from 1, how far the list agrees with its own start (the Z algorithm)."""
    matches = [0] * len(values)
    left = 0
    right = 0
    for shift in range(1, len(values)):
        length = min(right - shift, matches[shift - left]) if shift < right else 0
        while shift + length < len(values) and values[length] == values[shift + length]:
            length += 1
        matches[shift] = length
        if shift + length > right:
            left = shift
            right = shift + length
    return matches[1:]
