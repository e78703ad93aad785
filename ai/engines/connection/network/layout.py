"""How the network, its board and its tree are laid out in arrays."""

from typing import NamedTuple

from ai.engines.connection.mcts.layout import Scratch
from ai.native.arrays import (
    Float32,
    Float32s,
    Float32Table,
    Int8s,
    Int8Table,
    Int16Table,
    Int32,
    Int32s,
    Int32Table,
    Int64s,
    Int64Table,
    Records,
    Struct,
    UInt16s,
    UInt16Table,
    UInt64s,
)

TAPS = 7
BLOCKS = 4
WIDTH = 32
"""A convolution reads a cell and its six neighbours. After the first, they come in residual blocks of two."""
PLANES = 16
# The inputs that all games share. LEAN goes straight into the policy, and LEAD into the value.
OWN, OTHER, ONES, OWN_EDGE, OTHER_EDGE, LEAN, LEAD, FIRST_SPECIAL = range(8)

# Fixed point: an activation of 1 is ONE, and a weight of 1 is 2 ** WEIGHT_BITS.
ONE = 256
WEIGHT_BITS = 12
LARGEST_WEIGHT = 7.9

UNDECIDED = 2.0
BLOCK = 3.0
"""In place of a value from -1 to 1: the inputs do not settle a position, or they leave just one move."""


class Weights(NamedTuple):
    """A network's parameters, as the kernels read them."""

    taps: Int16Table
    """A row for each layer, tap and pair of inputs."""
    biases: Float32Table
    pooling: Float32Table
    """For each block, what the mean of each channel adds to the biases of its first layer."""
    policy: Float32s
    """A weight for each channel, and then LEAN's."""
    hidden: Float32Table
    """From the mean and the maximum of each channel, and then a bias."""
    value: Float32s
    """A weight for each hidden unit, then a bias, and then LEAD's."""


class Shape(NamedTuple):
    """A board as the network sees it. The last three are those of the tree search's `Geometry`."""

    taps: Int32Table
    """Where each tap of a cell reads. Off the board, that is a row of zeros."""
    second_taps: Int32Table
    """The same for the second colour, which in Hex sees the board mirrored, as if it were the first."""
    edges: Int32Table
    """For each cell, by colour: a bit for each zone that it touches and that the colour needs."""
    marks: Int32Table
    """For each cell: its OWN_EDGE input for each colour to move, and then its OTHER_EDGE."""
    zones_needed: int
    """2 in Hex, 3 in Y, and 0 in Havannah, which has inputs of its own."""
    circuits: UInt16Table
    places: UInt16Table
    goals: Int8Table


class NetworkScratch(NamedTuple):
    """The working arrays that one thread keeps to itself."""

    cells: Int8s
    """The position to judge."""
    planes: Int16Table
    """The network's inputs. This and the next two have a row for each cell."""
    trunk: Int16Table
    """The activations between blocks."""
    middle: Int16Table
    """The activations inside a block."""
    biases: Int32s
    pooled: Float32s
    logits: Float32s
    """The policy's output for each cell."""
    lanes: Int64Table
    """The random games behind the inputs of Hex and Y."""
    nearness: Int16Table
    """The distances behind the inputs of Havannah."""
    groups: Records[Scratch]
    """For the tree search's kernels, which find Havannah's groups and wins."""
    order: UInt16s
    path: Int32s
    rng: UInt64s


class Edge(Struct):
    """A move, and the position after it. Row 0 is the root. Values are for the player who makes the move."""

    cell: Int32
    first: Int32
    """The row of its first child; 0 until it has children."""
    children: Int32
    visits: Int32
    total: Float32
    prior: Float32


class Tree(NamedTuple):
    """A search tree with its root position, as the kernels read them."""

    edges: Records[Edge]
    shared: Int64s
    """What the threads share: their lock, at LOCK, and how many rows are in use, at USED."""
    cells: Int8s
    mover: int
    fair: bool
    """Whether the mover wants the most even move, since a strong one would be swapped."""


LOCK, USED = range(2)
