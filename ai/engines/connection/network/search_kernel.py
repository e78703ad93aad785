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
    Edge,
    NetworkScratch,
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
def fill_planes(shape: Shape, mover: int, scratch: NetworkScratch) -> float:
    """Turn `scratch.cells` into `scratch.planes`, always from the mover's side.

    Returns the position's value if the inputs alone settle it, and otherwise UNDECIDED or BLOCK.
    """
    size = len(shape.edges)
    planes = scratch.planes
    for cell in range(size):
        planes[cell, OWN] = ONE if scratch.cells[cell] == mover else 0
        planes[cell, OTHER] = ONE if scratch.cells[cell] == 1 - mover else 0
        planes[cell, ONES] = ONE
        planes[cell, OWN_EDGE] = shape.marks[cell, mover] * ONE
        planes[cell, OTHER_EDGE] = shape.marks[cell, 2 + mover] * ONE
    if shape.zones_needed:
        return playout_planes(shape, size, mover, scratch)
    return race_planes(shape, size, mover, scratch)


@kernel(inner=True)
def _select(edges: Records[Edge], node: int, exploration: float, fair: bool) -> int:
    """Return the row of the child to search next. A fair one has the chances nearest to even."""
    parent = edges[node]
    tried = 0.0
    visits = 0
    for row in range(parent.first, parent.first + parent.children):
        if edges[row].visits:
            tried += edges[row].prior
            visits += edges[row].visits
    untried = -parent.total / max(parent.visits, 1) - _CAUTION * sqrt(tried)
    urge = exploration * sqrt(visits + 1)
    best = parent.first
    best_score = -9.0
    for row in range(parent.first, parent.first + parent.children):
        edge = edges[row]
        value = edge.total / edge.visits if edge.visits else untried
        if fair:
            score = (-abs(value) if edge.visits else 1) + 0.1 * sqrt(sqrt(visits + 1) / (1 + edge.visits))
        else:
            score = value + urge * edge.prior / (1 + edge.visits)
        if score > best_score:
            best = row
            best_score = score
    return best


@kernel(inner=True)
def _likeliest(scratch: NetworkScratch, size: int) -> int:
    """List the likeliest moves in `order`, best first, and return how many."""
    count = 0
    logits = scratch.logits
    order = scratch.order
    for cell in range(size):
        if scratch.cells[cell] != EMPTY or (count and logits[cell] < logits[order[0]] + _LEAST_LOGIT):
            continue
        at = count
        count = min(count + 1, MOST_CHILDREN)
        while at and logits[order[at - 1]] < logits[cell]:
            order[at] = order[at - 1]
            at -= 1
        order[at] = cell
    while logits[order[count - 1]] < logits[order[0]] + _LEAST_LOGIT:
        count -= 1
    return count


@kernel(inner=True)
def _give_children(tree: Tree, node: int, scratch: NetworkScratch, count: int, softness: float) -> None:
    """Add the first `count` moves of `order` under a node, unless it has some or the tree is full."""
    edges = tree.edges
    first = tree.shared[USED]
    weight = 0.0
    if edges[node].first or first + count > len(edges):
        return
    for rank in range(count):
        edge = edges[first + rank]
        edge.cell = scratch.order[rank]
        edge.first = 0
        edge.children = 0
        edge.visits = 0
        edge.total = 0.0
        edge.prior = exp((scratch.logits[edge.cell] - scratch.logits[scratch.order[0]]) / softness)
        weight += edge.prior
    for rank in range(count):
        edges[first + rank].prior /= weight
    edges[node].first = first
    edges[node].children = count
    tree.shared[USED] = first + count


@kernel()
def simulate(
    weights: Weights,
    shape: Shape,
    tree: Tree,
    scratch: NetworkScratch,
    first_steps: Int32s,
    exploration: float,
    softness: float,
) -> None:
    """One simulation for each first step, which is the row of a child of the root, or 0 to let PUCT choose.

    Threads hold the lock except while they judge a leaf. Its path counts as lost meanwhile.
    """
    edges = tree.edges
    size = len(shape.edges)
    cells = scratch.cells
    path = scratch.path
    for step in first_steps:
        for place in range(len(cells)):
            cells[place] = tree.cells[place]
        while exchange(tree.shared, LOCK, 1):
            pass
        node = 0
        depth = 0
        colour = tree.mover
        while edges[node].first > 0:
            node = step if step and not depth else _select(edges, node, exploration, tree.fair and not depth)
            depth += 1
            path[depth] = node
            cells[edges[node].cell] = colour
            colour = 1 - colour
        known = edges[node].first == _SETTLED
        for level in range(1, depth + 1):
            edges[path[level]].visits += 1
            edges[path[level]].total -= 1
        exchange(tree.shared, LOCK, 0)

        value = edges[node].children if known else fill_planes(shape, colour, scratch)
        count = 0
        if value >= UNDECIDED:
            is_forced = value == BLOCK
            value = forward(weights, shape.second_taps if colour else shape.taps, size, scratch)
            count = 1 if is_forced else _likeliest(scratch, size)

        while exchange(tree.shared, LOCK, 1):
            pass
        if count:
            _give_children(tree, node, scratch, count, softness)
        elif not edges[node].first:
            edges[node].first = _SETTLED
            edges[node].children = int(value)
        for level in range(depth, 0, -1):
            value = -value
            edges[path[level]].total += value + 1
        edges[0].visits += 1
        edges[0].total -= value
        exchange(tree.shared, LOCK, 0)


@kernel()
def copy_below(old: Records[Edge], new: Records[Edge], used: int, fewest_visits: int) -> int:
    """Copy all that lies below the root's children from `old` to `new`, and return the rows used.

    Those children are in `new` already, but still point into `old`. Rarely visited nodes lose their children.
    """
    row = 1
    while row < used:
        edge = new[row]
        if edge.first > 0 and (edge.visits < fewest_visits or used + edge.children > len(new)):
            edge.first = edge.children = 0
        elif edge.first > 0:
            for child in range(edge.children):
                new[used + child] = old[edge.first + child]
            edge.first = used
            used += edge.children
        row += 1
    return used
