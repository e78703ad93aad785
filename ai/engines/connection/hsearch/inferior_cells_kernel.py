"""Groups, and the dead and captured cells that can be filled without changing who wins."""

from ai.engines.connection.hsearch.layout import ALL, NOBODY, Terrain
from ai.native.arrays import Records
from ai.native.bits_kernel import count_bits, lowest
from ai.native.compiled import kernel


@kernel(inner=True)
def meets_goal(terrain: Terrain, zones: int) -> bool:
    """Whether these zones include all of either goal."""
    return terrain.goal & ~zones == 0 or terrain.other_goal & ~zones == 0


@kernel(inner=True)
def survey(terrain: Terrain, own: int, empty: int) -> bool:
    """Find one colour's groups, and what each empty cell touches through them. Returns whether it has won."""
    count = terrain.fixed_groups
    for group in range(count):
        terrain.reach[group] = terrain.fixed_reach[group]
        terrain.zones[group] = terrain.fixed_zones[group]
    while own:
        stone = lowest(own)
        own ^= 1 << stone
        reach = terrain.near[stone]
        zones = terrain.cell_zones[stone]
        kept = 0
        for group in range(count):
            if terrain.reach[group] >> stone & 1:
                reach |= terrain.reach[group]
                zones |= terrain.zones[group]
            else:
                terrain.reach[kept] = terrain.reach[group]
                terrain.zones[kept] = terrain.zones[group]
                kept += 1
        terrain.reach[kept] = reach
        terrain.zones[kept] = zones
        count = kept + 1
    terrain.groups = count
    for cell in range(64):
        terrain.joined[cell] = terrain.near[cell] & empty | 1 << cell
        terrain.touched[cell] = terrain.cell_zones[cell]
    for group in range(count):
        if meets_goal(terrain, terrain.zones[group]):
            return True
        terrain.reach[group] &= empty
        cells = terrain.reach[group]
        while cells:
            cell = lowest(cells)
            cells ^= 1 << cell
            terrain.joined[cell] |= terrain.reach[group]
            terrain.touched[cell] |= terrain.zones[group]
    return False


@kernel(inner=True)
def killers_of(terrain: Terrain, cell: int) -> int:
    """The replies after which a stone here joins nothing that is not joined without it. ALL if it is dead."""
    zones = terrain.touched[cell]
    if meets_goal(terrain, zones):
        return 0
    killers = ALL
    around = terrain.joined[cell]
    left = around ^ 1 << cell
    while left and killers:
        near = lowest(left)
        left ^= 1 << near
        strangers = around & ~terrain.joined[near]
        if zones & ~terrain.touched[near] or count_bits(strangers) > 1:
            killers &= 1 << near
        elif strangers:
            killers &= 1 << near | strangers
    return killers


@kernel(inner=True)
def fill(terrains: Records[Terrain], first: int, second: int, heir: int) -> tuple[int, int, int]:
    """Each colour's stones with dead and captured cells added, and the colour that has won, if any.

    Dead cells go to `heir`. Two cells are captured when each kills an opposing stone on the other.
    Both stay true however the board fills up, so many can be filled at once.
    """
    while True:
        empty = terrains[0].open_cells & ~(first | second)
        for colour in range(2):
            if survey(terrains[colour], second if colour else first, empty):
                return first, second, colour
        dead = to_first = to_second = 0
        for colour in range(2):
            terrain = terrains[colour]
            cells = empty
            while cells:
                cell = lowest(cells)
                cells ^= 1 << cell
                terrain.killers[cell] = killers = killers_of(terrain, cell)
                if killers == ALL:
                    dead |= 1 << cell
                    continue
                partners = killers & ~(cells | to_first | to_second)
                while partners and not (to_first | to_second) >> cell & 1:
                    partner = lowest(partners)
                    partners ^= 1 << partner
                    if terrain.killers[partner] >> cell & 1:
                        if colour:
                            to_first |= 1 << cell | 1 << partner
                        else:
                            to_second |= 1 << cell | 1 << partner
        if dead:
            # Dead cells are filled by themselves. The captured ones are found again in the next round.
            to_first = dead if heir == 0 else 0
            to_second = dead if heir == 1 else 0
        if not to_first | to_second:
            return first, second, NOBODY
        first |= to_first
        second |= to_second


@kernel(inner=True)
def narrowed(terrains: Records[Terrain], winner: int, own: int, carrier: int) -> int:
    """The carrier without the cells that are of no use once the loser holds everything outside it."""
    ceded = terrains[0].open_cells & ~(own | carrier)
    if winner == 0:
        winners, losers, connected = fill(terrains, own, ceded, 1)
    else:
        losers, winners, connected = fill(terrains, ceded, own, 0)
    if connected == winner:
        return carrier & winners
    return carrier & ~losers
