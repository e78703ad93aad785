"""The hot loop of Domineering's solver, on a stack of its own so that it can stop anywhere.

A position is the free squares of an 8x8 board as one word, row by row. The player to move always lays upright
dominoes, since the board is reflected in its diagonal after each move.
"""

import numpy as np

from ai.native.arrays import Int64s, Int64Table
from ai.native.bits_kernel import count_bits, lowest
from ai.native.compiled import kernel

OPEN, WON, LOST = range(3)
"""Outcomes for the player to move."""
MOST_MOVES = 56
FREE, LISTED, BEGAN, FIRST_CHILD = range(4)
FIRST_SCORE = FIRST_CHILD + MOST_MOVES
FRAME_COLUMNS = FIRST_SCORE + MOST_MOVES
"""A frame has a position, how many children it has left (-1 until they are listed), and then those."""
DEPTH, EXPANDED = range(2)
"""The items of `progress`."""
BUCKET_COLUMNS = 4
"""A bucket has two slots. Each holds a position, and the effort of its proof, negated for a loss."""

_NOT_RIGHTMOST = 0x7F7F7F7F7F7F7F7F
_NOT_TOP = 0x00FFFFFFFFFFFFFF
_MIXER = 0x2545F4914F6CDD1D


@kernel(inner=True)
def _exchange(word: int, mask: int, distance: int) -> int:
    """Exchange the bits of a mask with those that lie so far above them."""
    different = (word ^ word >> distance) & mask
    return word ^ different ^ different << distance


@kernel(inner=True)
def _reflected(free: int) -> int:
    free = _exchange(free, 0x00000000F0F0F0F0, 28)
    free = _exchange(free, 0x0000CCCC0000CCCC, 14)
    return _exchange(free, 0x00AA00AA00AA00AA, 7)


@kernel(inner=True)
def _upright(free: int) -> int:
    """Return the lower square of each upright domino that fits."""
    return free & free >> 8 & _NOT_TOP


@kernel(inner=True)
def _reach_of_flat(free: int) -> int:
    left_squares = free & free >> 1 & _NOT_RIGHTMOST
    return left_squares | left_squares << 1


@kernel(inner=True)
def _packed(free: int) -> int:
    """Return the lower squares of as many upright dominoes as fit together."""
    openings = _upright(free)
    laid = 0
    while openings:
        first = openings & ~(openings << 8)
        laid |= first
        openings &= ~(first | first << 8)
    return laid


@kernel(inner=True)
def _beside(squares: int) -> int:
    return (squares & _NOT_RIGHTMOST) << 1 | squares >> 1 & _NOT_RIGHTMOST


@kernel(inner=True)
def _shelters(free: int, rest: int) -> int:
    """Return the lower left square of each 2x2 block of `rest` with a wall along its left or right."""
    dominoes = _upright(rest)
    walled_left = _upright(free & ~((free & _NOT_RIGHTMOST) << 1))
    walled_right = _upright(free & ~(free >> 1 & _NOT_RIGHTMOST))
    return dominoes & dominoes >> 1 & _NOT_RIGHTMOST & (walled_left | walled_right >> 1)


@kernel(inner=True)
def _outlasts(free: int, moves_first: int, most_flat: int) -> bool:
    """Whether counting proves that the upright player wins. docs/solvers.md has the argument."""
    reach = _reach_of_flat(free)
    safe = _packed(free & ~reach)
    rest = free & ~(safe | safe << 8)
    blocks = exposed = half_exposed = contested = 0
    while _shelters(free, rest):
        block = 0x303 << lowest(_shelters(free, rest))
        blocks += 1
        contested |= block
        rest &= ~(block | _beside(block))
    while _upright(rest):
        domino = 0x101 << lowest(_upright(rest))
        exposed += 1
        half_exposed += domino & reach != domino
        contested |= domino
        rest &= ~(domino | _beside(domino))
    blocks_won = (blocks + moves_first) >> 1
    laid = ((blocks + exposed + moves_first) >> 1) - blocks_won
    least = count_bits(safe) + 2 * blocks_won + laid - moves_first
    if least >= most_flat:
        return True
    spoilt = 4 * blocks_won + 2 * laid - min(laid, half_exposed)
    contested &= reach
    for _ in range(7):
        contested |= _beside(contested) & reach
    # In a row that none of those dominoes touches, an odd square is wasted.
    untouched = 2 * count_bits(_packed(_reflected(reach & ~contested)))
    return least >= (untouched + count_bits(contested) - spoilt) >> 1


@kernel(inner=True)
def _in_corner(free: int) -> int:
    columns = free | free >> 32 & 0xFFFFFFFF
    columns |= columns >> 16
    columns |= columns >> 8
    distance = (lowest(free) & 56) + lowest(columns)
    # The mask clears the copies of the sign bit that the shift brings in.
    return free >> distance & ~(-2 << 63 - distance)


