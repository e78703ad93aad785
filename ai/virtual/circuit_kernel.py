"""The board as an electrical circuit. It only orders the search, and no proof rests on it."""

import numpy as np

from ai.compiled import kernel
from ai.virtual.layout import (
    CELLS,
    FACTS,
    FULL_COUNT,
    FULLS,
    GOAL,
    NEAR,
    OTHER_GOAL,
    POINTS,
    SOURCE_COUNT,
    SOURCE_ZONES,
    STATE,
    THREE_SIDED,
    UNIONS,
    Reals,
    Words,
)
from ai.virtual.link_kernel import link_of
from ai.virtual.words_kernel import lowest, size

# The rows of the scratch array: the wires, the equations, the voltages, and each cell's current.
EQUATIONS, VOLTS, FLOW = POINTS, 2 * POINTS, 2 * POINTS + 1
CIRCUIT_ROWS = FLOW + 1
LEAK = 1e-6
BATTERY = 1000.0
# Two cells that touch conduct 1. A connection conducts less for each cell that it needs.
_CONNECTION, _BETWEEN_GROUPS, _LOSS_PER_CELL = 2.0, 4.0, 0.2


@kernel("i8(i8[:, ::1], i8[:, ::1], i8[:, ::1], f8[:, ::1], i8)", allocates=False, inner=True)
def _wire(terrain: Words, links: Words, agenda: Words, circuit: Reals, empty: int) -> int:
    """Wire up the empty cells and then the sources. Returns how many points that is."""
    count = 0
    for point in range(CELLS + agenda[STATE, SOURCE_COUNT]):
        if point < CELLS and not empty >> point & 1:
            continue
        agenda[UNIONS, count] = point
        for earlier in range(count):
            other, wire = agenda[UNIONS, earlier], 0.0
            if point < CELLS:
                wire = float(terrain[NEAR, point] >> other & 1)
            else:
                link = link_of(point - CELLS, other)
                if links[link, FULL_COUNT]:
                    wire = _CONNECTION if other < CELLS else _BETWEEN_GROUPS
                    wire /= 1 + _LOSS_PER_CELL * size(links[link, FULLS])
            circuit[count, earlier] = circuit[earlier, count] = wire
        circuit[count, count] = 0
        count += 1
    return count


@kernel("void(f8[:, ::1], f8[::1], i8)", allocates=False)
def find_volts(equations: Reals, volts: Reals, count: int) -> None:
    """Gaussian elimination on the upper half of symmetric equations. `volts` starts as their right side."""
    for pivot in range(count):
        above = equations[pivot]
        for row in range(pivot + 1, count):
            if above[row] != 0:
                factor, below = above[row] / above[pivot], equations[row]
                # Unsigned, so that no test for a negative index keeps the loop from being vectorised.
                for column in range(np.uint64(row), np.uint64(count)):
                    below[column] -= factor * above[column]
                volts[row] -= factor * volts[pivot]
    for row in range(count - 1, -1, -1):
        rest = volts[row]
        for later in range(row + 1, count):
            rest -= equations[row, later] * volts[later]
        volts[row] = rest / equations[row, row]


@kernel("f8(i8[:, ::1], i8[:, ::1], i8[:, ::1], f8[:, ::1], i8)", allocates=False, inner=True)
def add_flow(terrain: Words, links: Words, agenda: Words, circuit: Reals, empty: int) -> float:
    """Add the current through each cell to FLOW, after an H-search. Returns the total current."""
    count, cells = _wire(terrain, links, agenda, circuit, empty), size(empty)
    three_sided, total = terrain[FACTS, THREE_SIDED], LEAK
    for trial in range(3 if three_sided else 1 + (terrain[FACTS, GOAL] != terrain[FACTS, OTHER_GOAL])):
        goal = terrain[FACTS, OTHER_GOAL if trial else GOAL]
        live = 1 << (trial if three_sided else lowest(goal))
        for row in range(count):
            wires = LEAK
            for column in range(count):
                wires += circuit[row, column]
                circuit[EQUATIONS + row, column] = -circuit[row, column]
            is_end = row >= cells and (row < cells + 3 or not three_sided)
            zones = agenda[SOURCE_ZONES, row - cells] & goal if is_end else 0
            circuit[EQUATIONS + row, row] = wires + (BATTERY if zones else 0)
            circuit[VOLTS, row] = BATTERY if zones & live else 0
        find_volts(circuit[EQUATIONS:], circuit[VOLTS], count)
        for row in range(count):
            flow = 0.0
            for column in range(count):
                flow += circuit[row, column] * abs(circuit[VOLTS, row] - circuit[VOLTS, column])
            if row < cells:
                circuit[FLOW, agenda[UNIONS, row]] += flow
            elif agenda[SOURCE_ZONES, row - cells] & live:
                total += flow
    return total
