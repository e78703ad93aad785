"""The arrays that the kernels share. A set of cells is one signed 64-bit word."""

import numpy as np
from numpy.typing import NDArray

Words = NDArray[np.int64]
Reals = NDArray[np.float64]

CELLS = 64
NOBODY = -1
ANY_MOVE = -1
ALL = -1

# The rows of one colour's terrain. The first five describe the arena, and `survey` writes the rest.
NEAR, CELL_ZONES, FIXED_REACH, FIXED_ZONES, FACTS, REACH, ZONES, JOINED, TOUCHED, KILLERS = range(10)
TERRAIN_ROWS = 10
TERRAIN_COLUMNS = 256
# The columns of FACTS. A goal is a set of zones, and a colour with one goal has it twice.
OPEN_CELLS, FIXED_GROUPS, GOAL, OTHER_GOAL, THREE_SIDED, GROUPS = range(6)

# A link joins a source (a group, or a side of Y) to a point (a cell, or CELLS + a source).
SOURCES = 24
POINTS = CELLS + SOURCES
MOST_FULLS, MOST_SEMIS = 8, 20
FULL_COUNT, SEMI_COUNT, COMMON, FULLS = range(4)
SEMIS = FULLS + MOST_FULLS
LINK_COLUMNS = 32

# The rows of the agenda, which is everything else that one H-search keeps.
STATE, SOURCE_REACH, SOURCE_ZONES, STEPS, HOPS, THREATS, UNIONS, FIRST, NEXT, LINK, LINK_CARRIER = range(11)
AGENDA_ROWS = 11
AGENDA_COLUMNS = 4096
# The columns of STATE. The sources before RELAYS are never the middle of a connection.
SOURCE_COUNT, RELAYS, QUEUED, SMALLEST, MOVING, DONE, MUST_PLAY, THREAT_COUNT, KEY = range(9)

# The columns of the table of positions. Each pair is by colour.
STONES, FILLED = 0, 2
MOVER, WINNER, MOVE, CARRIER, REMAINING, SOUND, WORK, ORDER = range(4, 12)
TABLE_COLUMNS = ORDER + CELLS // 8
# The columns of the costs, which have a row for each of the table's. They only guide the search.
TO_WIN, TO_LOSE, BIAS = range(3)
COST_COLUMNS = 3
ROW_BYTES = 8 * (TABLE_COLUMNS + COST_COLUMNS)
