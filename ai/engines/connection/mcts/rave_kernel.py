"""What is guessed of a move before it has been tried: priors, and the games in which its cell was played."""

import numpy as np

from ai.engines.connection.mcts.layout import (
    ACTION,
    BIAS,
    BLOCK_SIZE,
    CELL_BITS,
    CELL_MASK,
    CHILDREN,
    DEGREE,
    EMPTY,
    FAVOURITE,
    GIVING_UP,
    NEIGHBOURS,
    NEW_PARENT,
    POINTS,
    RAVE_POINTS,
    RAVE_VISITS,
    VISITS,
    WALL,
    Scratch,
)
from ai.engines.connection.mcts.tuning import Tuning
from ai.native.arrays import Int8s, Int32Table, Int64Table, UInt16Table
from ai.native.bits_kernel import count_bits
from ai.native.compiled import kernel


@kernel(inner=True)
def count_lanes(lanes: Int64Table, size: int, won: int, scratch: Scratch) -> int:
    """Count the games that each colour played and won with each cell. Returns the first colour's wins."""
    for colour in range(2):
        won_by_colour = won if colour == 0 else ~won
        for cell in range(size):
            scratch.lanes_held[colour, cell] = count_bits(lanes[colour, cell])
            scratch.lanes_won[colour, cell] = count_bits(lanes[colour, cell] & won_by_colour)
    return count_bits(won)


@kernel(inner=True)
def share_result(nodes: Int32Table, header: int, scratch: Scratch, colour: int, weight: int) -> None:
    """RAVE: credit every child with the games in which its cell ended as that child would have left it."""
    # This changes nothing, but tells the compiler that the index needs no test for being negative.
    colour &= 1
    for step in range(nodes[header, BLOCK_SIZE]):
        child = np.uint64(header + 1 + step)
        cell = nodes[child, ACTION] & CELL_MASK
        if GIVING_UP >> (nodes[child, ACTION] >> CELL_BITS) & 1:
            # Giving a cell up is judged by how the game goes when the opponent gets it.
            held = scratch.lanes_held[1 - colour, cell]
            won = held - scratch.lanes_won[1 - colour, cell]
        else:
            held = scratch.lanes_held[colour, cell]
            won = scratch.lanes_won[colour, cell]
        nodes[child, RAVE_VISITS] += held * weight
        nodes[child, RAVE_POINTS] += won * weight


@kernel(inner=True)
def find_biases(
    board: UInt16Table,
    circuits: UInt16Table,
    tuning: Tuning,
    cells: Int8s,
    scratch: Scratch,
    colour: int,
    last: int,
) -> None:
    """Note in `favour` how much each cell is liked at first sight, after a stone on `last`."""
    size, width = circuits.shape
    for place in range(len(cells)):
        scratch.favour[place] = 0
    for cell in range(size):
        if cells[cell] < EMPTY:
            for column in range(board[cell, DEGREE]):
                scratch.favour[board[cell, NEIGHBOURS + column]] = tuning.near_bias
    if last < 0:
        return
    for column in range(board[last, DEGREE]):
        scratch.favour[board[last, NEIGHBOURS + column]] += tuning.reply_bias
    anchors = 1 << colour | 1 << WALL
    for step in range(width - 2):
        if anchors >> cells[circuits[last, step]] & anchors >> cells[circuits[last, step + 2]] & 1:
            scratch.favour[circuits[last, step + 1]] += tuning.bridge_bias


@kernel(inner=True)
def start_block(nodes: Int32Table, header: int, end: int, scratch: Scratch, prior_lanes: int) -> None:
    """Fill in a new block's header, and give its children their starting counts and biases."""
    nodes[header, BLOCK_SIZE] = end - header - 1
    nodes[header, NEW_PARENT] = nodes[header, FAVOURITE] = -1
    for child in range(header + 1, end):
        nodes[child, CHILDREN] = nodes[child, VISITS] = nodes[child, POINTS] = 0
        nodes[child, RAVE_VISITS] = prior_lanes
        nodes[child, RAVE_POINTS] = prior_lanes >> 1
        favour = scratch.favour[nodes[child, ACTION] & CELL_MASK]
        nodes[child, BIAS] = -favour if GIVING_UP >> (nodes[child, ACTION] >> CELL_BITS) & 1 else favour
