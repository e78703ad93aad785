"""Havannah: its wins, and random games that stop at the first one.

A cell's six neighbours are listed in a circle, and `scratch[FRIENDS + colour, cell]` has a bit for each.
"""

import numpy as np

from ai.compiled import kernel
from ai.connection.board_kernel import find_groups, group_of, merge
from ai.connection.dice_kernel import roll
from ai.connection.layout import (
    DRAWN,
    EMPTY,
    FREE,
    FRIENDS,
    GROUP_ZONES,
    LOST,
    NEIGHBOURS,
    OLD_STONES,
    WON,
    ZONES,
    Cells,
    Dice,
    Nodes,
    Table,
)

NO_WIN, BY_ZONES, BY_RING = range(3)
_ALL_SIX = 0b111111
_LOWEST_BIT = np.array([max(0, (mask & -mask).bit_length() - 1) for mask in range(_ALL_SIX + 1)], np.uint8)
# Random play makes far more rings than real play does, so a ring must grow from this many real stones.
_OLD_STONES_FOR_RING = 3


@kernel("void(u2[:, ::1], i4[:, ::1], i8, i8)", allocates=False, inner=True)
def _tell_neighbours(board: Table, scratch: Nodes, cell: int, colour: int) -> None:
    for turn in range(6):
        scratch[FRIENDS + (colour & 1), board[cell, NEIGHBOURS + turn]] |= 1 << (turn + 3) % 6


@kernel("void(u2[:, ::1], i1[::1], i4[:, ::1])", allocates=False, inner=True)
def find_friends(board: Table, cells: Cells, scratch: Nodes) -> None:
    for place in range(len(cells)):
        scratch[FRIENDS, place] = scratch[FRIENDS + 1, place] = 0
    for place in range(len(cells)):
        if cells[place] < EMPTY:
            _tell_neighbours(board, scratch, place, cells[place])


@kernel("i8(i8)", allocates=False, inner=True)
def _arc_starts(friends: int) -> int:
    """One neighbour from each unbroken run of friends."""
    return friends & ~(friends << 1 | friends >> 5) | (friends == _ALL_SIX)


@kernel("i8(u2[:, ::1], i1[:, ::1], i4[:, ::1], i8, i8)", allocates=False, inner=True)
def win_at(board: Table, goals: Cells, scratch: Nodes, cell: int, colour: int) -> int:
    """How a stone on this free cell would win."""
    friends = scratch[FRIENDS + colour, cell]
    zones, looped = np.int64(board[cell, ZONES]), False
    starts, first_arc, second_arc = _arc_starts(friends), -1, -1
    while starts:
        group = group_of(scratch, board[cell, NEIGHBOURS + _LOWEST_BIT[starts]])
        zones |= scratch[GROUP_ZONES, group]
        # Two separate arcs of one group close a loop round one of the gaps between them.
        looped |= (group == first_arc) | (group == second_arc)
        starts, first_arc, second_arc = starts & starts - 1, group, first_arc
    if goals[colour, zones]:
        return BY_ZONES
    # A loop with no gap in it surrounds a stone of its own colour, which lacks only this neighbour.
    inner = friends & (friends << 1 | friends >> 5) & (friends >> 1 | friends << 5)
    while inner:
        turn = np.int64(_LOWEST_BIT[inner])
        looped |= scratch[FRIENDS + colour, board[cell, NEIGHBOURS + turn]] | 1 << (turn + 3) % 6 == _ALL_SIX
        inner &= inner - 1
    return BY_RING if looped else NO_WIN


@kernel("i8(u2[:, ::1], i1[:, ::1], i1[::1], i4[:, ::1], i8, u8[::1])", allocates=False, inner=True)
def race(board: Table, goals: Cells, cells: Cells, scratch: Nodes, colour: int, dice: Dice) -> int:
    """The first colour's result in a random game, where a threat beside the last stone is blocked."""
    find_groups(board, cells, scratch)
    find_friends(board, cells, scratch)
    count = 0
    for cell in range(len(cells)):
        scratch[FREE, count] = cell
        count += cells[cell] == EMPTY
    cell = -1
    while True:
        # A block leaves its cell on the list, so a drawn cell may be taken.
        while cell < 0 or cells[cell] != EMPTY:
            if not count:
                return DRAWN
            slot = roll(dice, count)
            count -= 1
            cell, scratch[FREE, slot] = scratch[FREE, slot], scratch[FREE, count]
        win = win_at(board, goals, scratch, cell, colour)
        cells[cell] = colour
        _tell_neighbours(board, scratch, cell, colour)
        group, starts = cell, _arc_starts(scratch[FRIENDS + colour, cell])
        while starts:
            group = merge(scratch, group, board[cell, NEIGHBOURS + _LOWEST_BIT[starts]])
            starts &= starts - 1
        rooted = scratch[OLD_STONES, group] >= _OLD_STONES_FOR_RING
        if win == BY_ZONES or (win == BY_RING and rooted):
            return LOST if colour else WON
        block = -1
        gaps = _ALL_SIX ^ (scratch[FRIENDS, cell] | scratch[FRIENDS + 1, cell]) if rooted else 0
        while gaps:
            neighbour = board[cell, NEIGHBOURS + _LOWEST_BIT[gaps]]
            gaps &= gaps - 1
            if cells[neighbour] == EMPTY and win_at(board, goals, scratch, neighbour, colour):
                if block >= 0:
                    return LOST if colour else WON
                block = neighbour
        cell, colour = block, 1 - colour
