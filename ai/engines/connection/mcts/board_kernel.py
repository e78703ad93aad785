"""Groups and wins on a flat board."""

import numpy as np

from ai.engines.connection.mcts.layout import DEGREE, EMPTY, NEIGHBOURS, ZONES, Scratch
from ai.native.arrays import Int8s, Int8Table, UInt16Table
from ai.native.compiled import kernel

_ZONE_BITS = 12
"""Havannah has the most zones: six sides and six corners."""


@kernel(inner=True)
def group_of(scratch: Scratch, place: int) -> int:
    """Return the place that stands for a stone's group."""
    # Most stones are within two steps of their group's root, and those are taken without a branch.
    group = np.uint32(scratch.group[np.uint32(scratch.group[place])])
    while np.uint32(scratch.group[group]) != group:
        group = np.uint32(scratch.group[group])
    scratch.group[place] = group
    return group  # type: ignore[return-value]


@kernel(inner=True)
def merge(scratch: Scratch, group: int, neighbour: int) -> int:
    """Join a group to that of a neighbouring stone, and return the group that they make."""
    other = group_of(scratch, neighbour)
    scratch.group[group] = other
    scratch.group_zones[other] |= scratch.group_zones[group]
    # Branch-free for speed: in a playout, whether the two are one group already is a toss of a coin.
    scratch.old_stones[other] += scratch.old_stones[group] * (other != group)
    return other


@kernel(inner=True)
def find_groups(board: UInt16Table, cells: Int8s, scratch: Scratch) -> None:
    """Sort a position's stones into groups, in `scratch.group`, and note the zones that each touches."""
    for place in range(len(cells)):
        scratch.group[place] = group = place
        scratch.group_zones[place] = board[place, ZONES]
        scratch.old_stones[place] = 1 if cells[place] < EMPTY else 0
        if cells[place] < EMPTY:
            for column in range(board[place, DEGREE]):
                neighbour = board[place, NEIGHBOURS + column]
                # `&` makes one branch of the two tests.
                if (neighbour < place) & (cells[neighbour] == cells[place]):
                    group = merge(scratch, group, neighbour)


@kernel(inner=True)
def find_wins(board: UInt16Table, goals: Int8Table, cells: Int8s, scratch: Scratch) -> int:
    """Note in `winners` a bit for each colour that a stone on each cell would connect.

    Returns a bit for each colour that is connected already.
    """
    find_groups(board, cells, scratch)
    connected = 0
    for place in range(len(cells)):
        scratch.reach[place] = 0
        colour = cells[place]
        if colour < EMPTY:
            zones = scratch.group_zones[group_of(scratch, place)]
            scratch.reach[place] = zones << _ZONE_BITS * colour
            connected |= goals[colour, zones] << colour
    for cell in range(len(cells)):
        if cells[cell] >= EMPTY:
            reach = 0
            for column in range(board[cell, DEGREE]):
                reach |= scratch.reach[board[cell, NEIGHBOURS + column]]
            first = reach & (1 << _ZONE_BITS) - 1 | board[cell, ZONES]
            second = reach >> _ZONE_BITS | board[cell, ZONES]
            scratch.winners[cell] = goals[0, first] | goals[1, second] << 1
    return connected
