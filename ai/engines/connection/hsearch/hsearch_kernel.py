"""H-search: one colour's virtual connections, built up from cells that touch.

Every connection starts at a group or an edge. Between two empty cells only steps and bridges count,
which loses a few connections and saves most of the work.
"""

from ai.engines.connection.hsearch.inferior_cells_kernel import meets_goal
from ai.engines.connection.hsearch.layout import ALL, ANY_MOVE, CELLS, POINTS, SOURCES, Agenda, Link, Terrain
from ai.engines.connection.hsearch.link_kernel import add_full, add_semi, add_win, link_of
from ai.native.arrays import Records
from ai.native.bits_kernel import count_bits, lowest
from ai.native.compiled import kernel


@kernel(inner=True)
def _list_sources(terrain: Terrain, agenda: Agenda, empty: int) -> None:
    """List the sources: the sides of Y, then the groups that touch a zone, then the other groups."""
    count = 3 if terrain.three_sided else 0
    for side in range(count):
        reach = 0
        for cell in range(CELLS):
            reach |= (terrain.cell_zones[cell] >> side & 1) << cell
        agenda.source_reach[side] = reach & empty
        agenda.source_zones[side] = 1 << side
    agenda.relays = count
    # With one goal of two edges, a path through an edge is never needed. Atoll's other islands do relay.
    if not terrain.three_sided and terrain.goal == terrain.other_goal:
        agenda.relays = 2
    for inland in (False, True):
        for group in range(terrain.groups):
            reach = terrain.reach[group]
            zones = terrain.zones[group]
            if count < SOURCES and (zones == 0) == inland and (zones or count_bits(reach) > 1):
                agenda.source_reach[count] = reach
                agenda.source_zones[count] = zones
                count += 1
    agenda.source_count = count


@kernel(inner=True)
def _list_steps(terrain: Terrain, agenda: Agenda, empty: int) -> None:
    """Note for each cell those that it touches, also through a group, and those a bridge away."""
    for cell in range(CELLS):
        steps = terrain.near[cell] & empty
        for source in range(agenda.relays, agenda.source_count):
            if agenda.source_reach[source] >> cell & 1:
                steps |= agenda.source_reach[source]
        agenda.steps[cell] = steps & ~(1 << cell)
    for cell in range(CELLS):
        once = twice = 0
        steps = agenda.steps[cell] if empty >> cell & 1 else 0
        while steps:
            step = lowest(steps)
            steps ^= 1 << step
            twice |= once & agenda.steps[step]
            once |= agenda.steps[step]
        agenda.hops[cell] = twice & ~(agenda.steps[cell] | 1 << cell)


@kernel(inner=True)
def _wins(terrain: Terrain, agenda: Agenda, source: int, other: int) -> bool:
    """Whether joining two sources meets the goal."""
    return meets_goal(terrain, agenda.source_zones[source] | agenda.source_zones[other])


@kernel(inner=True)
def _through_cell(
    terrain: Terrain, links: Records[Link], agenda: Agenda, source: int, cell: int, carrier: int
) -> None:
    """Go on from a full connection that ends on an empty cell, by playing there."""
    taken = carrier | 1 << cell
    ends = (agenda.steps[cell] | agenda.hops[cell]) & ~(carrier | agenda.source_reach[source])
    while ends:
        end = lowest(ends)
        ends ^= 1 << end
        bridge = 0
        if agenda.hops[cell] >> end & 1:
            between = agenda.steps[cell] & agenda.steps[end] & ~carrier
            if count_bits(between) < 2:
                continue
            bridge = 1 << lowest(between)
            bridge |= 1 << lowest(between ^ bridge)
        add_semi(links, agenda, source * POINTS + end, taken | bridge)
    for other in range(agenda.source_count):
        if other == source:
            continue
        onward = other * POINTS + cell
        for full in range(links[onward].full_count):
            if not links[onward].fulls[full] & carrier:
                if _wins(terrain, agenda, source, other):
                    add_win(agenda, taken | links[onward].fulls[full], cell)
                else:
                    add_semi(links, agenda, link_of(source, CELLS + other), taken | links[onward].fulls[full])


