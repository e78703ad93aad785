"""The latest examples of one board, and batches drawn from them."""

import numpy as np

from ai.engines.connection.mcts.layout import EMPTY
from ai.engines.connection.network.board import NetworkBoard
from ai.engines.connection.network.layout import ONE, PLANES
from ai.engines.connection.network.search_kernel import fill_planes
from ai.engines.connection.symmetry import symmetries
from ai.training.self_play import Examples
from games.connection.connection import ConnectionGame


class Replay:
    """The games kept for one size of board."""

    def __init__(self, game: ConnectionGame) -> None:
        self.board = NetworkBoard(game)
        self._symmetries = np.array(symmetries(game.graph))
        self.games: list[Examples] = []
        self._scratch = self.board.scratch(1)
        places = np.array(self.board.coords)
        places -= places.min((0, 1))
        self.side = int(places.max()) + 1
        self.squares = places[..., 1] * self.side + places[..., 0]
        """Where each colour sees each cell, on a square grid."""

    def planes(self, cells: np.ndarray, mover: int) -> np.ndarray:
        """Return the network's inputs for a position. The next call overwrites them."""
        self._scratch.cells[:] = cells
        fill_planes(self.board.shape, mover, self._scratch)
        return self._scratch.planes[: self.board.size, :PLANES]

    def batch(self, games: list[Examples], count: int, rng: np.random.Generator) -> tuple[np.ndarray, ...]:
        """Draw positions under random symmetries. Returns their planes, legal moves, policies and values."""
        size = self.board.size
        area = self.side**2
        planes = np.zeros((count, area, PLANES), np.int16)
        legal = np.zeros((count, area), bool)
        policies = np.zeros((count, area), np.float32)
        values = np.zeros(count, np.float32)
        ends = np.cumsum([len(game.values) for game in games])
        picks = rng.integers(ends[-1], size=count)
        turns = rng.integers(len(self._symmetries), size=count)
        for row, number in enumerate(np.searchsorted(ends, picks, "right")):
            game = games[number]
            ply = picks[row] - ends[number]
            order = self._symmetries[turns[row]]
            cells = game.cells[ply].copy()
            mover = int(game.movers[ply])
            cells[:size] = cells[order]
            squares = self.squares[mover]
            planes[row, squares] = self.planes(cells, mover)
            legal[row, squares] = cells[:size] == EMPTY
            policies[row, squares] = game.policies[ply][order]
            values[row] = game.values[ply]
        return planes.reshape(count, self.side, self.side, PLANES) / np.float32(ONE), legal, policies, values
