"""Groups and wins on a flat board."""

from ai.compiled import kernel
from ai.connection.layout import (
    DEGREE,
    GROUP,
    GROUP_ZONES,
    NEIGHBOURS,
    OLD_STONES,
    QUEUE,
    SLOT,
    ZONES,
    Cells,
    Nodes,
    Table,
)

NO_WIN, BY_ZONES, BY_RING = range(3)


@kernel("i8(i4[:, ::1], i8)", allocates=False, inner=True)
def group_of(scratch: Nodes, place: int) -> int:
    while scratch[GROUP, place] != place:
        scratch[GROUP, place] = scratch[GROUP, scratch[GROUP, place]]
        place = scratch[GROUP, place]
    return place


@kernel("void(i2[:, ::1], i1[::1], i4[:, ::1], i8)", allocates=False, inner=True)
def join(board: Table, cells: Cells, scratch: Nodes, place: int) -> None:
    """Merge a stone's group with those of its neighbours."""
    group = group_of(scratch, place)
    for column in range(NEIGHBOURS, NEIGHBOURS + board[place, DEGREE]):
        neighbour = board[place, column]
        if cells[neighbour] == cells[place]:
            other = group_of(scratch, neighbour)
            if other != group:
                scratch[GROUP, group] = other
                scratch[GROUP_ZONES, other] |= scratch[GROUP_ZONES, group]
                scratch[OLD_STONES, other] += scratch[OLD_STONES, group]
                group = other


@kernel("void(i2[:, ::1], i1[::1], i4[:, ::1])", allocates=False, inner=True)
def find_groups(board: Table, cells: Cells, scratch: Nodes) -> None:
    for place in range(len(cells)):
        scratch[GROUP, place] = place
        scratch[GROUP_ZONES, place] = board[place, ZONES]
        scratch[OLD_STONES, place] = cells[place] < 2
    for place in range(len(cells)):
        if cells[place] < 2:
            join(board, cells, scratch, place)


@kernel("i8(i2[:, ::1], i1[:, ::1], i1[::1], i4[:, ::1], i8, i8, b1)", allocates=False, inner=True)
def win_at(
    board: Table, goals: Cells, cells: Cells, scratch: Nodes, cell: int, colour: int, rings: bool
) -> int:
    """How a stone on this free cell would win. With rings, the six neighbours are listed in a circle."""
    zones, friends = board[cell, ZONES], 0
    for column in range(NEIGHBOURS, NEIGHBOURS + board[cell, DEGREE]):
        if cells[board[cell, column]] == colour:
            zones |= scratch[GROUP_ZONES, group_of(scratch, board[cell, column])]
            friends += 1
    if goals[colour, zones]:
        return BY_ZONES
    if not rings or friends < 2:
        return NO_WIN
    first_arc = second_arc = -1
    for turn in range(6):
        neighbour = board[cell, NEIGHBOURS + turn]
        if cells[neighbour] != colour:
            continue
        if cells[board[cell, NEIGHBOURS + (turn + 5) % 6]] != colour:
            # Two separate arcs of one group close a loop round one of the gaps between them.
            group = group_of(scratch, neighbour)
            if group in (first_arc, second_arc):
                return BY_RING
            first_arc, second_arc = group, first_arc
        else:
            # A loop with no gap in it surrounds a stone of its own colour.
            around = 0
            for column in range(NEIGHBOURS, NEIGHBOURS + 6):
                around += cells[board[neighbour, column]] == colour
            if around == 5:
                return BY_RING
    return NO_WIN


@kernel("b1(i2[:, ::1], i1[:, ::1], i1[::1], i4[:, ::1], i8)", allocates=False)
def connects(board: Table, goals: Cells, cells: Cells, scratch: Nodes, colour: int) -> bool:
    """Whether a group of this colour touches all the zones of a goal."""
    unseen, queue = scratch[SLOT], scratch[QUEUE]
    for place in range(len(cells)):
        unseen[place] = cells[place] == colour
    for start in range(len(cells)):
        if board[start, ZONES] and unseen[start]:
            unseen[start], queue[0] = 0, start
            waiting, zones = 1, 0
            while waiting:
                waiting -= 1
                place = queue[waiting]
                zones |= board[place, ZONES]
                for column in range(NEIGHBOURS, NEIGHBOURS + board[place, DEGREE]):
                    neighbour = board[place, column]
                    # Written without a branch, which the processor could not predict.
                    queue[waiting] = neighbour
                    waiting += unseen[neighbour]
                    unseen[neighbour] = 0
            if goals[colour, zones]:
                return True
    return False
