"""A game's graph and positions as the arrays that the kernels read."""

import numpy as np

from ai.engines.connection.mcts.layout import (
    CIRCUIT,
    EMPTY,
    FILLING,
    NEUTRAL,
    NEUTRALS,
    RINGS,
    WALL,
    WORK,
    Geometry,
    Scratch,
    Workspace,
)
from ai.native.arrays import Int8s, UInt16Table
from games.bitsets import bits, mask_of
from games.connection.bridges import bridges_through, circuit, edges
from games.connection.connection import ConnectionGame, Stones
from games.connection.graph import Graph, around


def _table(rows: list[list[int]]) -> UInt16Table:
    width = max(map(len, rows))
    return np.array([row + [0] * (width - len(row)) for row in rows], np.uint16)


def _circuits(graph: Graph) -> UInt16Table:
    """A short circuit is padded with its own cell, which neither anchors nor mends a bridge."""
    rows = [circuit(bridges) for bridges in bridges_through(graph).values()]
    width = max(CIRCUIT, *map(len, rows))
    return _table([row + [cell] * (width - len(row)) for cell, row in enumerate(rows)])


def _as_y(game: ConnectionGame) -> tuple[UInt16Table, int]:
    """The places as the corner of a board of Y with the same winner, and its side; 0 if there is none.

    Hex is Y with the two corners beyond the rhombus filled, each by the owner of the edge that it hides.
    One row and one column stand for those.
    """
    graph = game.graph
    if not game.is_y_in_disguise:
        return _table([[0]]), 0
    columns, rows = (max(axis) + 1 for axis in zip(*graph.coords, strict=True))
    below, beside = len(graph.names) + 1, len(graph.names) + 3
    grid = [[graph.at.get((q, r), below) for q in range(columns)] + [beside] for r in range(rows + 1)]
    return _table(grid), max(map(sum, graph.coords)) + 1


class FlatBoard:
    def __init__(self, game: ConnectionGame) -> None:
        graph = game.graph
        self.size = size = len(graph.names)
        self.rules = RINGS if game.rings_win else NEUTRALS if game.has_neutrals else FILLING
        zones = edges(graph)
        outside = size + len(zones)
        self._blank = np.array(
            [EMPTY] * size + [WALL if c is None else c for _, c in zones] + [WALL], np.int8
        )

        near = [list(cells) for cells in graph.neighbours] + [[] for _ in range(len(zones) + 1)]
        if self.rules == RINGS:
            near[:size] = [[graph.at.get(coord, outside) for coord in around(cell)] for cell in graph.coords]
        touched = [0] * len(near)
        for zone, (cells, colour) in enumerate(zones):
            for cell in bits(cells):
                touched[cell] |= 1 << zone
                if colour is not None:
                    near[cell].append(size + zone)
                    near[size + zone].append(cell)
        places = _table([[mask, len(row), *row] for mask, row in zip(touched, near, strict=True)])
        circuits = _circuits(graph)
        y_grid, y_side = _as_y(game)

        zone_sets = np.arange(1 << len(zones))
        goals = np.zeros((2, len(zone_sets)), np.int8)
        for colour, own in enumerate(graph.goals):
            for goal in map(mask_of, own):
                goals[colour, zone_sets & goal == goal] = 1
        self.geometry = Geometry(self.rules, places, circuits, y_grid, y_side, goals)

    def cells(self, position: Stones) -> Int8s:
        cells = self._blank.copy()
        for held, mask in (*enumerate(position.stones), (NEUTRAL, position.neutral)):
            cells[list(bits(mask))] = held
        return cells

    def workspace(self, seed: int) -> Workspace:
        places = len(self._blank)
        lanes = np.zeros((WORK + 2, max(places, self.geometry.y_grid.size)), np.int64)
        # Only the first word of the generator is used. The rest keep other threads out of its cache line.
        rng = np.full(16, seed, np.uint64)
        return Workspace(np.zeros(places, np.int8), Scratch.zeros(1), lanes, np.zeros(places, np.uint16), rng)
