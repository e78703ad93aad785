"""The arrays that one thread of the search keeps to itself."""

from typing import NamedTuple

import numpy as np

from ai.connection.board import Board
from ai.connection.layout import SCRATCH_ROWS, WORK, Cells, Dice, Nodes, Numbers, Table

_DICE_WORDS = 16
"""Only the first is used. The rest keep another thread's dice out of its cache line."""


class Workspace(NamedTuple):
    cells: Cells
    scratch: Nodes
    lanes: Numbers
    """How the games of the last simulation ended."""
    order: Table
    dice: Dice


def workspace(board: Board, seed: int) -> Workspace:
    places = len(board.places)
    return Workspace(
        np.zeros(places, np.int8),
        np.zeros((SCRATCH_ROWS, 3 * places), np.int32),
        np.zeros((WORK + 2, max(places, board.y_grid.size)), np.int64),
        np.zeros(places, np.uint16),
        np.full(_DICE_WORDS, seed, np.uint64),
    )