@kernel(inner=True)
def _key(free: int) -> int:
    """Return the least of a position's mirror images, without the squares that nobody can cover."""
    lower = _upright(free)
    free &= lower | lower << 8 | _reach_of_flat(free)
    mirrored = _exchange(_exchange(free, 0x5555555555555555, 1), 0x3333333333333333, 2)
    mirrored = _exchange(mirrored, 0x0F0F0F0F0F0F0F0F, 4)
    key = min(_in_corner(free), _in_corner(mirrored))
    for image in (free, mirrored):
        upended = _exchange(_exchange(image, 0x00FF00FF00FF00FF, 8), 0x0000FFFF0000FFFF, 16)
        key = min(key, _in_corner(_exchange(upended, 0x00000000FFFFFFFF, 32)))
    return key


@kernel(inner=True)
def _bucket(key: int, table: Int64Table) -> int:
    mixed = np.uint64(key ^ key >> 31) * np.uint64(_MIXER)
    return int(mixed >> np.uint64(36)) & len(table) - 1


@kernel(inner=True)
def _stored(free: int, table: Int64Table) -> int:
    key = _key(free)
    bucket = _bucket(key, table)
    for slot in (0, 2):
        if table[bucket, slot] == key:
            return WON if table[bucket, slot + 1] > 0 else LOST
    return OPEN


@kernel(inner=True)
def _store(free: int, effort: int, table: Int64Table) -> None:
    """Keep a proof. The first slot holds the dearest of its bucket, and the second the latest."""
    key = _key(free)
    bucket = _bucket(key, table)
    slot = 0 if abs(effort) >= abs(table[bucket, 1]) else 2
    table[bucket, slot] = key
    table[bucket, slot + 1] = effort


@kernel(inner=True)
def _list_children(frames: Int64Table, depth: int, table: Int64Table) -> bool:
    """List the moves that need a search, and return True at once if one is known to win."""
    free = frames[depth, FREE]
    openings = _upright(free)
    listed = 0
    while openings:
        square = lowest(openings)
        openings ^= 1 << square
        after = free ^ 0x101 << square
        child = _reflected(after)
        mine, theirs = count_bits(_packed(after)), count_bits(_packed(child))
        if _outlasts(after, 0, theirs):
            return True
        if _outlasts(child, 1, mine):
            continue
        known = _stored(child, table)
        if known == LOST:
            return True
        if known == OPEN:
            safe = count_bits(_packed(after & ~_reach_of_flat(after)))
            their_safe = count_bits(_packed(child & ~_reach_of_flat(child)))
            choice = count_bits(_upright(after)) - count_bits(_upright(child))
            frames[depth, FIRST_CHILD + listed] = child
            frames[depth, FIRST_SCORE + listed] = 2 * (mine + safe - theirs - their_safe) + choice
            listed += 1
    frames[depth, LISTED] = listed
    return False


@kernel(inner=True)
def _take_best_child(frames: Int64Table, depth: int) -> int:
    last = frames[depth, LISTED] - 1
    best = 0
    for at in range(1, last + 1):
        if frames[depth, FIRST_SCORE + at] > frames[depth, FIRST_SCORE + best]:
            best = at
    child: int = frames[depth, FIRST_CHILD + best]
    frames[depth, FIRST_CHILD + best] = frames[depth, FIRST_CHILD + last]
    frames[depth, FIRST_SCORE + best] = frames[depth, FIRST_SCORE + last]
    frames[depth, LISTED] = last
    return child


@kernel()
def prove(frames: Int64Table, progress: Int64s, until: int, table: Int64Table) -> int:
    """Search on until the first frame's outcome is known, or `until` positions have been expanded."""
    depth = progress[DEPTH]
    is_won = False
    while is_won or progress[EXPANDED] < until:
        if not is_won and frames[depth, LISTED] < 0:
            frames[depth, BEGAN] = progress[EXPANDED]
            progress[EXPANDED] += 1
            is_won = _list_children(frames, depth, table)
        if not is_won and frames[depth, LISTED] > 0:
            child = _take_best_child(frames, depth)
            # The search of its brothers may have settled it since it was listed.
            known = _stored(child, table)
            is_won = known == LOST
            if known == OPEN:
                depth += 1
                frames[depth, FREE] = child
                frames[depth, LISTED] = -1
            continue
        effort = progress[EXPANDED] - frames[depth, BEGAN]
        if depth == 0:
            return WON if is_won else LOST
        _store(frames[depth, FREE], effort if is_won else -effort, table)
        depth -= 1
        is_won = not is_won
    progress[DEPTH] = depth
    return OPEN
