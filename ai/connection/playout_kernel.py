"""Quick games to the end. They feed estimates only, so they may bend the rules."""

import numpy as np

from ai.compiled import kernel
from ai.connection.board_kernel import BY_RING, BY_ZONES, connects, find_groups, group_of, join, win_at
from ai.connection.layout import (
    DRAWN,
    EMPTY,
    LOST,
    NEIGHBOURS,
    NEUTRAL,
    OLD_STONES,
    QUEUE,
    SLOT,
    WALL,
    WON,
    Cells,
    Dice,
    Nodes,
    Table,
)

_MULTIPLIER, _INCREMENT = np.uint64(6364136223846793005), np.uint64(1442695040888963407)
_HALF_WORD = np.uint64(32)
# Random play makes far more rings than real play does, so a ring must grow from this many real stones.
_OLD_STONES_FOR_RING = 3


@kernel("i8(u8[::1], i8)", allocates=False, inner=True)
def roll(dice: Dice, sides: int) -> int:
    dice[0] = dice[0] * _MULTIPLIER + _INCREMENT
    return np.int64(dice[0] >> _HALF_WORD) * sides >> 32  # type: ignore[return-value]


@kernel("i8(i2[:, ::1], i1[::1], i8, i8, u8[::1])", allocates=False, inner=True)
def bridge_reply(bridges: Table, cells: Cells, intruded: int, colour: int, dice: Dice) -> int:
    """A cell that keeps a bridge of this colour whole, or -1."""
    reply, found = -1, 0
    for column in range(1, 1 + 3 * bridges[intruded, 0], 3):
        far_end = cells[bridges[intruded, column + 1]]
        if (
            (cells[bridges[intruded, column]] == colour)
            & ((far_end == colour) | (far_end == WALL))
            & (cells[bridges[intruded, column + 2]] == EMPTY)
        ):
            found += 1
            if found == 1 or roll(dice, found) == 0:
                reply = bridges[intruded, column + 2]
    return reply


@kernel("i8(i1[::1], i4[:, ::1])", allocates=False, inner=True)
def _list_free(cells: Cells, scratch: Nodes) -> int:
    free = 0
    for cell in range(len(cells)):
        scratch[QUEUE, free], scratch[SLOT, cell] = cell, free
        free += cells[cell] == EMPTY
    return free


@kernel("i8(i4[:, ::1], i8, i8, u8[::1])", allocates=False, inner=True)
def _take(scratch: Nodes, free: int, wanted: int, dice: Dice) -> int:
    """Strike a cell off the free list: the wanted one, or any if that is -1."""
    slot = scratch[SLOT, wanted] if wanted >= 0 else roll(dice, free)
    cell: int = scratch[QUEUE, slot]
    scratch[QUEUE, slot] = scratch[QUEUE, free - 1]
    scratch[SLOT, scratch[QUEUE, slot]] = slot
    return cell


@kernel(
    "i8(i2[:, ::1], i2[:, ::1], i1[:, ::1], i1[::1], i4[:, ::1], i8, i8, u8[::1])",
    allocates=False,
    inner=True,
)
def fill_board(
    board: Table,
    bridges: Table,
    goals: Cells,
    cells: Cells,
    scratch: Nodes,
    colour: int,
    last: int,
    dice: Dice,
) -> int:
    """The first colour's points once every cell is filled. Nex's neutrals go to either side by chance."""
    for free in range(_list_free(cells, scratch), 0, -1):
        reply = bridge_reply(bridges, cells, last, colour, dice) if last >= 0 else -1
        last = _take(scratch, free, reply, dice)
        cells[last] = colour
        colour = 1 - colour
    for cell in range(len(cells)):
        if cells[cell] == NEUTRAL:
            cells[cell] = roll(dice, 2)
    return WON if connects(board, goals, cells, scratch, 0) else LOST


@kernel("i8(i2[:, ::1], i1[:, ::1], i1[::1], i4[:, ::1], i8, u8[::1])", allocates=False, inner=True)
def race(board: Table, goals: Cells, cells: Cells, scratch: Nodes, colour: int, dice: Dice) -> int:
    """The first colour's points in a game of Havannah, where a threat beside the last stone is blocked."""
    find_groups(board, cells, scratch)
    block = -1
    for free in range(_list_free(cells, scratch), 0, -1):
        cell = _take(scratch, free, block, dice)
        win = win_at(board, goals, cells, scratch, cell, colour, True)
        cells[cell] = colour
        join(board, cells, scratch, cell)
        rooted = scratch[OLD_STONES, group_of(scratch, cell)] >= _OLD_STONES_FOR_RING
        if win == BY_ZONES or (win == BY_RING and rooted):
            return LOST if colour else WON
        block = -1
        if rooted:
            for column in range(NEIGHBOURS, NEIGHBOURS + 6):
                neighbour = board[cell, column]
                if cells[neighbour] == EMPTY and win_at(
                    board, goals, cells, scratch, neighbour, colour, True
                ):
                    if block >= 0:
                        return LOST if colour else WON
                    block = neighbour
        colour = 1 - colour
    return DRAWN
