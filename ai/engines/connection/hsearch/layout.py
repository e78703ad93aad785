"""The structures that the kernels share. A set of cells is one signed 64-bit word.

A full connection holds whoever moves, and a semi connection needs a move first. A carrier is the empty cells
that a connection or a proof needs. A zone is an edge, a side or an island, and a source is where connections
start: a group of stones, or a side of Y.
"""

from typing import NamedTuple

from ai.native.arrays import Float64s, Float64Table, Int64s, Records, Struct, UInt8s, shape

CELLS = 64
NOBODY = -1
ANY_MOVE = -1
ALL = -1
SOURCES = 24
POINTS = CELLS + SOURCES
MOST_FULLS = 8
MOST_SEMIS = 20
MOST_QUEUED = 4096
_MOST_GROUPS = 256


class Terrain(Struct):
    """The arena as one colour sees it. A goal is a set of zones, and a colour with one goal has it twice."""

    open_cells: int
    goal: int
    other_goal: int
    three_sided: int
    """Whether the game is Y."""
    near: Int64s = shape(CELLS)
    """Each cell's neighbours."""
    cell_zones: Int64s = shape(CELLS)
    # The groups that were on the board when the arena was made: their empty neighbours, and their zones.
    fixed_groups: int
    fixed_reach: Int64s = shape(_MOST_GROUPS)
    fixed_zones: Int64s = shape(_MOST_GROUPS)
    # The rest describes the position last surveyed.
    groups: int
    reach: Int64s = shape(_MOST_GROUPS)
    zones: Int64s = shape(_MOST_GROUPS)
    joined: Int64s = shape(CELLS)
    """For each cell: itself, and the empty cells that a stone there would touch, also through groups."""
    touched: Int64s = shape(CELLS)
    """The same for zones."""
    killers: Int64s = shape(CELLS)
    """For each cell, the replies that would make a stone there useless."""


class Link(Struct):
    """The connections from a source (a group, or a side of Y) to a point (a cell, or CELLS + a source)."""

    full_count: int
    semi_count: int
    common: int
    """The cells that are in every semi connection's carrier."""
    fulls: Int64s = shape(MOST_FULLS)
    semis: Int64s = shape(MOST_SEMIS + 1)


class Agenda(Struct):
    """Everything else that one H-search keeps."""

    moving: int
    """Whether this colour is to move, so that a semi connection is enough to win."""
    done: int
    """Whether a win has been found."""
    must_play: int
    """The cells that are in every threat, where the opponent must therefore play."""
    key: int
    """The move that wins, or ANY_MOVE."""
    source_count: int
    relays: int
    """The sources before this one are never the middle of a connection."""
    source_reach: Int64s = shape(SOURCES)
    source_zones: Int64s = shape(SOURCES)
    steps: Int64s = shape(CELLS)
    hops: Int64s = shape(CELLS)
    """For each cell, `steps` has the cells that it touches, and `hops` those that are a bridge away."""
    threat_count: int
    threats: Int64s = shape(CELLS + 1)
    """The carriers of the connections that meet the goal."""
    unions: Int64s = shape(MOST_SEMIS**2)
    """Scratch space, which the circuit also borrows for its list of points."""
    # New full connections wait in one list for each size of carrier.
    queued: int
    smallest: int
    first: Int64s = shape(CELLS + 1)
    next: Int64s = shape(MOST_QUEUED)
    link: Int64s = shape(MOST_QUEUED)
    link_carrier: Int64s = shape(MOST_QUEUED)


class Circuit(Struct):
    """The arrays of `circuit_kernel`. Its result is `flow`, the current through each cell."""

    wires: Float64Table = shape(POINTS, POINTS)
    equations: Float64Table = shape(POINTS, POINTS)
    volts: Float64s = shape(POINTS)
    flow: Float64s = shape(CELLS)


class Node(Struct):
    """A row of the table of positions. Each pair is by colour."""

    work: int
    """How much search the row has cost. It is 0 in a row that is free."""
    mover: int
    stones: Int64s = shape(2)
    filled: Int64s = shape(2)
    """The stones, with dead and captured cells added."""
    winner: int
    move: int
    carrier: int
    """The proof's carrier. While the position is open, that of the refutations so far."""
    remaining: int
    """The moves that have not been refuted."""
    sound: int
    """The moves that no reply kills."""
    # These only guide the search.
    to_win: float
    to_lose: float
    bias: float
    order: UInt8s = shape(CELLS)


class Workspace(NamedTuple):
    """One terrain, one agenda and one half of the links for each colour."""

    terrains: Records[Terrain]
    links: Records[Link]
    agendas: Records[Agenda]
    circuits: Records[Circuit]
    path: Int64s
