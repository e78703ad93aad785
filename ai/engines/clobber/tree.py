"""The search tree of one position, of bounded size."""

import numpy as np

from ai.engines.clobber.layout import WORD_BITS, Layout, words
from ai.engines.clobber.tree_kernel import (
    CLOSED,
    MOST_MOVES,
    NODE_COLUMNS,
    PLACE,
    STEP,
    VISITS,
    WINS,
    expand,
    simulate,
)
from games.game import Move
from games.grid.clobber import Army

_MOST_ROWS = 1_500_000
MOST_GAMES = 2_000_000_000
"""Visits are 32-bit numbers."""


class UctTree:
    """A Monte Carlo tree for one position. `tree_kernel.py` describes its rows."""

    def __init__(self, layout: Layout, position: Army, seed: int) -> None:
        own, other = layout.facing(position)
        self._root = words(own), words(other), layout.stride
        self._seed = seed
        # Rows take up memory only once they are written.
        self._nodes = np.empty((_MOST_ROWS + MOST_MOVES, NODE_COLUMNS), np.int32)
        self._nodes[0] = 0
        self._path = np.zeros(2 * WORD_BITS, np.int32)
        self._used = expand(self._nodes, 1, 0, *self._root)
        self._rows: dict[Move, int] = {}
        for row, (low, step) in enumerate(self._nodes[1 : self._used, [PLACE, STEP]].tolist(), 1):
            source, target = (low, low + step) if own >> low & 1 else (low + step, low)
            self._rows[f"{layout.names[source]}x{layout.names[target]}"] = row

    @property
    def games(self) -> int:
        return int(self._nodes[0, VISITS])

    def search(self, games: int) -> None:
        games = min(games, MOST_GAMES - self.games)
        self._used = simulate(self._nodes, self._used, self._path, *self._root, self._seed, games)

    def close(self, move: Move) -> None:
        """Spend no more games on a move that has been proved."""
        self._nodes[self._rows[move], CLOSED] = True

    def chances(self) -> dict[Move, float | None]:
        """Every move, the most promising first, with its chance of winning if it has been tried."""
        counts = self._nodes[: len(self._rows) + 1, [VISITS, WINS]].tolist()
        ranked = sorted(((counts[row], move) for move, row in self._rows.items()), reverse=True)
        return {move: (wins + 1) / (visits + 2) if visits else None for (visits, wins), move in ranked}
