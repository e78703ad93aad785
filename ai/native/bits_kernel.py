"""Counting and finding the bits of a word. LLVM turns each of these into one instruction."""

import numpy as np

from ai.native.compiled import kernel


@kernel(inner=True)
def count_bits(cells: int) -> int:
    """Return how many bits of a word are set."""
    word = np.uint64(cells)
    word -= word >> np.uint64(1) & np.uint64(0x5555555555555555)
    word = (word & np.uint64(0x3333333333333333)) + (word >> np.uint64(2) & np.uint64(0x3333333333333333))
    word = (word + (word >> np.uint64(4))) & np.uint64(0x0F0F0F0F0F0F0F0F)
    return int(word * np.uint64(0x0101010101010101) >> np.uint64(56))


@kernel(inner=True)
def lowest(cells: int) -> int:
    """Return the index of a word's lowest set bit."""
    # Unsigned, because signed overflow is undefined in compiled code.
    word = np.uint64(cells)
    return count_bits(np.int64(~word & (word - np.uint64(1))))  # type: ignore[arg-type]
