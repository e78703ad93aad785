"""Sets of places in compiled code. Places are numbered as `ai.clobber.layout` says."""

import numpy as np

from ai.clobber.layout import WORD, WORD_BITS, Bits
from ai.compiled import kernel

BITS = "UniTuple(i8, 2)"


@kernel("i8(i8)", allocates=False, inner=True)
def ones(word: int) -> int:
    word -= word >> 1 & 0x5555555555555555
    word = (word & 0x3333333333333333) + (word >> 2 & 0x3333333333333333)
    word = word + (word >> 4) & 0x0F0F0F0F0F0F0F0F
    return int(np.int64(np.uint64(word) * np.uint64(0x0101010101010101) >> np.uint64(56)))


@kernel("i8(i8)", allocates=False, inner=True)
def scramble(number: int) -> int:
    """A word that looks random: the top of SplitMix64's output."""
    mixed = np.uint64(number) * np.uint64(0x9E3779B97F4A7C15)
    mixed = (mixed ^ mixed >> np.uint64(30)) * np.uint64(0xBF58476D1CE4E5B9)
    mixed = (mixed ^ mixed >> np.uint64(27)) * np.uint64(0x94D049BB133111EB)
    return int(np.int64((mixed ^ mixed >> np.uint64(31)) >> np.uint64(64 - WORD_BITS)))


@kernel(f"i8({BITS})", allocates=False, inner=True)
def count(places: Bits) -> int:
    return ones(places[0]) + ones(places[1])


@kernel(f"{BITS}({BITS}, {BITS})", allocates=False, inner=True)
def both(one: Bits, other: Bits) -> Bits:
    return one[0] & other[0], one[1] & other[1]


@kernel(f"{BITS}({BITS}, {BITS})", allocates=False, inner=True)
def either(one: Bits, other: Bits) -> Bits:
    return one[0] | other[0], one[1] | other[1]


@kernel(f"{BITS}({BITS}, {BITS})", allocates=False, inner=True)
def without(one: Bits, other: Bits) -> Bits:
    return one[0] & ~other[0], one[1] & ~other[1]


@kernel(f"b1({BITS})", allocates=False, inner=True)
def some(places: Bits) -> bool:
    return places[0] | places[1] != 0


@kernel(f"{BITS}({BITS}, i8)", allocates=False, inner=True)
def raised(places: Bits, step: int) -> Bits:
    low, high = places
    kept = WORD >> step
    return (low & kept) << step, (high & kept) << step | low >> WORD_BITS - step


@kernel(f"{BITS}({BITS}, i8)", allocates=False, inner=True)
def lowered(places: Bits, step: int) -> Bits:
    low, high = places
    return low >> step | (high & (1 << step) - 1) << WORD_BITS - step, high >> step


@kernel(f"{BITS}({BITS}, i8)", allocates=False, inner=True)
def beside(places: Bits, stride: int) -> Bits:
    along = either(raised(places, 1), lowered(places, 1))
    return either(along, either(raised(places, stride), lowered(places, stride)))


@kernel(f"{BITS}({BITS})", allocates=False, inner=True)
def lowest(places: Bits) -> Bits:
    low, high = places
    return low & -low, 0 if low else high & -high


@kernel(f"i8({BITS})", allocates=False, inner=True)
def index_of(single: Bits) -> int:
    return ones(single[0] - 1) if single[0] else WORD_BITS + ones(single[1] - 1)


@kernel(f"{BITS}({BITS}, {BITS}, i8)", allocates=False, inner=True)
def clashes(own: Bits, other: Bits, step: int) -> Bits:
    """The lower place of each pair of enemies this far apart. A pair is one move for either side."""
    return either(both(own, lowered(other, step)), both(other, lowered(own, step)))


@kernel(f"UniTuple({BITS}, 2)({BITS}, {BITS}, {BITS}, i8)", allocates=False, inner=True)
def captured(own: Bits, other: Bits, lower: Bits, step: int) -> tuple[Bits, Bits]:
    """The armies after `own` has captured within a pair. The player who is then to move comes first."""
    pair = either(lower, raised(lower, step))
    return without(other, pair), (own[0] ^ pair[0], own[1] ^ pair[1])
