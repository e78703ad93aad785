"""A game's board as the network sees it."""

import numpy as np

from ai.engines.connection.mcts.board import FlatBoard
from ai.engines.connection.mcts.layout import Scratch
from ai.engines.connection.network.layout import WIDTH, NetworkScratch, Shape
from ai.native.arrays import Int32Table
from games.bitsets import mask_of
from games.connection.connection import ConnectionGame
from games.connection.graph import AROUND
from games.views import Coord

OFFSETS = ((0, 0), *AROUND)
"""What each tap reads."""
_LANE_ROWS = 5
_LANE_WORDS = 8
_CORNERS = 0b111111
_CACHE_LINE = 64


def aligned(rows: int, columns: int, kind: type) -> np.ndarray:
    """Return zeros that start on a cache line, so that no vector straddles two."""
    size = rows * columns * np.dtype(kind).itemsize
    raw = np.zeros(size + _CACHE_LINE, np.uint8)
    start = -raw.ctypes.data % _CACHE_LINE
    return raw[start : start + size].view(kind).reshape(rows, columns)


def _zone_inputs(game: ConnectionGame) -> tuple[Int32Table, Int32Table, int]:
    """Return the `edges`, `marks` and `zones_needed` of a `Shape`."""
    graph = game.graph
    touched = np.array(
        [
            mask_of(zone for zone, cells in enumerate(graph.zones) if cells >> cell & 1)
            for cell in range(len(graph.names))
        ]
    )
    if game.rings_win:
        on_a_side = touched > _CORNERS
        on_a_corner = (touched & _CORNERS) > 0
        return _columns(touched, touched), _columns(on_a_side, on_a_side, on_a_corner, on_a_corner), 0
    needed = len(graph.goals[0][0])
    # A goal's zones are numbered in a row, so a shift and a mask pick them out.
    first, second = ((touched >> goals[0][0]) & ((1 << needed) - 1) for goals in graph.goals)
    # Hex has no third zone, so every cell is taken to touch it.
    third = 0b100 if needed == 2 else 0
    return (
        _columns(first | third, second | third),
        _columns(first > 0, second > 0, second > 0, first > 0),
        needed,
    )


def _columns(*columns: np.ndarray) -> Int32Table:
    return np.ascontiguousarray(np.transpose(columns), np.int32)


class NetworkBoard:
    """A game's `Shape`, and the maker of the scratch arrays that depend on its size."""

    def __init__(self, game: ConnectionGame) -> None:
        self.flat = FlatBoard(game)
        graph = game.graph
        self.size = len(graph.names)
        mirrored = [(r, q) for q, r in graph.coords]
        self.coords = list(graph.coords), mirrored if game.swap_is_mirrored else list(graph.coords)
        """Where each colour sees each cell."""
        geometry = self.flat.geometry
        # Past the cells, the zones and the padding.
        self._nowhere = len(geometry.places) + 4
        edges, marks, needed = _zone_inputs(game)
        first, second = map(self._taps, self.coords)
        self.shape = Shape(
            first, second, edges, marks, needed, geometry.circuits, geometry.places, geometry.goals
        )

    def _taps(self, coords: list[Coord]) -> Int32Table:
        """Return the place that each tap of each cell reads, padded to a multiple of four cells."""
        at = {coord: cell for cell, coord in enumerate(coords)}
        rows = [[at.get((q + dq, r + dr), self._nowhere) for dq, dr in OFFSETS] for q, r in coords]
        return np.array(rows + [[self._nowhere] * len(OFFSETS)] * (-len(rows) % 4), np.int32)

    def scratch(self, seed: int) -> NetworkScratch:
        """Return fresh working arrays for one thread."""
        rows = self._nowhere + 1
        return NetworkScratch(
            cells=np.zeros(len(self.flat.geometry.places), np.int8),
            planes=aligned(rows, WIDTH, np.int16),
            trunk=aligned(rows, WIDTH, np.int16),
            middle=aligned(rows, WIDTH, np.int16),
            biases=np.zeros(WIDTH, np.int32),
            pooled=np.zeros(3 * WIDTH, np.float32),
            logits=np.zeros(self.size, np.float32),
            lanes=aligned(rows * _LANE_ROWS, _LANE_WORDS, np.int64),
            nearness=aligned(rows, WIDTH, np.int16),
            groups=Scratch.zeros(1),
            order=np.zeros(rows + WIDTH, np.uint16),
            path=np.zeros(rows, np.int32),
            rng=np.full(16, seed, np.uint64),
        )
