"""A game's board as the network sees it."""

import numpy as np

from ai.engines.connection.mcts.board import FlatBoard
from ai.engines.connection.mcts.layout import Scratch
from ai.engines.connection.network.layout import WIDTH, Desk, Shape
from ai.native.arrays import Int32Table
from games.connection.connection import ConnectionGame
from games.connection.graph import AROUND
from games.views import Coord

OFFSETS = ((0, 0), *AROUND)
"""What each tap reads."""
_LANE_ROWS, _LANE_WORDS, _CORNERS = 5, 8, 0b111111
_CACHE_LINE = 64


def aligned(rows: int, columns: int, kind: type) -> np.ndarray:
    """Zeros that start on a cache line, so that no vector straddles two."""
    raw = np.zeros(rows * columns * np.dtype(kind).itemsize + _CACHE_LINE, np.uint8)
    start = -raw.ctypes.data % _CACHE_LINE
    return raw[start : start - _CACHE_LINE or None].view(kind).reshape(rows, columns)


class NetworkBoard:
    def __init__(self, game: ConnectionGame) -> None:
        self.flat, graph = FlatBoard(game), game.graph
        self.size = size = len(graph.names)
        mirrored = [(r, q) for q, r in graph.coords]
        self.coords = list(graph.coords), mirrored if game.swap_is_mirrored else list(graph.coords)
        """Where each colour sees each cell."""
        geometry = self.flat.geometry
        # Past the cells, the zones and the padding.
        self._nowhere = len(geometry.places) + 4
        touched = np.array(
            [sum((zone >> cell & 1) << at for at, zone in enumerate(graph.zones)) for cell in range(size)]
        )
        if game.rings_win:
            edges, needed = [touched, touched], 0
            marks = [touched > _CORNERS] * 2 + [touched & _CORNERS > 0] * 2
        else:
            needed = len(graph.goals[0][0])
            own = [touched >> goals[0][0] & (1 << needed) - 1 for goals in graph.goals]
            # Hex has no third zone, so every cell is taken to touch it.
            edges = [zones | (needed == 2) << 2 for zones in own]
            marks = [own[0] > 0, own[1] > 0, own[1] > 0, own[0] > 0]
        tables = (np.ascontiguousarray(np.transpose(it), np.int32) for it in (edges, marks))
        first, second = map(self._taps, self.coords)
        self.shape = Shape(
            first,
            second,
            next(tables),
            next(tables),
            needed,
            geometry.circuits,
            geometry.places,
            geometry.goals,
        )

    def _taps(self, coords: list[Coord]) -> Int32Table:
        at = {coord: cell for cell, coord in enumerate(coords)}
        rows = [[at.get((q + dq, r + dr), self._nowhere) for dq, dr in OFFSETS] for q, r in coords]
        return np.array(rows + [[self._nowhere] * len(OFFSETS)] * (-len(rows) % 4), np.int32)

    def desk(self, seed: int) -> Desk:
        rows, places = self._nowhere + 1, len(self.flat.geometry.places)
        planes, trunk, middle, nearness = (aligned(rows, WIDTH, np.int16) for _ in range(4))
        return Desk(
            np.zeros(places, np.int8),
            planes,
            trunk,
            middle,
            np.zeros(WIDTH, np.int32),
            np.zeros(3 * WIDTH, np.float32),
            np.zeros(self.size, np.float32),
            aligned(rows * _LANE_ROWS, _LANE_WORDS, np.int64),
            nearness,
            Scratch.zeros(1),
            np.zeros(rows + WIDTH, np.uint16),
            np.zeros(rows, np.int32),
            np.full(16, seed, np.uint64),
        )
