"""Work on the tree that needs no board: choosing children, passing proofs up, and making room."""

from math import log, sqrt

import numpy as np

from ai.engines.connection.mcts.expand_kernel import carrier_bit
from ai.engines.connection.mcts.layout import (
    ACTION,
    BIAS,
    BLOCK_SIZE,
    CHILDREN,
    FAVOURITE,
    LANES,
    LOST,
    NEW_PARENT,
    NODE_COLUMNS,
    OPEN,
    POINTS,
    PROOF,
    RAVE_POINTS,
    RAVE_VISITS,
    VISITS,
    WON,
)
from ai.engines.connection.mcts.tuning import Tuning
from ai.native.arrays import Int32Table, Int64s
from ai.native.compiled import kernel

_FAIR_EXPLORATION = 0.25
_STRIDE = 8
_STRIDE_WEIGHT = 4


@kernel(inner=True)
def attention(visits: int, tuning: Tuning) -> int:
    """The weight of this visit to a node, which is 0 if the node may leave its children as they are.

    A pass over the children costs a good part of a simulation, and a busy node seldom changes its mind.
    """
    if visits < tuning.eager_visits:
        return 1
    return _STRIDE_WEIGHT if visits % _STRIDE == 0 else 0


@kernel(inner=True)
def select(nodes: Int32Table, node: int, tuning: Tuning, fair: bool) -> int:
    """The most promising unproved child, or -1. A fair child is one whose chances are nearest to even."""
    header: int = nodes[node, CHILDREN]
    favourite: int = header + nodes[header, FAVOURITE]
    if not attention(nodes[node, VISITS], tuning) and favourite > header and nodes[favourite, PROOF] == OPEN:
        return favourite
    urge = (_FAIR_EXPLORATION if fair else tuning.exploration) * sqrt(log(nodes[node, VISITS] + 2.0))
    weight = tuning.rave_weight
    best = -1
    best_value = -1.0
    for step in range(nodes[header, BLOCK_SIZE]):
        child = np.uint64(header + 1 + step)
        if nodes[child, PROOF] != OPEN:
            continue
        visits = nodes[child, VISITS]
        wins = nodes[child, POINTS] / LANES
        value = nodes[child, RAVE_POINTS] / nodes[child, RAVE_VISITS]
        bonus = urge + 0.01 * nodes[child, BIAS]
        if fair:
            value = -abs(wins - visits / 2) / (visits + 1.0)
            bonus = urge
        elif visits:
            value = (weight * value + wins) / (weight + visits)
        value += bonus / sqrt(visits + 1.0) if visits else bonus
        if value > best_value:
            best = header + 1 + step
            best_value = value
    nodes[header, FAVOURITE] = best - header
    return best


@kernel(inner=True)
def refute_outside(nodes: Int32Table, carriers: Int64s, parent: int, carrier: int) -> None:
    """Mark as lost each open child outside a carrier, with which alone the opponent can win."""
    header = nodes[parent, CHILDREN]
    for child in range(header + 1, header + 1 + nodes[header, BLOCK_SIZE]):
        if nodes[child, PROOF] == OPEN and not carrier & carrier_bit(nodes[child, ACTION]):
            nodes[child, PROOF] = LOST
            carriers[child] = carrier


@kernel(inner=True)
def settle(nodes: Int32Table, carriers: Int64s, node: int, same_player: bool) -> bool:
    """Prove a node from its children, and return whether they allowed that.

    `same_player` is whether the node's action and its children's are picks of one move.
    """
    header = nodes[node, CHILDREN]
    best = LOST
    carrier = 0
    undecided = False
    for child in range(header + 1, header + 1 + nodes[header, BLOCK_SIZE]):
        if nodes[child, PROOF] == WON:
            best = WON
            carrier = carriers[child] | carrier_bit(nodes[child, ACTION])
            undecided = False
            break
        if nodes[child, PROOF] == OPEN:
            undecided = True
        best = max(best, nodes[child, PROOF])
        carrier |= carriers[child]
    if undecided:
        return False
    nodes[node, PROOF] = best if same_player else WON - best
    carriers[node] = carrier
    return True


@kernel()
def compact(nodes: Int32Table, carriers: Int64s, used: int, root: int, fewest_visits: int) -> int:
    """Keep what lies under `root`, without the children of rarely visited nodes. Returns the rows in use.

    Children always lie after their parent, so one sweep can slide every kept block down in place.
    """
    for column in range(NODE_COLUMNS):
        nodes[0, column] = nodes[root, column]
    if not nodes[0, CHILDREN]:
        return 1
    header = nodes[0, CHILDREN]
    nodes[header, NEW_PARENT] = 0
    kept = 1
    while header < used:
        rows = 1 + nodes[header, BLOCK_SIZE]
        if nodes[header, NEW_PARENT] >= 0:
            nodes[nodes[header, NEW_PARENT], CHILDREN] = kept
            for row in range(rows):
                for column in range(NODE_COLUMNS):
                    nodes[kept + row, column] = nodes[header + row, column]
                carriers[kept + row] = carriers[header + row]
            nodes[kept, NEW_PARENT] = -1
            for child in range(kept + 1, kept + rows):
                # A winning pick of Nex is of no use without the picks that complete it.
                if nodes[child, VISITS] < fewest_visits and nodes[child, PROOF] != WON:
                    nodes[child, CHILDREN] = 0
                if nodes[child, CHILDREN]:
                    nodes[nodes[child, CHILDREN], NEW_PARENT] = child
            kept += rows
        header += rows
    return kept