@kernel(inner=True)
def _through_group(
    terrain: Terrain,
    links: Records[Link],
    agenda: Agenda,
    group: int,
    end: int,
    carrier: int,
    first_point: int,
) -> None:
    """Join a group's full connection to `end` with its others, to the points from `first_point` on."""
    blocked = carrier | (1 << end if end < CELLS else 0)
    for point in range(first_point, CELLS + agenda.source_count):
        if point == end or point == CELLS + group or (point < CELLS and carrier >> point & 1):
            continue
        onward = link_of(group, point)
        source, far = (point - CELLS, end) if end < CELLS else (end - CELLS, point)
        for full in range(links[onward].full_count):
            if not links[onward].fulls[full] & blocked:
                if far >= CELLS and _wins(terrain, agenda, source, far - CELLS):
                    add_win(agenda, carrier | links[onward].fulls[full], ANY_MOVE)
                else:
                    add_full(links, agenda, link_of(source, far), carrier | links[onward].fulls[full])


@kernel(inner=True)
def _join_three_sides(links: Records[Link], agenda: Agenda, point: int) -> None:
    """Note the wins of Y at a point: three separate connections, one to each side.

    From a group, one of them may be semi.
    """
    own = 1 << point if point < CELLS else 0
    for side in range(3):
        one = link_of((side + 1) % 3, point)
        two = link_of((side + 2) % 3, point)
        last = link_of(side, point)
        for first in range(links[one].full_count):
            for second in range(links[two].full_count):
                if links[one].fulls[first] & links[two].fulls[second]:
                    continue
                both = links[one].fulls[first] | links[two].fulls[second] | own
                for third in range(links[last].full_count):
                    if not both & links[last].fulls[third]:
                        add_win(agenda, both | links[last].fulls[third], point if own else ANY_MOVE)
                # A semi connection's move is not kept, and only the side to move would need it.
                if not own and not agenda.moving:
                    for third in range(links[last].semi_count):
                        if not both & links[last].semis[third]:
                            add_win(agenda, both | links[last].semis[third], point)


@kernel(inner=True)
def _begin(terrain: Terrain, links: Records[Link], agenda: Agenda, empty: int, moving: bool) -> None:
    """Clear the agenda and the links, and queue the connections between things that touch."""
    agenda.queued = 1
    agenda.smallest = 0
    agenda.threat_count = 0
    agenda.moving = moving
    agenda.done = False
    agenda.must_play = ALL
    agenda.key = ANY_MOVE
    for width in range(CELLS + 1):
        agenda.first[width] = 0
    _list_sources(terrain, agenda, empty)
    _list_steps(terrain, agenda, empty)
    count = agenda.source_count
    for link in range(count * POINTS):
        links[link].full_count = 0
        links[link].semi_count = 0
        links[link].common = ALL
    for source in range(count):
        for cell in range(CELLS):
            if agenda.source_reach[source] >> cell & 1:
                add_full(links, agenda, source * POINTS + cell, 0)
        if terrain.three_sided and source >= 3:
            for side in range(3):
                if agenda.source_zones[source] >> side & 1:
                    add_full(links, agenda, link_of(side, CELLS + source), 0)


@kernel(inner=True)
def connect(terrain: Terrain, links: Records[Link], agenda: Agenda, empty: int, moving: bool) -> bool:
    """Whether a surveyed colour is shown to win. If not, the agenda says where its opponent must play."""
    _begin(terrain, links, agenda, empty, moving)
    relays = agenda.relays
    while agenda.smallest <= CELLS and not agenda.done:
        entry = agenda.first[agenda.smallest]
        if not entry:
            agenda.smallest += 1
            continue
        agenda.first[agenda.smallest] = agenda.next[entry]
        link = agenda.link[entry]
        carrier = agenda.link_carrier[entry]
        # A narrower connection may have replaced this one since it was queued.
        is_current = False
        for full in range(links[link].full_count):
            is_current |= links[link].fulls[full] == carrier
        if not is_current:
            continue
        source = link // POINTS
        point = link % POINTS
        if source >= relays:
            _through_group(terrain, links, agenda, source, point, carrier, CELLS if point < CELLS else 0)
        if point < CELLS:
            _through_cell(terrain, links, agenda, source, point, carrier)
        elif point - CELLS >= relays:
            _through_group(terrain, links, agenda, point - CELLS, CELLS + source, carrier, 0)
    if terrain.three_sided:
        for point in range(CELLS + agenda.source_count):
            if not CELLS <= point < CELLS + 3:
                _join_three_sides(links, agenda, point)
    return bool(agenda.done)
