"""The part of a large board that one colour is most likely to need, found by passing a current through it.

A colour that wins with only these cells wins with all of them, so a poor choice can cost a proof, but
never make a false one.
"""

from functools import lru_cache

import numpy as np

from ai.core.slices import Work
from ai.engines.connection.hsearch.circuit_kernel import BATTERY, LEAK, find_volts
from ai.native.arrays import Float64s, Int64Table
from games.bitsets import bits, mask_of
from games.connection.bridges import bridges_through
from games.connection.graph import Graph

# Resistances, beside 1 for an empty cell.
_STONE = 0.001
_BRIDGE_CELL = 0.01
_KEPT_EACH_ROUND = 0.7
_FAVOUR_FOR_BUSY_CELLS = 0.3


class Corridors:
    """One colour's corridors in one position, the most promising first."""

    def __init__(self, graph: Graph, colour: int, own: int, empty: int) -> None:
        self._graph = graph
        self._goals = graph.goals[colour]
        self._empty = np.array(list(bits(empty)))
        zones = mask_of(len(graph.names) + zone for goal in self._goals for zone in goal)
        self._resistance = np.full(len(graph.names) + len(graph.zones), np.inf)
        self._resistance[self._empty] = 1.0
        self._resistance[_bridge_cells(graph, own, zones, empty)] = _BRIDGE_CELL
        self._resistance[list(bits(own | zones))] = _STONE
        self._uses = np.zeros(len(self._resistance))

    def another(self, width: int) -> Work[int]:
        """Return a new corridor of at most `width` empty cells.

        The cells of earlier corridors resist more, so that each one differs.
        """
        graph = self._graph
        cells = self._empty
        resistance = self._resistance * (1 + self._uses)
        goal = self._goals[0]
        if len(self._goals) > 1:
            goal = max(
                self._goals,
                key=lambda zones: _currents(graph, resistance, zones)[len(graph.names) + zones[0]],
            )
        # Dropping the idlest cells a few at a time gathers the current into one route.
        while len(cells) > width:
            currents = _currents(graph, resistance, goal)
            busiest = cells[np.argsort(-currents[cells], kind="stable")]
            cells, idle = np.split(busiest, [max(width, int(_KEPT_EACH_ROUND * len(cells)))])
            resistance[idle] = np.inf
            busyness = currents[cells] / (currents[cells].mean() + LEAK) + 0.05
            resistance[cells] /= busyness**_FAVOUR_FOR_BUSY_CELLS
            yield
        self._uses[cells] += 1
        return mask_of(cells.tolist())


def _bridge_cells(graph: Graph, own: int, zones: int, empty: int) -> list[int]:
    """Return the empty cells that lie in a bridge between two own stones, or a stone and its edge."""
    bridges = bridges_through(graph)
    ends = own | zones
    near = 0
    for stone in bits(own):
        near |= graph.adjacent[stone]
    return [
        cell
        for cell in bits(near & empty)
        if any(own >> stone & ends >> far_end & empty >> reply & 1 for stone, far_end, reply in bridges[cell])
    ]


@lru_cache(maxsize=4)
def _wires(graph: Graph) -> Int64Table:
    """The two ends of every wire, the lower first. The zones are numbered after the cells."""
    touching = (*graph.adjacent, *graph.zones)
    return np.array([(cell, far) for far, near in enumerate(touching) for cell in bits(near) if cell < far]).T


def _currents(graph: Graph, resistance: Float64s, goal: tuple[int, ...]) -> Float64s:
    """The current through each cell and zone. In Y each side in turn is live."""
    conducts = np.isfinite(resistance)
    place = np.cumsum(conducts) - 1
    wires = _wires(graph)
    low, high = wires[:, conducts[wires].all(axis=0)]
    conductance = 1 / (resistance[low] + resistance[high])
    count = int(conducts.sum())
    one = place[low]
    other = place[high]
    ends = place[len(graph.names) + np.array(goal)]
    diagonal = np.bincount(one, conductance, count) + np.bincount(other, conductance, count) + LEAK
    diagonal[ends] += BATTERY
    flow = np.zeros(len(low))
    live_ends = ends if len(goal) > 2 else ends[:1]
    for live in live_ends:
        equations = np.diag(diagonal)
        volts = np.zeros(count)
        equations[one, other] = -conductance
        volts[live] = BATTERY
        find_volts(equations, volts, count)
        flow += conductance * np.abs(volts[one] - volts[other])
    places = len(resistance)
    return np.add(np.bincount(low, flow, places), np.bincount(high, flow, places), dtype=np.float64)
