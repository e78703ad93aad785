"""Work on the tree that needs no board: choosing children, passing proofs up, and making room."""

from math import log, sqrt

from ai.compiled import kernel
from ai.connection.expand_kernel import carrier_bit
from ai.connection.layout import (
    ACTION,
    BIAS,
    BLOCK_SIZE,
    CHILDREN,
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
    Nodes,
    Numbers,
)

_RAVE_WEIGHT = 500.0
_FAIR_EXPLORATION = 0.25


@kernel("i8(i4[:, ::1], i8, f8, b1)", allocates=False, inner=True)
def select(nodes: Nodes, node: int, exploration: float, fair: bool) -> int:
    """The most promising unproved child, or -1. A fair child is one whose chances are nearest to even."""
    header = nodes[node, CHILDREN]
    urge = (_FAIR_EXPLORATION if fair else exploration) * sqrt(log(nodes[node, VISITS] + 2.0))
    best, best_value = -1, -1.0
    for child in range(header + 1, header + 1 + nodes[header, BLOCK_SIZE]):
        if nodes[child, PROOF] != OPEN:
            continue
        visits = nodes[child, VISITS]
        if fair:
            value = -abs(nodes[child, POINTS] - visits) / (2.0 * visits + 2.0)
        else:
            value = nodes[child, RAVE_POINTS] / (2.0 * nodes[child, RAVE_VISITS])
            if visits:
                value = (_RAVE_WEIGHT * value + 0.5 * nodes[child, POINTS]) / (_RAVE_WEIGHT + visits)
        bonus = urge if fair else urge + 0.01 * nodes[child, BIAS]
        value += bonus / sqrt(visits + 1.0) if visits else bonus
        if value > best_value:
            best, best_value = child, value
    return best


@kernel("void(i4[:, ::1], i8[::1], i8, i8)", allocates=False, inner=True)
def refute_outside(nodes: Nodes, carriers: Numbers, parent: int, carrier: int) -> None:
    """The opponent wins with the cells of the carrier alone, so every move outside it loses."""
    header = nodes[parent, CHILDREN]
    for child in range(header + 1, header + 1 + nodes[header, BLOCK_SIZE]):
        if nodes[child, PROOF] == OPEN and not carrier & carrier_bit(nodes[child, ACTION]):
            nodes[child, PROOF], carriers[child] = LOST, carrier


@kernel("b1(i4[:, ::1], i8[::1], i8, b1)", allocates=False, inner=True)
def settle(nodes: Nodes, carriers: Numbers, node: int, same_player: bool) -> bool:
    """Prove a node from its children, if they allow it."""
    header = nodes[node, CHILDREN]
    best, carrier, undecided = LOST, 0, False
    for child in range(header + 1, header + 1 + nodes[header, BLOCK_SIZE]):
        if nodes[child, PROOF] == WON:
            best, carrier, undecided = WON, carriers[child] | carrier_bit(nodes[child, ACTION]), False
            break
        undecided |= nodes[child, PROOF] == OPEN
        best = max(best, nodes[child, PROOF])
        carrier |= carriers[child]
    if not undecided:
        nodes[node, PROOF], carriers[node] = best if same_player else WON - best, carrier
    return not undecided


@kernel("i8(i4[:, ::1], i8[::1], i8, i8, i8)", allocates=False)
def compact(nodes: Nodes, carriers: Numbers, used: int, root: int, fewest_visits: int) -> int:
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
