"""The Grundy value of each subset of some counters, found one value at a time.

The subsets of value g are the safe ones once those of every lower value are ruled out, so each
value costs one pass of the subset table's kernel.
"""

from collections.abc import Iterable

import numpy as np

from ai.core.slices import Work
from ai.engines.tactix.subset_kernel import BLOCK_WORDS, settle_block
from ai.engines.tactix.subset_table import SubsetTable


class GrundyTable(SubsetTable):
    """A subset table that is built again and again. Each pass finds the subsets of the next value."""

    def __init__(self, counters: int, takes: Iterable[int]) -> None:
        super().__init__(counters, takes, misere=False)
        # No value exceeds the number of counters. Each row holds one binary digit of every value.
        self._digits = np.zeros((counters.bit_count().bit_length(), len(self._safe)), np.uint64)
        self._valued = np.zeros_like(self._safe)
        self._passes = 0

    @property
    def nbytes(self) -> int:
        return self._safe.nbytes + self._valued.nbytes + self._digits.nbytes

    def build_block(self) -> None:
        block = slice(self._built, self._built + BLOCK_WORDS)
        settle_block(self._safe, self._built, self._valued[block], *self._moves)
        self._valued[block] |= self._safe[block]
        for place, digit in enumerate(self._digits):
            if self._passes >> place & 1:
                digit[block] |= self._safe[block]
        self._built += BLOCK_WORDS
        if self._built >= len(self._safe):
            self._built = 0
            self._passes = self._passes + 1

    def known(self, counters: int) -> int | None:
        """Return a subset's value, or None if no pass has reached it yet."""
        word, bit = divmod(self._pack(counters), 64)
        if not int(self._valued[word]) >> bit & 1:
            return None
        return sum((int(digit) >> bit & 1) << place for place, digit in enumerate(self._digits[:, word]))

    def value(self, counters: int) -> Work[int]:
        while (value := self.known(counters)) is None:
            self.build_block()
            yield
        return value
