"""The structures that the kernels share. A set of cells is one signed 64-bit word."""

from typing import NamedTuple

from ai.native.arrays import Float64s, Float64Table, Int64s, Records, Struct, UInt8s, shape

CELLS = 64
NOBODY = -1
ANY_MOVE = -1
ALL = -1
SOURCES = 24
POINTS = CELLS + SOURCES
MOST_FULLS, MOST_SEMIS = 8, 20
MOST_QUEUED = 4096
_MOST_GROUPS = 256


class Terrain(Struct):
    """The arena as one colour sees it. A goal is a set of zones, and a colour with one goal has it twice."""

    open_cells: int
    goal: int
    other_goal: int
    three_sided: int
    near: Int64s = shape(CELLS)
    cell_zones: Int64s = shape(CELLS)
    fixed_groups: int
    fixed_reach: Int64s = shape(_MOST_GROUPS)
    fixed_zones: Int64s = shape(_MOST_GROUPS)
    # The rest describes the position last surveyed.
    groups: int
    reach: Int64s = shape(_MOST_GROUPS)
    zones: Int64s = shape(_MOST_GROUPS)
    joined: Int64s = shape(CELLS)
    touched: Int64s = shape(CELLS)
    killers: Int64s = shape(CELLS)


class Link(Struct):
    """The connections from a source (a group, or a side of Y) to a point (a cell, or CELLS + a source)."""

    full_count: int
    semi_count: int
    common: int
    fulls: Int64s = shape(MOST_FULLS)
    semis: Int64s = shape(MOST_SEMIS + 1)


class Agenda(Struct):
    """Everything else that one H-search keeps."""

    moving: int
    done: int
    must_play: int
    key: int
    source_count: int
    relays: int
    """The sources before this one are never the middle of a connection."""
    source_reach: Int64s = shape(SOURCES)
    source_zones: Int64s = shape(SOURCES)
    steps: Int64s = shape(CELLS)
    hops: Int64s = shape(CELLS)
    threat_count: int
    threats: Int64s = shape(CELLS + 1)
    unions: Int64s = shape(MOST_SEMIS**2)
    # New full connections wait in one list for each size of carrier.
    queued: int
    smallest: int
    first: Int64s = shape(CELLS + 1)
    next: Int64s = shape(MOST_QUEUED)
    link: Int64s = shape(MOST_QUEUED)
    link_carrier: Int64s = shape(MOST_QUEUED)


class Circuit(Struct):
    wires: Float64Table = shape(POINTS, POINTS)
    equations: Float64Table = shape(POINTS, POINTS)
    volts: Float64s = shape(POINTS)
    flow: Float64s = shape(CELLS)


class Node(Struct):
    """A row of the table of positions. Each pair is by colour."""

    work: int
    mover: int
    stones: Int64s = shape(2)
    filled: Int64s = shape(2)
    winner: int
    move: int
    carrier: int
    remaining: int
    sound: int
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
