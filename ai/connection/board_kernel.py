"""Groups and wins on a flat board."""

import numpy as np

from ai.compiled import kernel
from ai.connection.layout import (
    DEGREE,
    EMPTY,
    GROUP,
    GROUP_ZONES,
    NEIGHBOURS,
    OLD_STONES,
    REACH,
    WINNERS,
    ZONES,
    Cells,
    Nodes,
    Table,
)

_ZONE_BITS = 12
"""Havannah has the most zones: six sides and six corners."""


@kernel("i8(i4[:, ::1], i8)", allocates=False, inner=True)
def group_of(scratch: Nodes, place: int) -> int:
    # Most stones are within two steps of their group's root, and those are taken without a branch.
    group = np.uint32(scratch[GROUP, np.uint32(scratch[GROUP, place])])
    while np.uint32(scratch[GROUP, group]) != group:
        group = np.uint32(scratch[GROUP, group])
    scratch[GROUP, place] = group
    return group  # type: ignore[return-value]


@kernel("i8(i4[:, ::1], i8, i8)", allocates=False, inner=True)
def merge(scratch: Nodes, group: int, neighbour: int) -> int:
    """Join a group to that of a neighbouring stone, and return the group that they make."""
    other = group_of(scratch, neighbour)
    scratch[GROUP, group] = other
    scratch[GROUP_ZONES, other] |= scratch[GROUP_ZONES, group]
    scratch[OLD_STONES, other] += scratch[OLD_STONES, group] * (other != group)
    return other


@kernel("void(u2[:, ::1], i1[::1], i4[:, ::1])", allocates=False, inner=True)
def find_groups(board: Table, cells: Cells, scratch: Nodes) -> None:
    for place in range(len(cells)):
        scratch[GROUP, place] = group = place
        scratch[GROUP_ZONES, place] = board[place, ZONES]
        scratch[OLD_STONES, place] = cells[place] < EMPTY
        if cells[place] < EMPTY:
            for column in range(board[place, DEGREE]):
                neighbour = board[place, NEIGHBOURS + column]
                if (neighbour < place) & (cells[neighbour] == cells[place]):
                    group = merge(scratch, group, neighbour)


@kernel("i8(u2[:, ::1], i1[:, ::1], i1[::1], i4[:, ::1])", allocates=False, inner=True)
def find_wins(board: Table, goals: Cells, cells: Cells, scratch: Nodes) -> int:
    """Note in WINNERS a bit for each colour that a stone on each cell would connect.

    Returns a bit for each colour that is connected already.
    """
    find_groups(board, cells, scratch)
    connected = 0
    for place in range(len(cells)):
        scratch[REACH, place] = 0
        colour = cells[place]
        if colour < EMPTY:
            zones = scratch[GROUP_ZONES, group_of(scratch, place)]
            scratch[REACH, place] = zones << _ZONE_BITS * colour
            connected |= goals[colour, zones] << colour
    for cell in range(len(cells)):
        if cells[cell] >= EMPTY:
            reach = 0
            for column in range(board[cell, DEGREE]):
                reach |= scratch[REACH, board[cell, NEIGHBOURS + column]]
            first = reach & (1 << _ZONE_BITS) - 1 | board[cell, ZONES]
            second = reach >> _ZONE_BITS | board[cell, ZONES]
            scratch[WINNERS, cell] = goals[0, first] | goals[1, second] << 1
    return connected
