"""Groups, and the dead and captured cells that can be filled without changing who wins."""

from ai.compiled import kernel
from ai.virtual.layout import (
    ALL,
    CELL_ZONES,
    FACTS,
    FIXED_GROUPS,
    FIXED_REACH,
    FIXED_ZONES,
    GOAL,
    GROUPS,
    JOINED,
    KILLERS,
    NEAR,
    NOBODY,
    OPEN_CELLS,
    OTHER_GOAL,
    REACH,
    TOUCHED,
    ZONES,
    Words,
)
from ai.virtual.words_kernel import lowest, size


@kernel("b1(i8[:, ::1], i8)", allocates=False, inner=True)
def meets_goal(terrain: Words, zones: int) -> bool:
    return not (terrain[FACTS, GOAL] & ~zones and terrain[FACTS, OTHER_GOAL] & ~zones)


@kernel("b1(i8[:, ::1], i8, i8)", allocates=False, inner=True)
def survey(terrain: Words, own: int, empty: int) -> bool:
    """Find one colour's groups, and what each empty cell touches through them. Returns whether it has won."""
    count = terrain[FACTS, FIXED_GROUPS]
    for group in range(count):
        terrain[REACH, group], terrain[ZONES, group] = (
            terrain[FIXED_REACH, group],
            terrain[FIXED_ZONES, group],
        )
    while own:
        stone = lowest(own)
        own ^= 1 << stone
        reach, zones, kept = terrain[NEAR, stone], terrain[CELL_ZONES, stone], 0
        for group in range(count):
            if terrain[REACH, group] >> stone & 1:
                reach |= terrain[REACH, group]
                zones |= terrain[ZONES, group]
            else:
                terrain[REACH, kept], terrain[ZONES, kept] = terrain[REACH, group], terrain[ZONES, group]
                kept += 1
        terrain[REACH, kept], terrain[ZONES, kept] = reach, zones
        count = kept + 1
    terrain[FACTS, GROUPS] = count
    for cell in range(64):
        terrain[JOINED, cell] = terrain[NEAR, cell] & empty | 1 << cell
        terrain[TOUCHED, cell] = terrain[CELL_ZONES, cell]
    for group in range(count):
        if meets_goal(terrain, terrain[ZONES, group]):
            return True
        terrain[REACH, group] &= empty
        cells = terrain[REACH, group]
        while cells:
            cell = lowest(cells)
            cells ^= 1 << cell
            terrain[JOINED, cell] |= terrain[REACH, group]
            terrain[TOUCHED, cell] |= terrain[ZONES, group]
    return False


@kernel("i8(i8[:, ::1], i8)", allocates=False, inner=True)
def killers_of(terrain: Words, cell: int) -> int:
    """The replies after which a stone here joins nothing that is not joined without it. ALL if it is dead."""
    zones = terrain[TOUCHED, cell]
    if meets_goal(terrain, zones):
        return 0
    killers, around = ALL, terrain[JOINED, cell]
    left = around ^ 1 << cell
    while left and killers:
        near = lowest(left)
        left ^= 1 << near
        strangers = around & ~terrain[JOINED, near]
        if zones & ~terrain[TOUCHED, near] or size(strangers) > 1:
            killers &= 1 << near
        elif strangers:
            killers &= 1 << near | strangers
    return killers


@kernel("UniTuple(i8, 3)(i8[:, :, ::1], i8, i8, i8)", allocates=False, inner=True)
def fill(terrains: Words, first: int, second: int, heir: int) -> tuple[int, int, int]:
    """Each colour's stones with dead and captured cells added, and the colour that has won, if any.

    Dead cells go to `heir`. Two cells are captured when each kills an opposing stone on the other.
    Both stay true however the board fills up, so many can be filled at once.
    """
    while True:
        empty = terrains[0, FACTS, OPEN_CELLS] & ~(first | second)
        for colour in range(2):
            if survey(terrains[colour], second if colour else first, empty):
                return first, second, colour
        dead = to_first = to_second = 0
        for colour in range(2):
            terrain, cells = terrains[colour], empty
            while cells:
                cell = lowest(cells)
                cells ^= 1 << cell
                terrain[KILLERS, cell] = killers = killers_of(terrain, cell)
                if killers == ALL:
                    dead |= 1 << cell
                    continue
                partners = killers & ~(cells | to_first | to_second)
                while partners and not (to_first | to_second) >> cell & 1:
                    partner = lowest(partners)
                    partners ^= 1 << partner
                    if terrain[KILLERS, partner] >> cell & 1:
                        if colour:
                            to_first |= 1 << cell | 1 << partner
                        else:
                            to_second |= 1 << cell | 1 << partner
        if dead:
            to_first, to_second = (0, dead) if heir else (dead, 0)
        if not to_first | to_second:
            return first, second, NOBODY
        first |= to_first
        second |= to_second


@kernel("i8(i8[:, :, ::1], i8, i8, i8)", allocates=False, inner=True)
def narrowed(terrains: Words, winner: int, own: int, carrier: int) -> int:
    """The carrier without the cells that are of no use once the loser holds everything outside it."""
    ceded = terrains[0, FACTS, OPEN_CELLS] & ~(own | carrier)
    first, second, connected = fill(terrains, ceded if winner else own, own if winner else ceded, 1 - winner)
    if connected == winner:
        return carrier & (second if winner else first)
    return carrier & ~(first if winner else second)
