"""The values that the solver has met, numbered for compiled code, and the answers to its questions."""

import numpy as np

from ai.core.slices import Work
from ai.engines.clobber.layout import joined
from ai.engines.clobber.regions import RegionValues
from ai.engines.clobber.sum_kernel import (
    ASKS_REGION,
    FIRST_OPTION,
    KEY,
    NEGATIVE,
    NO_VALUE,
    OPTIONS,
    OTHER,
    OWN,
    WINS_FIRST,
    WINS_SECOND,
)
from ai.native.arrays import Int64s
from ai.theory import ZERO, Value
from ai.theory.valuer import followers

MOST_OPTIONS = 8
_MOST_VALUES = 2048
_REGION_SLOTS = 1 << 16
"""Nearly four times as many as there are small regions, so the table never fills."""
_MERGED_BIRTHDAY = 2
"""Only a value this simple is merged with others: most other sums are harder than their terms."""


class Catalogue:
    """Lists values in the arrays that `sum_kernel.py` reads, as its questions come."""

    def __init__(self, region_values: RegionValues) -> None:
        self._region_values = region_values
        self._listed: list[Value] = []
        self._numbers: dict[Value, int] = {}
        self.regions = np.zeros((_REGION_SLOTS, 3), np.int64)
        self.values = np.zeros((_MOST_VALUES, FIRST_OPTION + MOST_OPTIONS), np.int16)
        self.sums = np.zeros((_MOST_VALUES, _MOST_VALUES), np.int16)
        self._answer_for(ZERO)

    def answer(self, kind: int, question: Int64s) -> Work[None]:
        """Work out a small region's value or a sum of two values, and write it where the kernel looks."""
        asked = question.tolist()
        if kind == ASKS_REGION:
            armies = joined(*asked[OWN : OWN + 2]), joined(*asked[OTHER : OTHER + 2])
            value = yield from self._region_values.of_armies(*armies)
            self.regions[asked[KEY], 2] = self._answer_for(value)
        else:
            one, other = asked[:2]
            self.sums[one, other] = self.sums[other, one] = self._merged(
                self._listed[one], self._listed[other]
            )

    def _merged(self, one: Value, other: Value) -> int:
        """Return the answer for the sum of two values, or NO_VALUE if they are better kept apart."""
        if min(one.birthday, other.birthday) > _MERGED_BIRTHDAY:
            return NO_VALUE
        total = one + other
        simple = _breadth(total) <= _breadth(one) + _breadth(other)
        return self._answer_for(total) if simple else NO_VALUE

    def _answer_for(self, value: Value) -> int:
        """Return a value's number plus one, after listing it if it is new; or NO_VALUE if it does not fit."""
        if value not in self._numbers:
            needed = (game for follower in followers(value) for game in (follower, -follower))
            new = [game for game in dict.fromkeys(needed) if game not in self._numbers]
            if len(self._listed) + len(new) > _MOST_VALUES or any(
                len(game.left) > MOST_OPTIONS for game in new
            ):
                return NO_VALUE
            self._numbers |= {game: number for number, game in enumerate(new, len(self._listed))}
            self._listed += new
            for game in new:
                self._describe(game)
        return self._numbers[value] + 1

    def _describe(self, value: Value) -> None:
        row = self.values[self._numbers[value]]
        options = [self._numbers[option] for option in value.left]
        row[NEGATIVE] = self._numbers[-value]
        row[WINS_FIRST] = value.outcome in ("L", "N")
        row[WINS_SECOND] = value.outcome in ("L", "P")
        row[OPTIONS] = len(options)
        row[FIRST_OPTION : FIRST_OPTION + len(options)] = options


def _breadth(value: Value) -> int:
    return len(value.left) + len(value.right)
