"""PUCT: descend by the priors and the values so far, judge the leaf with the network, and carry that back."""

from math import exp, sqrt

from ai.engines.connection.mcts.layout import EMPTY
from ai.engines.connection.network.forward_kernel import forward
from ai.engines.connection.network.layout import (
    BLOCK,
    LOCK,
    ONE,
    ONES,
    OTHER,
    OTHER_EDGE,
    OWN,
    OWN_EDGE,
    UNDECIDED,
    USED,
    Desk,
    Edge,
    Shape,
    Tree,
    Weights,
)
from ai.engines.connection.network.playout_planes_kernel import playout_planes
from ai.engines.connection.network.race_planes_kernel import race_planes
from ai.native.arrays import Int32s, Records
from ai.native.compiled import kernel
from ai.native.vectors import exchange

MOST_CHILDREN = 20
"""Below the root, only the likeliest moves get a row."""
_LEAST_LOGIT = -6.5
_CAUTION = 0.35
"""An untried move is taken to be this much worse than its parent, once the tried ones hold all the prior."""
_SETTLED = -1
"""In place of a first child, for a position that its inputs settled. `children` is then its value."""


@kernel()
def fill_planes(shape: Shape, mover: int, desk: Desk) -> float:
    """From `desk.cells` to `desk.planes`, always from the mover's side."""
    size, planes = len(shape.edges), desk.planes
    for cell in range(size):
        planes[cell, OWN], planes[cell, OTHER] = (
            (desk.cells[cell] == mover) * ONE,
            (desk.cells[cell] == 1 - mover) * ONE,
        )
        planes[cell, ONES] = ONE
        planes[cell, OWN_EDGE] = shape.marks[cell, mover] * ONE
        planes[cell, OTHER_EDGE] = shape.marks[cell, 2 + mover] * ONE
    if shape.zones_needed:
        return playout_planes(shape, size, mover, desk)
    return race_planes(shape, size, mover, desk)


@kernel(inner=True)
def _select(edges: Records[Edge], node: int, exploration: float, fair: bool) -> int:
    parent = edges[node]
    tried, visits, total = 0.0, 0, 0.0
    for row in range(parent.first, parent.first + parent.children):
        if edges[row].visits:
            tried, visits, total = (
                tried + edges[row].prior,
                visits + edges[row].visits,
                total + edges[row].total,
            )
    untried = -parent.total / max(parent.visits, 1) - _CAUTION * sqrt(tried)
    urge, best, best_score = exploration * sqrt(visits + 1), parent.first, -9.0
    for row in range(parent.first, parent.first + parent.children):
        edge = edges[row]
        value = edge.total / edge.visits if edge.visits else untried
        if fair:
            score = (-abs(value) if edge.visits else 1) + 0.1 * sqrt(sqrt(visits + 1) / (1 + edge.visits))
        else:
            score = value + urge * edge.prior / (1 + edge.visits)
        if score > best_score:
            best, best_score = row, score
    return best


@kernel(inner=True)
def _likeliest(desk: Desk, size: int) -> int:
    """List the likeliest moves in `order`, best first, and return how many."""
    count, logits, order = 0, desk.logits, desk.order
    for cell in range(size):
        if desk.cells[cell] != EMPTY or (count and logits[cell] < logits[order[0]] + _LEAST_LOGIT):
            continue
        at, count = count, min(count + 1, MOST_CHILDREN)
        while at and logits[order[at - 1]] < logits[cell]:
            order[at] = order[at - 1]
            at -= 1
        order[at] = cell
    while logits[order[count - 1]] < logits[order[0]] + _LEAST_LOGIT:
        count -= 1
    return count


@kernel(inner=True)
def _give_children(tree: Tree, node: int, desk: Desk, count: int, softness: float) -> None:
    edges, first, weight = tree.edges, tree.shared[USED], 0.0
    if edges[node].first or first + count > len(edges):
        return
    for rank in range(count):
        edge = edges[first + rank]
        edge.cell, edge.first, edge.children, edge.visits, edge.total = desk.order[rank], 0, 0, 0, 0.0
        edge.prior = exp((desk.logits[edge.cell] - desk.logits[desk.order[0]]) / softness)
        weight += edge.prior
    for rank in range(count):
        edges[first + rank].prior /= weight
    edges[node].first, edges[node].children, tree.shared[USED] = first, count, first + count


@kernel()
def simulate(
    weights: Weights,
    shape: Shape,
    tree: Tree,
    desk: Desk,
    first_steps: Int32s,
    exploration: float,
    softness: float,
) -> None:
    """One simulation for each first step, which is the row of a child of the root, or 0 to let PUCT choose.

    Threads hold the lock except while they judge a leaf. Its path counts as lost meanwhile.
    """
    edges, size, cells, path = tree.edges, len(shape.edges), desk.cells, desk.path
    for step in first_steps:
        for place in range(len(cells)):
            cells[place] = tree.cells[place]
        while exchange(tree.shared, LOCK, 1):
            pass
        node, depth, colour = 0, 0, tree.mover
        while edges[node].first > 0:
            node = step if step and not depth else _select(edges, node, exploration, tree.fair and not depth)
            depth += 1
            path[depth], cells[edges[node].cell], colour = node, colour, 1 - colour
        known = edges[node].first == _SETTLED
        for level in range(1, depth + 1):
            edges[path[level]].visits += 1
            edges[path[level]].total -= 1
        exchange(tree.shared, LOCK, 0)

        value, count = edges[node].children if known else fill_planes(shape, colour, desk), 0
        if value >= UNDECIDED:
            forced, value = (
                value == BLOCK,
                forward(weights, shape.second_taps if colour else shape.taps, size, desk),
            )
            count = 1 if forced else _likeliest(desk, size)

        while exchange(tree.shared, LOCK, 1):
            pass
        if count:
            _give_children(tree, node, desk, count, softness)
        elif not edges[node].first:
            edges[node].first, edges[node].children = _SETTLED, int(value)
        for level in range(depth, 0, -1):
            value = -value
            edges[path[level]].total += value + 1
        edges[0].visits += 1
        edges[0].total -= value
        exchange(tree.shared, LOCK, 0)


@kernel()
def copy_below(old: Records[Edge], new: Records[Edge], used: int, fewest_visits: int) -> int:
    """The root's children in `new` still point into `old`. Copy all below them; return the rows used."""
    row = 1
    while row < used:
        edge = new[row]
        if edge.first > 0 and (edge.visits < fewest_visits or used + edge.children > len(new)):
            edge.first = edge.children = 0
        elif edge.first > 0:
            for child in range(edge.children):
                new[used + child] = old[edge.first + child]
            edge.first, used = used, used + edge.children
        row += 1
    return used
