"""The board as an electrical circuit. It only orders the search, and no proof rests on it."""

import numpy as np

from ai.engines.connection.hsearch.layout import CELLS, Agenda, Circuit, Link, Terrain
from ai.engines.connection.hsearch.link_kernel import link_of
from ai.native.arrays import Float64s, Float64Table, Records
from ai.native.bits_kernel import count_bits, lowest
from ai.native.compiled import kernel

LEAK = 1e-6
BATTERY = 1000.0
# Two cells that touch conduct 1. A connection conducts less for each cell that it needs.
_CONNECTION = 2.0
_BETWEEN_GROUPS = 4.0
_LOSS_PER_CELL = 0.2


@kernel(inner=True)
def _wire(terrain: Terrain, links: Records[Link], agenda: Agenda, circuit: Circuit, empty: int) -> int:
    """Wire up the empty cells and then the sources. Returns how many points that is."""
    count = 0
    for point in range(CELLS + agenda.source_count):
        if point < CELLS and not empty >> point & 1:
            continue
        agenda.unions[count] = point
        for earlier in range(count):
            other = agenda.unions[earlier]
            wire = 0.0
            if point < CELLS:
                wire = float(terrain.near[point] >> other & 1)
            else:
                link = link_of(point - CELLS, other)
                if links[link].full_count:
                    wire = _CONNECTION if other < CELLS else _BETWEEN_GROUPS
                    wire /= 1 + _LOSS_PER_CELL * count_bits(links[link].fulls[0])
            circuit.wires[count, earlier] = circuit.wires[earlier, count] = wire
        circuit.wires[count, count] = 0
        count += 1
    return count


@kernel()
def find_volts(equations: Float64Table, volts: Float64s, count: int) -> None:
    """Gaussian elimination on the upper half of symmetric equations. `volts` starts as their right side."""
    for pivot in range(count):
        above = equations[pivot]
        for row in range(pivot + 1, count):
            if above[row] != 0:
                factor = above[row] / above[pivot]
                below = equations[row]
                # Unsigned, so that no test for a negative index keeps the loop from being vectorised.
                for column in range(np.uint64(row), np.uint64(count)):
                    below[column] -= factor * above[column]
                volts[row] -= factor * volts[pivot]
    for row in range(count - 1, -1, -1):
        rest = volts[row]
        for later in range(row + 1, count):
            rest -= equations[row, later] * volts[later]
        volts[row] = rest / equations[row, row]


@kernel(inner=True)
def add_flow(terrain: Terrain, links: Records[Link], agenda: Agenda, circuit: Circuit, empty: int) -> float:
    """Add the current through each cell to its flow, after an H-search. Returns the total current."""
    count = _wire(terrain, links, agenda, circuit, empty)
    cells = count_bits(empty)
    three_sided = terrain.three_sided
    total = LEAK
    # The battery is put on each side of Y in turn, and elsewhere on one zone of each goal.
    trials = 1 if terrain.goal == terrain.other_goal else 2
    if three_sided:
        trials = 3
    for trial in range(trials):
        goal = terrain.other_goal if trial else terrain.goal
        live = 1 << (trial if three_sided else lowest(goal))
        for row in range(count):
            wires = LEAK
            for column in range(count):
                wires += circuit.wires[row, column]
                circuit.equations[row, column] = -circuit.wires[row, column]
            is_end = row >= cells and (row < cells + 3 or not three_sided)
            zones = agenda.source_zones[row - cells] & goal if is_end else 0
            circuit.equations[row, row] = wires + (BATTERY if zones else 0)
            circuit.volts[row] = BATTERY if zones & live else 0
        find_volts(circuit.equations[:], circuit.volts[:], count)
        for row in range(count):
            flow = 0.0
            for column in range(count):
                flow += circuit.wires[row, column] * abs(circuit.volts[row] - circuit.volts[column])
            if row < cells:
                circuit.flow[agenda.unions[row]] += flow
            elif agenda.source_zones[row - cells] & live:
                total += flow
    return total
