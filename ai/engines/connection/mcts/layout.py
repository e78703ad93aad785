"""How boards and trees are laid out in flat arrays."""

from typing import NamedTuple

from ai.native.arrays import (
    Int8s,
    Int8Table,
    Int32s,
    Int32Table,
    Int64Table,
    Records,
    Struct,
    UInt16s,
    UInt16Table,
    UInt64s,
    shape,
)

# The rules: exactly one side connects on a full board, or Havannah's, or Nex's.
FILLING, RINGS, NEUTRALS = range(3)

# What a place holds, after the two colours. A wall joins nothing, but can anchor a bridge of either colour.
EMPTY = 2
NEUTRAL = 3
WALL = 4

# The columns of a place in the board table. The cells come first, then the edges and islands.
ZONES, DEGREE, NEIGHBOURS = range(3)

CIRCUIT = 8
"""The places in a walk round a hexagon that passes all six of its bridges."""

# A simulation plays this many games side by side, one in each bit of a word. A won game is a point.
LANES = 64
# The rows of the lane table: one for each colour, and then room to find the winner in.
WORK = 2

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
OPEN = -1
LOST = 0
DRAWN = 1
WON = 2

# Node 0 is the root. A node's CHILDREN names a header row, which its children follow.
BLOCK_SIZE, NEW_PARENT, FAVOURITE = range(3)

_MOST_PLACES = 384


class Geometry(NamedTuple):
    """A board as the kernels read it. Its places are the cells, the zones, and one for all off the board."""

    rules: int
    places: UInt16Table
    """A row for each place: the zones that it touches, and how many neighbours it has, and which."""
    circuits: UInt16Table
    """A row for each cell: a walk round it, in which any three places in a row may be a bridge."""
    y_grid: UInt16Table
    """The places arranged as a board of Y that has the same winner."""
    y_side: int
    """The side of that board, or 0 if the game cannot be played as Y."""
    goals: Int8Table
    """For each colour, which sets of zones win."""


class Scratch(Struct):
    """One thread's working arrays. Most have an item for each place."""

    group: Int32s = shape(_MOST_PLACES)
    """A union-find forest of the stones. The next two hold at the root of each group."""
    group_zones: Int32s = shape(_MOST_PLACES)
    old_stones: Int32s = shape(_MOST_PLACES)
    """How many of the group's stones were there before the playout."""
    reach: Int32s = shape(_MOST_PLACES)
    """The zones that a stone's group touches, in the bits of its colour."""
    winners: Int32s = shape(_MOST_PLACES)
    """A bit for each colour that would connect by playing here."""
    free: Int32s = shape(_MOST_PLACES)
    """The cells that a playout of Havannah has yet to draw."""
    favour: Int32s = shape(_MOST_PLACES)
    path: Int32s = shape(3 * _MOST_PLACES)
    """The nodes from the root to the leaf, and beside them the colour that made each one's action."""
    path_colour: Int32s = shape(3 * _MOST_PLACES)
    # By colour: its stones round a cell, the lanes in which it got the cell, and those that it won.
    friends: Int32Table = shape(2, _MOST_PLACES)
    lanes_held: Int32Table = shape(2, _MOST_PLACES)
    lanes_won: Int32Table = shape(2, _MOST_PLACES)


class Workspace(NamedTuple):
    """The arrays that one thread of the search keeps to itself."""

    cells: Int8s
    scratch: Records[Scratch]
    lanes: Int64Table
    """How the games of the last simulation ended."""
    order: UInt16s
    rng: UInt64s


class Root(NamedTuple):
    """The position from which every simulation starts."""

    cells: Int8s
    mover: int
    fair: bool
    """Whether the mover wants the most even move, since a strong one would be swapped."""
