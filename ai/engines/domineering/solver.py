"""The compiled solver, for positions that fit in 8x8. Importing this module compiles its kernel."""

import numpy as np

from ai.core.slices import Work
from ai.engines.domineering.proof_kernel import (
    BUCKET_COLUMNS,
    EXPANDED,
    FRAME_COLUMNS,
    FREE,
    LISTED,
    OPEN,
    WON,
    prove,
)
from games.bitsets import bits, mask_of
from games.game import Side
from games.grid.domineering import Domineering

_SIDE = 8
_KEPT_BUCKETS = 1 << 19
_MOST_BUCKETS = 1 << 24
_POSITIONS_A_STEP = 600


class Solver:
    """Proves who wins, and keeps its proofs. Its table takes up memory only as it is filled."""

    def __init__(self, game: Domineering, most_bytes: int = 0) -> None:
        self._grid = game.grid
        affordable = 1 << max(most_bytes // (8 * BUCKET_COLUMNS), 1).bit_length() - 1
        self._table = np.zeros((min(max(affordable, _KEPT_BUCKETS), _MOST_BUCKETS), BUCKET_COLUMNS), np.int64)
        self.examined = 0

    @property
    def nbytes(self) -> int:
        return self._table.nbytes

    def wins(self, free: int, side: Side) -> Work[bool]:
        """Prove whether the side to move wins."""
        frames = np.zeros((_SIDE * _SIDE // 2 + 1, FRAME_COLUMNS), np.int64)
        frames[0, FREE] = np.uint64(self._word(free, side)).astype(np.int64)
        frames[0, LISTED] = -1
        progress = np.zeros(2, np.int64)
        while (
            outcome := prove(frames, progress, int(progress[EXPANDED]) + _POSITIONS_A_STEP, self._table)
        ) == OPEN:
            self.examined += _POSITIONS_A_STEP
            yield
        return outcome == WON

    def _word(self, free: int, side: Side) -> int:
        """Return the free squares in an 8x8 board, turned so that the mover lays upright dominoes."""
        squares = (divmod(square, self._grid.columns) for square in bits(self._grid.in_corner(free)))
        if side is Side.FIRST:
            return mask_of(_SIDE * row + column for row, column in squares)
        return mask_of(_SIDE * column + row for row, column in squares)
