"""How boards and trees are laid out in flat arrays.

Numba's cache notices a change only in a kernel's own file. After editing this module or a kernel that
others call, delete this package's `__pycache__`.
"""

import numpy as np
from numpy.typing import NDArray

Cells = NDArray[np.int8]
Table = NDArray[np.int16]
Nodes = NDArray[np.int32]
Numbers = NDArray[np.int64]
Dice = NDArray[np.uint64]

# The rules: exactly one side connects on a full board, or Havannah's, or Nex's.
FILLING, RINGS, NEUTRALS = range(3)

# What a place holds, after the two colours. A wall joins nothing, but can anchor a bridge of either colour.
EMPTY, NEUTRAL, WALL = 2, 3, 4

# The columns of a place in the board table. The cells come first, then the edges and islands.
ZONES, DEGREE, NEIGHBOURS = range(3)

# The rows of the scratch table.
GROUP, GROUP_ZONES, OLD_STONES, QUEUE, SLOT, PATH, PATH_COLOUR = range(7)
SCRATCH_ROWS = 7

# An action is a cell and a kind of pick. Only Nex has kinds other than PLACE.
CELL_BITS = 10
CELL_MASK = (1 << CELL_BITS) - 1
PLACE, NEUTRALISE, PROMOTE, PROMOTE_SECOND, DEMOTE, PLACE_ALONE, PROMOTE_ALONE = range(7)
NO_ACTION = -1

# The columns of a node. Points and proofs are those of the player who makes its action.
ACTION, CHILDREN, PROOF, VISITS, POINTS, RAVE_VISITS, RAVE_POINTS, BIAS = range(8)
NODE_COLUMNS = 8
OPEN, LOST, DRAWN, WON = -1, 0, 1, 2

# Node 0 is the root. A node's CHILDREN names a header row, which its children follow.
BLOCK_SIZE, NEW_PARENT = 0, 1
