"""How boards and trees are laid out in flat arrays."""

import numpy as np
from numpy.typing import NDArray

Cells = NDArray[np.int8]
Table = NDArray[np.uint16]
Nodes = NDArray[np.int32]
Numbers = NDArray[np.int64]
Dice = NDArray[np.uint64]
Weights = NDArray[np.float64]

# The rules: exactly one side connects on a full board, or Havannah's, or Nex's.
FILLING, RINGS, NEUTRALS = range(3)

# What a place holds, after the two colours. A wall joins nothing, but can anchor a bridge of either colour.
EMPTY, NEUTRAL, WALL = 2, 3, 4

# The columns of a place in the board table. The cells come first, then the edges and islands.
ZONES, DEGREE, NEIGHBOURS = range(3)

CIRCUIT = 8
"""The places in a walk round a hexagon that passes all six of its bridges."""

# The rows of the scratch table.
GROUP, GROUP_ZONES, OLD_STONES, REACH, WINNERS, FREE, FAVOUR, PATH, PATH_COLOUR = range(9)
# Two rows each, by colour: its stones round a cell, the lanes in which it got the cell, and those it won.
FRIENDS, LANES_HELD, LANES_WON = 9, 11, 13
SCRATCH_ROWS = 15

# A simulation plays this many games side by side, one in each bit of a word. A won game is a point.
LANES = 64
# The rows of the lane table: one for each colour, and then room to find the winner in.
WORK = 2

# The entries of a tuning.
ONE_GAME, RAVE_WEIGHT, EXPLORATION, PRIOR_GAMES, RIPE_VISITS, EAGER_VISITS = range(6)
BRIDGE_BIAS, NEAR_BIAS, REPLY_BIAS = range(6, 9)

# An action is a cell and a kind of pick. Only Nex has kinds other than PLACE.
CELL_BITS = 10
CELL_MASK = (1 << CELL_BITS) - 1
PLACE, NEUTRALISE, PROMOTE, PROMOTE_SECOND, DEMOTE, PLACE_ALONE, PROMOTE_ALONE = range(7)
NO_ACTION = -1
GIVING_UP = 1 << NEUTRALISE | 1 << DEMOTE
"""A bit for each kind of pick that makes its cell neutral."""

# The columns of a node. Points and proofs are those of the player who makes its action.
ACTION, CHILDREN, PROOF, VISITS, POINTS, RAVE_VISITS, RAVE_POINTS, BIAS = range(8)
NODE_COLUMNS = 8
OPEN, LOST, DRAWN, WON = -1, 0, 1, 2

# Node 0 is the root. A node's CHILDREN names a header row, which its children follow.
BLOCK_SIZE, NEW_PARENT, FAVOURITE = range(3)
