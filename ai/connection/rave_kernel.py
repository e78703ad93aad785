"""What is guessed of a move before it has been tried: priors, and the games in which its cell was played."""

import numpy as np

from ai.compiled import kernel
from ai.connection.layout import (
    ACTION,
    BIAS,
    BLOCK_SIZE,
    BRIDGE_BIAS,
    CELL_BITS,
    CELL_MASK,
    CHILDREN,
    DEGREE,
    EMPTY,
    FAVOUR,
    FAVOURITE,
    GIVING_UP,
    LANES_HELD,
    LANES_WON,
    NEAR_BIAS,
    NEIGHBOURS,
    NEW_PARENT,
    POINTS,
    RAVE_POINTS,
    RAVE_VISITS,
    REPLY_BIAS,
    VISITS,
    WALL,
    Cells,
    Nodes,
    Numbers,
    Table,
    Weights,
)


@kernel("i8(i8)", allocates=False, inner=True)
def _count(word: int) -> int:
    """The set bits, in the form that the compiler turns into one instruction."""
    bits = np.uint64(word)
    bits -= bits >> np.uint64(1) & np.uint64(0x5555555555555555)
    bits = (bits & np.uint64(0x3333333333333333)) + (bits >> np.uint64(2) & np.uint64(0x3333333333333333))
    bits = bits + (bits >> np.uint64(4)) & np.uint64(0x0F0F0F0F0F0F0F0F)
    return np.int64(bits * np.uint64(0x0101010101010101) >> np.uint64(56))  # type: ignore[return-value]


@kernel("i8(i8[:, ::1], i8, i8, i4[:, ::1])", allocates=False, inner=True)
def count_lanes(lanes: Numbers, size: int, won: int, scratch: Nodes) -> int:
    """Count the games that each colour played and won with each cell. Returns the first colour's wins."""
    for colour in range(2):
        for cell in range(size):
            scratch[LANES_HELD + colour, cell] = _count(lanes[colour, cell])
            scratch[LANES_WON + colour, cell] = _count(lanes[colour, cell] & (won ^ -colour))
    return _count(won)


@kernel("void(i4[:, ::1], i8, i4[:, ::1], i8, i8)", allocates=False, inner=True)
def share_result(nodes: Nodes, header: int, scratch: Nodes, colour: int, weight: int) -> None:
    """RAVE: credit every child with the games in which its cell ended as that child would have left it."""
    colour &= 1
    for step in range(nodes[header, BLOCK_SIZE]):
        child = np.uint64(header + 1 + step)
        cell = nodes[child, ACTION] & CELL_MASK
        if GIVING_UP >> (nodes[child, ACTION] >> CELL_BITS) & 1:
            # Giving a cell up is judged by how the game goes when the opponent gets it.
            held = scratch[LANES_HELD + 1 - colour, cell]
            won = held - scratch[LANES_WON + 1 - colour, cell]
        else:
            held, won = scratch[LANES_HELD + colour, cell], scratch[LANES_WON + colour, cell]
        nodes[child, RAVE_VISITS] += held * weight
        nodes[child, RAVE_POINTS] += won * weight


@kernel("void(u2[:, ::1], u2[:, ::1], f8[::1], i1[::1], i4[:, ::1], i8, i8)", allocates=False, inner=True)
def find_biases(
    board: Table, circuits: Table, tuning: Weights, cells: Cells, scratch: Nodes, colour: int, last: int
) -> None:
    """Note in FAVOUR how much each cell is liked at first sight, after a stone on `last`."""
    size, width = circuits.shape
    for place in range(len(cells)):
        scratch[FAVOUR, place] = 0
    for cell in range(size):
        if cells[cell] < EMPTY:
            for column in range(board[cell, DEGREE]):
                scratch[FAVOUR, board[cell, NEIGHBOURS + column]] = tuning[NEAR_BIAS]
    if last < 0:
        return
    for column in range(board[last, DEGREE]):
        scratch[FAVOUR, board[last, NEIGHBOURS + column]] += tuning[REPLY_BIAS]
    anchors = 1 << colour | 1 << WALL
    for step in range(width - 2):
        if anchors >> cells[circuits[last, step]] & anchors >> cells[circuits[last, step + 2]] & 1:
            scratch[FAVOUR, circuits[last, step + 1]] += tuning[BRIDGE_BIAS]


@kernel("void(i4[:, ::1], i8, i8, i4[:, ::1], i8)", allocates=False, inner=True)
def start_block(nodes: Nodes, header: int, end: int, scratch: Nodes, prior_lanes: int) -> None:
    nodes[header, BLOCK_SIZE] = end - header - 1
    nodes[header, NEW_PARENT] = nodes[header, FAVOURITE] = -1
    for child in range(header + 1, end):
        nodes[child, CHILDREN] = nodes[child, VISITS] = nodes[child, POINTS] = 0
        nodes[child, RAVE_VISITS], nodes[child, RAVE_POINTS] = prior_lanes, prior_lanes >> 1
        favour = scratch[FAVOUR, nodes[child, ACTION] & CELL_MASK]
        nodes[child, BIAS] = -favour if GIVING_UP >> (nodes[child, ACTION] >> CELL_BITS) & 1 else favour
