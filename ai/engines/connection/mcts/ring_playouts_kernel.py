"""Havannah: its wins, and random games that stop at the first one.

A cell's six neighbours are listed in a circle, and `scratch.friends[colour, cell]` has a bit for each.
"""

import numpy as np

from ai.engines.connection.mcts.board_kernel import find_groups, group_of, merge
from ai.engines.connection.mcts.layout import DRAWN, EMPTY, LOST, NEIGHBOURS, WON, ZONES, Scratch
from ai.native.arrays import Int8s, Int8Table, UInt16Table, UInt64s
from ai.native.compiled import kernel
from ai.native.rng_kernel import roll

NO_WIN, BY_ZONES, BY_RING = range(3)
_ALL_SIX = 0b111111
_LOWEST_BIT = np.array([max(0, (mask & -mask).bit_length() - 1) for mask in range(_ALL_SIX + 1)], np.uint8)
# Random play makes far more rings than real play does, so a ring must grow from this many real stones.
_OLD_STONES_FOR_RING = 3


@kernel(inner=True)
def _tell_neighbours(board: UInt16Table, scratch: Scratch, cell: int, colour: int) -> None:
    """Add a new stone to the `friends` of the six cells round it."""
    for turn in range(6):
        scratch.friends[colour & 1, board[cell, NEIGHBOURS + turn]] |= 1 << (turn + 3) % 6


@kernel(inner=True)
def find_friends(board: UInt16Table, cells: Int8s, scratch: Scratch) -> None:
    """Fill in `scratch.friends` for a position."""
    for place in range(len(cells)):
        scratch.friends[0, place] = scratch.friends[1, place] = 0
    for place in range(len(cells)):
        if cells[place] < EMPTY:
            _tell_neighbours(board, scratch, place, cells[place])


@kernel(inner=True)
def _arc_starts(friends: int) -> int:
    """One neighbour from each unbroken run of friends."""
    if friends == _ALL_SIX:
        return 1
    return friends & ~(friends << 1 | friends >> 5)


@kernel(inner=True)
def win_at(board: UInt16Table, goals: Int8Table, scratch: Scratch, cell: int, colour: int) -> int:
    """Return how a stone on this free cell would win: BY_ZONES, BY_RING or NO_WIN."""
    friends = scratch.friends[colour, cell]
    zones = np.int64(board[cell, ZONES])
    looped = False
    starts = _arc_starts(friends)
    first_arc = -1
    second_arc = -1
    while starts:
        group = group_of(scratch, board[cell, NEIGHBOURS + _LOWEST_BIT[starts]])
        zones |= scratch.group_zones[group]
        # Two separate arcs of one group close a loop round one of the gaps between them.
        looped |= (group == first_arc) | (group == second_arc)
        second_arc = first_arc
        first_arc = group
        starts &= starts - 1
    if goals[colour, zones]:
        return BY_ZONES
    # A loop with no gap in it surrounds a stone of its own colour, which lacks only this neighbour.
    inner = friends & (friends << 1 | friends >> 5) & (friends >> 1 | friends << 5)
    while inner:
        turn = np.int64(_LOWEST_BIT[inner])
        its_friends = scratch.friends[colour, board[cell, NEIGHBOURS + turn]]
        looped |= (its_friends | 1 << (turn + 3) % 6) == _ALL_SIX
        inner &= inner - 1
    return BY_RING if looped else NO_WIN


@kernel(inner=True)
def ring_playout(
    board: UInt16Table, goals: Int8Table, cells: Int8s, scratch: Scratch, colour: int, rng: UInt64s
) -> int:
    """The first colour's result in a random game, where a threat beside the last stone is blocked."""
    find_groups(board, cells, scratch)
    find_friends(board, cells, scratch)
    count = 0
    for cell in range(len(cells)):
        # Branch-free for speed: each cell is written, and the next one overwrites it unless it was empty.
        scratch.free[count] = cell
        count += cells[cell] == EMPTY
    cell = -1
    while True:
        # A block leaves its cell on the list, so a drawn cell may be taken.
        while cell < 0 or cells[cell] != EMPTY:
            if not count:
                return DRAWN
            slot = roll(rng, count)
            count -= 1
            cell = scratch.free[slot]
            scratch.free[slot] = scratch.free[count]
        win = win_at(board, goals, scratch, cell, colour)
        cells[cell] = colour
        _tell_neighbours(board, scratch, cell, colour)
        group = cell
        starts = _arc_starts(scratch.friends[colour, cell])
        while starts:
            group = merge(scratch, group, board[cell, NEIGHBOURS + _LOWEST_BIT[starts]])
            starts &= starts - 1
        rooted = scratch.old_stones[group] >= _OLD_STONES_FOR_RING
        if win == BY_ZONES or (win == BY_RING and rooted):
            return LOST if colour else WON
        block = -1
        gaps = _ALL_SIX ^ (scratch.friends[0, cell] | scratch.friends[1, cell]) if rooted else 0
        while gaps:
            neighbour = board[cell, NEIGHBOURS + _LOWEST_BIT[gaps]]
            gaps &= gaps - 1
            if cells[neighbour] == EMPTY and win_at(board, goals, scratch, neighbour, colour):
                if block >= 0:
                    return LOST if colour else WON
                block = neighbour
        cell = block
        colour = 1 - colour
