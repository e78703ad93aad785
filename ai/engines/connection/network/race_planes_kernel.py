"""The inputs for Havannah, which is a race: how many stones each side needs through each cell."""

from ai.engines.connection.mcts.board_kernel import find_groups, group_of
from ai.engines.connection.mcts.layout import EMPTY
from ai.engines.connection.mcts.ring_playouts_kernel import find_friends, win_at
from ai.engines.connection.network.layout import (
    BLOCK,
    FIRST_SPECIAL,
    LEAD,
    LEAN,
    ONE,
    TAPS,
    UNDECIDED,
    WIDTH,
    NetworkScratch,
    Shape,
)
from ai.native.arrays import Int16Table
from ai.native.compiled import kernel
from ai.native.vectors import added, larger, put_rectified, widened

# Nearness is _NEAREST less a distance, so that 0 stands for off the board and out of reach alike.
_NEAREST = 20
_CORNERS = 6
_HALF = WIDTH // 2
"""Each colour has half a row of a table, with a column for each zone."""


@kernel(inner=True)
def _measure(shape: Shape, size: int, scratch: NetworkScratch) -> None:
    """Fill `scratch.nearness` with how near each cell is to each zone, in stones other than its own."""
    near = scratch.nearness
    costs = scratch.middle
    taps = shape.taps
    for cell in range(size):
        for colour in range(2):
            cost = -_NEAREST
            if scratch.cells[cell] == colour:
                cost = 0
            elif scratch.cells[cell] == EMPTY:
                cost = -1
            for zone in range(_HALF):
                costs[cell, colour * _HALF + zone] = cost
                near[cell, colour * _HALF + zone] = (shape.edges[cell, 0] >> zone & 1) * _NEAREST
    for _ in range(3):
        for step in range(2 * size):
            cell = min(step, 2 * size - 1 - step)
            best = widened(near, cell)
            for tap in range(1, TAPS):
                best = larger(best, added(widened(near, taps[cell, tap]), widened(costs, taps[cell, tap])))
            put_rectified(near, cell * WIDTH, best, 0, 0)


@kernel(inner=True)
def _nearest_three(near: Int16Table, cell: int, start: int) -> tuple[int, int, int]:
    """Return a cell's distances to the nearest three of the six zones from column `start` on."""
    first = second = third = 0
    for zone in range(start, start + 6):
        here = near[cell, zone]
        third = max(third, min(second, here))
        second = max(second, min(first, here))
        first = max(first, here)
    return _NEAREST - first, _NEAREST - second, _NEAREST - third


@kernel(inner=True)
def _side_planes(
    shape: Shape, size: int, colour: int, first_plane: int, scratch: NetworkScratch
) -> tuple[int, int, int]:
    """Fill in one colour's four inputs from `first_plane` on, and add its part to LEAN.

    Returns the fewest stones that it needs for a bridge or a fork, on how many cells it wins at once,
    and the last of those cells.
    """
    planes = scratch.planes
    groups = scratch.groups[0]
    fewest = _NEAREST
    wins = winning_cell = 0
    for cell in range(size):
        if scratch.cells[cell] == 1 - colour:
            for plane in range(first_plane, first_plane + 4):
                planes[cell, plane] = 0
            continue
        is_free = scratch.cells[cell] == EMPTY
        own_stone = 1 if is_free else 0
        corner, second_corner, _ = _nearest_three(scratch.nearness, cell, colour * _HALF)
        one, two, three = _nearest_three(scratch.nearness, cell, colour * _HALF + _CORNERS)
        bridge = corner + second_corner + own_stone
        fork = one + two + three + own_stone
        planes[cell, first_plane] = 6 * ONE // (bridge + 2)
        planes[cell, first_plane + 1] = 6 * ONE // (fork + 2)
        planes[cell, first_plane + 2] = 2 * ONE // (one + two + 1)
        planes[cell, first_plane + 3] = ONE // (corner + 1)
        planes[cell, LEAN] += 2 * ONE // (min(bridge, fork) + 2)
        fewest = min(fewest, bridge, fork)
        if (
            is_free
            and groups.friends[colour, cell]
            and win_at(shape.places, shape.goals, groups, cell, colour)
        ):
            planes[cell, first_plane + 3] = 2 * ONE
            wins += 1
            winning_cell = cell
    return fewest, wins, winning_cell


@kernel(inner=True)
def race_planes(shape: Shape, size: int, mover: int, scratch: NetworkScratch) -> float:
    """Fill in Havannah's inputs, and return the value if the next two moves settle the game.

    Otherwise it returns UNDECIDED, or BLOCK if the only move is the one in `order[0]`.
    """
    planes = scratch.planes
    groups = scratch.groups[0]
    _measure(shape, size, scratch)
    find_groups(shape.places, scratch.cells, groups)
    find_friends(shape.places, scratch.cells, groups)
    is_full = True
    for cell in range(size):
        planes[cell, LEAN] = 0
        if scratch.cells[cell] == EMPTY:
            is_full = False
            planes[cell, FIRST_SPECIAL] = 0
        else:
            planes[cell, FIRST_SPECIAL] = ONE // 4 * min(groups.old_stones[group_of(groups, cell)], 8)
    own_need, own_wins, _ = _side_planes(shape, size, mover, FIRST_SPECIAL + 1, scratch)
    their_need, threats, block = _side_planes(shape, size, 1 - mover, FIRST_SPECIAL + 5, scratch)
    # The weights were trained with the second term rounded down after it is negated.
    lead = 3 * ONE // (own_need + 2) + (-3 * ONE) // (their_need + 2)
    for cell in range(size):
        planes[cell, LEAD] = lead
    if own_wins:
        return 1.0
    if threats > 1:
        return -1.0
    if threats:
        scratch.order[0] = block
        return BLOCK
    return 0.0 if is_full else UNDECIDED
