"""One bit for each subset of some counters: whether it is safe, in a game whose moves remove fixed sets."""

from bisect import bisect_left
from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray

from ai.core.slices import Work
from ai.engines.tactix.subset_kernel import BLOCK_LEVEL, BLOCK_WORDS, DE_BRUIJN, SLOT_SHIFT, settle_block
from ai.native.arrays import Int64s
from games.bitsets import bits

_WORD_BITS = 64
_WORDS_A_COUNT = 1 << 18


def words_for(counters: int) -> int:
    """The length of a table for this set of counters."""
    return max((1 << counters.bit_count()) // _WORD_BITS, 1)


def _level(take: int) -> int:
    """Return a take's level, as `settle_block` defines it."""
    return next(bits(take // _WORD_BITS | BLOCK_WORDS))


def _disjoint_from(take: int) -> int:
    """Return a word with a bit for each subset of the first six counters that shares none with a take."""
    return sum(1 << subset for subset in range(_WORD_BITS) if not subset & take)


def _settled_by(takes: list[int]) -> list[int]:
    """For each bit of a word, in de Bruijn order: itself, and the subsets one take above it."""
    slots = [0] * _WORD_BITS
    for subset in range(_WORD_BITS):
        slot = (int(DE_BRUIJN) << subset) % (1 << _WORD_BITS) >> int(SLOT_SHIFT)
        slots[slot] = sum(1 << (subset | take) for take in (0, *takes) if not subset & take)
    return slots


class SubsetTable:
    """Which subsets are safe, built from the empty set up, a block at a time. Sets are board masks."""

    def __init__(self, counters: int, takes: Iterable[int], *, misere: bool) -> None:
        self.counters = counters
        self._misere = misere
        self._places = {square: place for place, square in enumerate(bits(counters))}
        self._safe = np.empty(words_for(counters), np.uint64)
        self._built = 0
        packed = [self._pack(take) for take in takes if not take & ~counters]
        across = sorted((take for take in packed if take >= _WORD_BITS), key=_level)
        bit_parts = [take % _WORD_BITS for take in across]
        disjoint = {part: _disjoint_from(part) for part in set(bit_parts)}
        self._moves = (
            np.array([bisect_left(across, level, key=_level) for level in range(BLOCK_LEVEL + 2)], np.int64),
            np.array([take // _WORD_BITS for take in across], np.int64),
            np.array(bit_parts, np.uint64),
            np.array([disjoint[part] for part in bit_parts], np.uint64),
            np.array(_settled_by([take for take in packed if take < _WORD_BITS]), np.uint64),
        )

    @property
    def nbytes(self) -> int:
        return self._safe.nbytes

    def _pack(self, counters: int) -> int:
        """Return a set's index in the table: its mask with the board's other squares left out."""
        return sum(1 << self._places[square] for square in bits(counters))

    def covers(self, counters: int) -> bool:
        return not counters & ~self.counters

    def words_missing(self, counters: int) -> int:
        """How much must still be built before this set and all its subsets are known."""
        return max(self._pack(counters) // _WORD_BITS + 1 - self._built, 0)

    def build_block(self) -> None:
        excluded = np.zeros(min(BLOCK_WORDS, len(self._safe)), np.uint64)
        if self._misere and self._built == 0:
            # Whoever leaves the empty board has lost.
            excluded[0] = 1
        settle_block(self._safe, self._built, excluded, *self._moves)
        self._built += BLOCK_WORDS

    @property
    def subsets_built(self) -> int:
        return min(self._built * _WORD_BITS, 1 << len(self._places))

    def count_safe(self) -> Work[int]:
        """How many of the subsets built so far are safe."""
        if self.subsets_built < _WORD_BITS:
            return (int(self._safe[0]) % (1 << self.subsets_built)).bit_count()
        built = self._safe[: self._built]
        total = 0
        for first in range(0, len(built), _WORDS_A_COUNT):
            total += int(np.bitwise_count(built[first : first + _WORDS_A_COUNT]).sum())
            yield
        return total

    def is_safe(self, counters: int) -> bool:
        word, bit = divmod(self._pack(counters), _WORD_BITS)
        if word >= self._built:
            raise LookupError("The table has not been built that far.")
        return bool(int(self._safe[word]) >> bit & 1)

    def are_safe(self, subsets: Int64s) -> NDArray[np.bool_]:
        """Look many sets up at once. The table must be finished, and be that of a whole board."""
        words = self._safe.view(np.int64)[subsets >> 6]
        safe: NDArray[np.bool_] = (words >> (subsets & 63) & 1) == 1
        return safe
