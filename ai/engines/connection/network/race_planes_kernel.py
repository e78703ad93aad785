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
    Desk,
    Shape,
)
from ai.native.arrays import Int16Table
from ai.native.compiled import kernel
from ai.native.vectors import added, larger, put_rectified, widened

# Nearness is _NEAREST less a distance, so that 0 stands for off the board and out of reach alike.
_NEAREST, _CORNERS = 20, 6
_HALF = WIDTH // 2
"""Each colour has half a row of a table, with a column for each zone."""


@kernel(inner=True)
def _measure(shape: Shape, size: int, desk: Desk) -> None:
    """How near each cell is to each zone, in stones other than its own."""
    near, costs, taps = desk.nearness, desk.middle, shape.taps
    for cell in range(size):
        for colour in range(2):
            cost = 0 if desk.cells[cell] == colour else -1 if desk.cells[cell] == EMPTY else -_NEAREST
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
    """The distances to the nearest of six zones."""
    first = second = third = 0
    for zone in range(start, start + 6):
        here = near[cell, zone]
        first, second, third = max(first, here), max(second, min(first, here)), max(third, min(second, here))
    return _NEAREST - first, _NEAREST - second, _NEAREST - third


@kernel(inner=True)
def race_planes(shape: Shape, size: int, mover: int, desk: Desk) -> float:
    """Returns a value if the next two moves settle the game. With BLOCK, `order[0]` is the cell."""
    planes, cells, scratch = desk.planes, desk.cells, desk.scratch[0]
    _measure(shape, size, desk)
    find_groups(shape.places, cells, scratch)
    find_friends(shape.places, cells, scratch)
    lead = own_wins = threats = empties = 0
    for side in range(2):
        colour, fewest = mover ^ side, _NEAREST
        for cell in range(size):
            free = cells[cell] == EMPTY
            corner, second_corner, _ = _nearest_three(desk.nearness, cell, colour * _HALF)
            one, two, three = _nearest_three(desk.nearness, cell, colour * _HALF + _CORNERS)
            bridge, fork = corner + second_corner + free, one + two + three + free
            usable = cells[cell] != 1 - colour
            wins = (
                free
                and scratch.friends[colour, cell]
                and win_at(shape.places, shape.goals, scratch, cell, colour)
            )
            at = FIRST_SPECIAL + 1 + 4 * side
            planes[cell, at] = usable * 6 * ONE // (bridge + 2)
            planes[cell, at + 1] = usable * 6 * ONE // (fork + 2)
            planes[cell, at + 2] = usable * 2 * ONE // (one + two + 1)
            planes[cell, at + 3] = 2 * ONE if wins else usable * ONE // (corner + 1)
            planes[cell, LEAN] = (planes[cell, LEAN] if side else 0) + usable * 2 * ONE // (
                min(bridge, fork) + 2
            )
            planes[cell, FIRST_SPECIAL] = (
                0 if cells[cell] >= EMPTY else ONE // 4 * min(scratch.old_stones[group_of(scratch, cell)], 8)
            )
            fewest = min(fewest, bridge, fork) if usable else fewest
            empties += free
            if wins and side:
                threats, desk.order[0] = threats + 1, cell
            own_wins += bool(wins) and not side
        lead += (1 - 2 * side) * 3 * ONE // (fewest + 2)
    for cell in range(size):
        planes[cell, LEAD] = lead
    if own_wins or threats > 1 or not empties:
        return 1.0 if own_wins else -1.0 if threats else 0.0
    return BLOCK if threats else UNDECIDED
