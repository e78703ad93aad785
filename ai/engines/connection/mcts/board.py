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
from ai.native.arrays import Int8s, Int8Table, UInt16Table
from games.bitsets import bits, mask_of
from games.connection.bridges import bridges_through, circuit, edges
from games.connection.connection import ConnectionGame, Stones
from games.connection.graph import Graph, around


def _table(rows: list[list[int]]) -> UInt16Table:
    """Return the rows as one array, with the short ones padded by zeros."""
    width = max(map(len, rows))
    return np.array([row + [0] * (width - len(row)) for row in rows], np.uint16)


def _circuits(graph: Graph) -> UInt16Table:
    """Return each cell's circuit. A short one is padded with its own cell, which is in no bridge."""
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
    below = len(graph.names) + 1
    beside = len(graph.names) + 3
    grid = [[graph.at.get((q, r), below) for q in range(columns)] + [beside] for r in range(rows + 1)]
    return _table(grid), max(map(sum, graph.coords)) + 1


def _rules_of(game: ConnectionGame) -> int:
    if game.rings_win:
        return RINGS
    return NEUTRALS if game.has_neutrals else FILLING


def _places(game: ConnectionGame) -> UInt16Table:
    """Return a row for each place, with the columns ZONES, DEGREE and NEIGHBOURS."""
    graph = game.graph
    size = len(graph.names)
    zones = edges(graph)
    outside = size + len(zones)
    near = [list(cells) for cells in graph.neighbours] + [[] for _ in range(len(zones) + 1)]
    if game.rings_win:
        # Rings are found from all six neighbours in order, so those off the board are listed too.
        near[:size] = [[graph.at.get(coord, outside) for coord in around(cell)] for cell in graph.coords]
    touched = [0] * len(near)
    for zone, (cells, owner) in enumerate(zones):
        for cell in bits(cells):
            touched[cell] |= 1 << zone
            if owner is not None:
                near[cell].append(size + zone)
                near[size + zone].append(cell)
    return _table([[mask, len(row), *row] for mask, row in zip(touched, near, strict=True)])


def _goals(graph: Graph) -> Int8Table:
    """Return, for each colour and each set of zones, 1 if joining those zones wins."""
    zone_sets = np.arange(1 << len(edges(graph)))
    goals = np.zeros((2, len(zone_sets)), np.int8)
    for colour, own in enumerate(graph.goals):
        for goal in map(mask_of, own):
            goals[colour, zone_sets & goal == goal] = 1
    return goals


class FlatBoard:
    """A game's `Geometry`, and the maker of the other arrays that depend on its size."""

    def __init__(self, game: ConnectionGame) -> None:
        graph = game.graph
        self.size = len(graph.names)
        self.rules = _rules_of(game)
        zone_owners = [WALL if owner is None else owner for _, owner in edges(graph)]
        self._blank = np.array([EMPTY] * self.size + zone_owners + [WALL], np.int8)
        y_grid, y_side = _as_y(game)
        self.geometry = Geometry(self.rules, _places(game), _circuits(graph), y_grid, y_side, _goals(graph))

    def cells(self, position: Stones) -> Int8s:
        """Return what each place holds in a position."""
        cells = self._blank.copy()
        for held, mask in (*enumerate(position.stones), (NEUTRAL, position.neutral)):
            cells[list(bits(mask))] = held
        return cells

    def workspace(self, seed: int) -> Workspace:
        """Return fresh working arrays for one thread."""
        places = len(self._blank)
        lanes = np.zeros((WORK + 2, max(places, self.geometry.y_grid.size)), np.int64)
        # Only the first word of the generator is used. The rest keep other threads out of its cache line.
        rng = np.full(16, seed, np.uint64)
        return Workspace(np.zeros(places, np.int8), Scratch.zeros(1), lanes, np.zeros(places, np.uint16), rng)
