"""The hot loop of the Monte Carlo tree search: UCT, with playouts of uniformly random moves."""

from math import log, sqrt

import numpy as np
from numpy.typing import NDArray

from ai.clobber.bits_kernel import (
    BITS,
    captured,
    clashes,
    count,
    index_of,
    lowest,
    ones,
    scramble,
    some,
    without,
)
from ai.clobber.layout import WORD_BITS, Bits
from ai.compiled import kernel

Nodes = NDArray[np.int32]

PLACE, STEP, FIRST_CHILD, CHILDREN, VISITS, WINS, CLOSED = range(NODE_COLUMNS := 7)
"""A node's move is within the pair at PLACE and PLACE + STEP. WINS are those of whoever made it."""
MOST_MOVES = 180
_EXPLORATION = 0.6
_VISITS_TO_EXPAND = 12


@kernel(f"b1({BITS}, {BITS}, i8, i8)", allocates=False, inner=True)
def _mover_wins_playout(own: Bits, other: Bits, stride: int, dice: int) -> bool:
    turns = 0
    while True:
        # In a single row both sets are the same, which leaves every move as likely as any other.
        along, across = clashes(own, other, 1), clashes(own, other, stride)
        moves_along = count(along)
        moves = moves_along + count(across)
        if not moves:
            return turns % 2 == 1
        pick = (scramble(dice + turns) >> 24) * moves >> WORD_BITS - 24
        pairs, step = along, 1
        if pick >= moves_along:
            pairs, step, pick = across, stride, pick - moves_along
        in_low = pick < ones(pairs[0])
        word = pairs[0] if in_low else pairs[1]
        for _ in range(pick if in_low else pick - ones(pairs[0])):
            word &= word - 1
        own, other = captured(own, other, lowest((word, 0) if in_low else (0, word)), step)
        turns += 1


@kernel(f"i8(i4[:, ::1], i8, i8, {BITS}, {BITS}, i8)", allocates=False)
def expand(nodes: Nodes, used: int, node: int, own: Bits, other: Bits, stride: int) -> int:
    """Give a node its children. Returns how many rows are then in use."""
    nodes[node, FIRST_CHILD] = used
    for axis in range(1 if stride == 1 else 2):
        step = stride if axis else 1
        pairs = clashes(own, other, step)
        while some(pairs):
            for column in range(NODE_COLUMNS):
                nodes[used, column] = 0
            nodes[used, PLACE], nodes[used, STEP] = index_of(lowest(pairs)), step
            pairs = without(pairs, lowest(pairs))
            used += 1
    nodes[node, CHILDREN] = used - nodes[node, FIRST_CHILD]
    return used


@kernel("i8(i4[:, ::1], i8, i8)", allocates=False, inner=True)
def _most_urgent(nodes: Nodes, node: int, dice: int) -> int:
    first, children = nodes[node, FIRST_CHILD], nodes[node, CHILDREN]
    reach = _EXPLORATION * sqrt(log(nodes[node, VISITS] + 1))
    # Starting anywhere tries the unvisited moves in no fixed order.
    child = best = first + scramble(dice) % children
    highest = -1.0
    for _ in range(children):
        if not nodes[child, CLOSED]:
            visits = nodes[child, VISITS]
            if not visits:
                return int(child)
            urgency = (nodes[child, WINS] + reach * sqrt(visits)) / visits
            if urgency > highest:
                best, highest = child, urgency
        child = child + 1 if child + 1 < first + children else first
    return int(best)


@kernel(f"i8(i4[:, ::1], i8, i4[::1], {BITS}, {BITS}, i8, i8, i8)", allocates=False)
def simulate(
    nodes: Nodes, used: int, path: Nodes, mover: Bits, waiter: Bits, stride: int, seed: int, games: int
) -> int:
    """Play games from the root, which is row 0. A full tree stops growing. Returns the rows in use."""
    for _ in range(games):
        dice = scramble(seed + int(nodes[0, VISITS]))
        own, other, node, depth = mover, waiter, 0, 0
        path[0] = 0
        while nodes[node, CHILDREN]:
            depth += 1
            path[depth] = node = _most_urgent(nodes, node, dice - depth)
            place = int(nodes[node, PLACE])
            lower = (1 << place, 0) if place < WORD_BITS else (0, 1 << place - WORD_BITS)
            own, other = captured(own, other, lower, nodes[node, STEP])
        if nodes[node, VISITS] == _VISITS_TO_EXPAND and used + MOST_MOVES <= len(nodes):
            used = expand(nodes, used, node, own, other, stride)
        won = not _mover_wins_playout(own, other, stride, dice)
        for level in range(depth, -1, -1):
            nodes[path[level], VISITS] += 1
            nodes[path[level], WINS] += won
            won = not won
    return used
