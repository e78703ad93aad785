"""The hot loop of the subset table.

The first six counters choose a bit within a word, and the others choose the word. A move therefore
carries 64 subsets at once from an earlier word to a later one, by a mask and a shift.
"""

import numpy as np

from ai.native.arrays import Int64s, UInt64s
from ai.native.compiled import kernel

BLOCK_LEVEL = 10
BLOCK_WORDS = 1 << BLOCK_LEVEL
"""Words are settled in blocks that fit the processor's first cache, however large the table."""

# Multiplying by a de Bruijn sequence gives each of the 64 single bits its own top six bits.
DE_BRUIJN = np.uint64(0x03F79D71B4CB0A89)
SLOT_SHIFT = np.uint64(58)


@kernel(allocates=True)
def settle_block(
    safe: UInt64s,
    first: int,
    excluded: UInt64s,
    level_starts: Int64s,
    word_parts: Int64s,
    bit_parts: UInt64s,
    disjoint: UInt64s,
    settled_by: UInt64s,
) -> None:
    """Fill in the block of words that starts at `first`, given all the words before it.

    `excluded` is as long as the block, and marks the subsets that are unsafe whatever their moves.
    Moves are sorted by level: the number of trailing zeros in their word part, up to BLOCK_LEVEL. A
    move of level k applies alike to 2**k words in a row, so the inner loop runs on whole vectors.
    """
    unsafe = excluded.copy()
    for offset in range(len(unsafe)):
        word = first + offset
        level = 0
        while level < BLOCK_LEVEL and not offset >> level & 1:
            level += 1
        for move in range(level_starts[level], level_starts[level + 1]):
            part = word_parts[move]
            if word & part == part:
                # Unsigned indices spare the check for negative ones, which would stop vectorising.
                source = np.uint64(word ^ part)
                target = np.uint64(offset)
                mask = disjoint[move]
                shift = bit_parts[move]
                for step in range(1 << level):
                    unsafe[target + np.uint64(step)] |= (safe[source + np.uint64(step)] & mask) << shift
        # Within the word, the lowest subset still open is safe, and settles those one move above it.
        still_open = ~unsafe[offset]
        found = np.uint64(0)
        while still_open:
            lowest = still_open & (~still_open + np.uint64(1))
            found |= lowest
            still_open &= ~settled_by[lowest * DE_BRUIJN >> SLOT_SHIFT]
        safe[word] = found
