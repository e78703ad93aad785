"""Sets of places in compiled code. Places are numbered as `ai.engines.clobber.layout` says."""

from ai.engines.clobber.layout import WORD, WORD_BITS, Bits
from ai.native.bits_kernel import count_bits
from ai.native.compiled import kernel
from ai.native.rng_kernel import mixed


@kernel(inner=True)
def scramble(number: int) -> int:
    """Return a hash of a number, as one non-negative word."""
    return (mixed(number) >> (64 - WORD_BITS)) & WORD


@kernel(inner=True)
def count(places: Bits) -> int:
    return count_bits(places[0]) + count_bits(places[1])


@kernel(inner=True)
def both(one: Bits, other: Bits) -> Bits:
    return one[0] & other[0], one[1] & other[1]


@kernel(inner=True)
def either(one: Bits, other: Bits) -> Bits:
    return one[0] | other[0], one[1] | other[1]


@kernel(inner=True)
def without(one: Bits, other: Bits) -> Bits:
    return one[0] & ~other[0], one[1] & ~other[1]


@kernel(inner=True)
def some(places: Bits) -> bool:
    """Whether the set has any place in it."""
    return (places[0] | places[1]) != 0


@kernel(inner=True)
def raised(places: Bits, step: int) -> Bits:
    """Shift a set up by `step` places."""
    low, high = places
    kept = WORD >> step
    return (low & kept) << step, (high & kept) << step | low >> (WORD_BITS - step)


@kernel(inner=True)
def lowered(places: Bits, step: int) -> Bits:
    """Shift a set down by `step` places."""
    low, high = places
    carried = high & ((1 << step) - 1)
    return low >> step | carried << (WORD_BITS - step), high >> step


@kernel(inner=True)
def beside(places: Bits, stride: int) -> Bits:
    """Return the places next to any of these, along a row or across the rows."""
    along = either(raised(places, 1), lowered(places, 1))
    return either(along, either(raised(places, stride), lowered(places, stride)))


@kernel(inner=True)
def lowest(places: Bits) -> Bits:
    """Return the set of just the lowest place."""
    low, high = places
    return low & -low, 0 if low else high & -high


@kernel(inner=True)
def index_of(single: Bits) -> int:
    """Return the number of the one place in a set."""
    return count_bits(single[0] - 1) if single[0] else WORD_BITS + count_bits(single[1] - 1)


@kernel(inner=True)
def clashes(own: Bits, other: Bits, step: int) -> Bits:
    """The lower place of each pair of enemies this far apart. A pair is one move for either side."""
    return either(both(own, lowered(other, step)), both(other, lowered(own, step)))


@kernel(inner=True)
def captured(own: Bits, other: Bits, lower: Bits, step: int) -> tuple[Bits, Bits]:
    """The armies after `own` has captured within a pair. The player who is then to move comes first."""
    pair = either(lower, raised(lower, step))
    return without(other, pair), (own[0] ^ pair[0], own[1] ^ pair[1])
