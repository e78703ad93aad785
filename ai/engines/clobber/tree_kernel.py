"""The hot loop of the Monte Carlo tree search: UCT, with playouts of uniformly random moves."""

from math import log, sqrt

from ai.engines.clobber.bits_kernel import captured, clashes, count, index_of, lowest, scramble, some, without
from ai.engines.clobber.layout import WORD_BITS, Bits
from ai.native.arrays import Int32s, Int32Table
from ai.native.bits_kernel import count_bits
from ai.native.compiled import kernel

NODE_COLUMNS = 7
PLACE, STEP, FIRST_CHILD, CHILDREN, VISITS, WINS, CLOSED = range(NODE_COLUMNS)
"""A node's move is within the pair at PLACE and PLACE + STEP. WINS are those of whoever made it."""
MOST_MOVES = 180
_EXPLORATION = 0.6
_VISITS_TO_EXPAND = 12


@kernel(inner=True)
def _mover_wins_playout(own: Bits, other: Bits, stride: int, rng: int) -> bool:
    """Play random moves to the end, and return whether the player who began has won."""
    turns = 0
    while True:
        # In a single row both sets are the same, which leaves every move as likely as any other.
        along = clashes(own, other, 1)
        across = clashes(own, other, stride)
        moves_along = count(along)
        moves = moves_along + count(across)
        if not moves:
            return turns % 2 == 1
        # A random number below `moves`, without a division.
        pick = ((scramble(rng + turns) >> 24) * moves) >> (WORD_BITS - 24)
        pairs = along
        step = 1
        if pick >= moves_along:
            pairs = across
            step = stride
            pick = pick - moves_along
        in_low = pick < count_bits(pairs[0])
        word = pairs[0] if in_low else pairs[1]
        for _ in range(pick if in_low else pick - count_bits(pairs[0])):
            word &= word - 1
        own, other = captured(own, other, lowest((word, 0) if in_low else (0, word)), step)
        turns += 1


@kernel()
def expand(nodes: Int32Table, used: int, node: int, own: Bits, other: Bits, stride: int) -> int:
    """Give a node its children. Returns how many rows are then in use."""
    nodes[node, FIRST_CHILD] = used
    for axis in range(1 if stride == 1 else 2):
        step = stride if axis else 1
        pairs = clashes(own, other, step)
        while some(pairs):
            for column in range(NODE_COLUMNS):
                nodes[used, column] = 0
            nodes[used, PLACE] = index_of(lowest(pairs))
            nodes[used, STEP] = step
            pairs = without(pairs, lowest(pairs))
            used += 1
    nodes[node, CHILDREN] = used - nodes[node, FIRST_CHILD]
    return used


@kernel(inner=True)
def _most_urgent(nodes: Int32Table, node: int, rng: int) -> int:
    """Return the open child with the highest upper confidence bound, or one that is untried."""
    first = nodes[node, FIRST_CHILD]
    children = nodes[node, CHILDREN]
    reach = _EXPLORATION * sqrt(log(nodes[node, VISITS] + 1))
    # Starting anywhere tries the unvisited moves in no fixed order.
    child = best = first + scramble(rng) % children
    highest = -1.0
    for _ in range(children):
        if not nodes[child, CLOSED]:
            visits = nodes[child, VISITS]
            if not visits:
                return int(child)
            urgency = (nodes[child, WINS] + reach * sqrt(visits)) / visits
            if urgency > highest:
                best = child
                highest = urgency
        child = child + 1 if child + 1 < first + children else first
    return int(best)


@kernel()
def simulate(
    nodes: Int32Table, used: int, path: Int32s, mover: Bits, waiter: Bits, stride: int, seed: int, games: int
) -> int:
    """Play games from the root, which is row 0. A full tree stops growing. Returns the rows in use."""
    for _ in range(games):
        rng = scramble(seed + int(nodes[0, VISITS]))
        own = mover
        other = waiter
        node = 0
        depth = 0
        path[0] = 0
        while nodes[node, CHILDREN]:
            depth += 1
            path[depth] = node = _most_urgent(nodes, node, rng - depth)
            place = int(nodes[node, PLACE])
            lower = (1 << place, 0) if place < WORD_BITS else (0, 1 << (place - WORD_BITS))
            own, other = captured(own, other, lower, nodes[node, STEP])
        if nodes[node, VISITS] == _VISITS_TO_EXPAND and used + MOST_MOVES <= len(nodes):
            used = expand(nodes, used, node, own, other, stride)
        won = not _mover_wins_playout(own, other, stride, rng)
        for level in range(depth, -1, -1):
            nodes[path[level], VISITS] += 1
            nodes[path[level], WINS] += 1 if won else 0
            won = not won
    return used
