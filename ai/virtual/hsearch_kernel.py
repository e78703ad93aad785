"""H-search: one colour's virtual connections, built up from cells that touch.

Every connection starts at a group or an edge. Between two empty cells only steps and bridges count,
which loses a few connections and saves most of the work.
"""

from ai.compiled import kernel
from ai.virtual.layout import (
    ALL,
    ANY_MOVE,
    CELL_ZONES,
    CELLS,
    COMMON,
    DONE,
    FACTS,
    FIRST,
    FULL_COUNT,
    FULLS,
    GOAL,
    GROUPS,
    HOPS,
    KEY,
    LINK,
    LINK_CARRIER,
    MOVING,
    MUST_PLAY,
    NEAR,
    NEXT,
    OTHER_GOAL,
    POINTS,
    QUEUED,
    REACH,
    RELAYS,
    SEMI_COUNT,
    SEMIS,
    SMALLEST,
    SOURCE_COUNT,
    SOURCE_REACH,
    SOURCE_ZONES,
    SOURCES,
    STATE,
    STEPS,
    THREAT_COUNT,
    THREE_SIDED,
    ZONES,
    Words,
)
from ai.virtual.link_kernel import add_full, add_semi, add_win, link_of
from ai.virtual.terrain_kernel import meets_goal
from ai.virtual.words_kernel import lowest, size


@kernel("void(i8[:, ::1], i8[:, ::1], i8)", allocates=False, inner=True)
def _list_sources(terrain: Words, agenda: Words, empty: int) -> None:
    """The sides of Y, then the groups that touch a zone, then the other groups."""
    count = 3 * terrain[FACTS, THREE_SIDED]
    for side in range(count):
        reach = 0
        for cell in range(CELLS):
            reach |= (terrain[CELL_ZONES, cell] >> side & 1) << cell
        agenda[SOURCE_REACH, side], agenda[SOURCE_ZONES, side] = reach & empty, 1 << side
    # With one goal of two edges, a path through an edge is never needed. Atoll's other islands do relay.
    agenda[STATE, RELAYS] = count or 2 * (terrain[FACTS, GOAL] == terrain[FACTS, OTHER_GOAL])
    for inland in range(2):
        for group in range(terrain[FACTS, GROUPS]):
            reach, zones = terrain[REACH, group], terrain[ZONES, group]
            if count < SOURCES and (zones == 0) == inland and (zones or size(reach) > 1):
                agenda[SOURCE_REACH, count], agenda[SOURCE_ZONES, count] = reach, zones
                count += 1
    agenda[STATE, SOURCE_COUNT] = count


@kernel("void(i8[:, ::1], i8[:, ::1], i8)", allocates=False, inner=True)
def _list_steps(terrain: Words, agenda: Words, empty: int) -> None:
    """For each cell, those that it touches, also through a group, and those a bridge away."""
    for cell in range(CELLS):
        steps = terrain[NEAR, cell] & empty
        for source in range(agenda[STATE, RELAYS], agenda[STATE, SOURCE_COUNT]):
            if agenda[SOURCE_REACH, source] >> cell & 1:
                steps |= agenda[SOURCE_REACH, source]
        agenda[STEPS, cell] = steps & ~(1 << cell)
    for cell in range(CELLS):
        once = twice = 0
        steps = agenda[STEPS, cell] if empty >> cell & 1 else 0
        while steps:
            step = lowest(steps)
            steps ^= 1 << step
            twice |= once & agenda[STEPS, step]
            once |= agenda[STEPS, step]
        agenda[HOPS, cell] = twice & ~(agenda[STEPS, cell] | 1 << cell)


@kernel("b1(i8[:, ::1], i8[:, ::1], i8, i8)", allocates=False, inner=True)
def _wins(terrain: Words, agenda: Words, source: int, other: int) -> bool:
    return meets_goal(terrain, agenda[SOURCE_ZONES, source] | agenda[SOURCE_ZONES, other])


@kernel("void(i8[:, ::1], i8[:, ::1], i8[:, ::1], i8, i8, i8)", allocates=False, inner=True)
def _through_cell(terrain: Words, links: Words, agenda: Words, source: int, cell: int, carrier: int) -> None:
    """Go on from a full connection that ends on an empty cell, by playing there."""
    taken = carrier | 1 << cell
    ends = (agenda[STEPS, cell] | agenda[HOPS, cell]) & ~(carrier | agenda[SOURCE_REACH, source])
    while ends:
        end = lowest(ends)
        ends ^= 1 << end
        bridge = 0
        if agenda[HOPS, cell] >> end & 1:
            between = agenda[STEPS, cell] & agenda[STEPS, end] & ~carrier
            if size(between) < 2:
                continue
            bridge = 1 << lowest(between)
            bridge |= 1 << lowest(between ^ bridge)
        add_semi(links, agenda, source * POINTS + end, taken | bridge)
    for other in range(agenda[STATE, SOURCE_COUNT]):
        onward = other * POINTS + cell
        for column in range(FULLS, FULLS + (links[onward, FULL_COUNT] if other != source else 0)):
            if not links[onward, column] & carrier:
                if _wins(terrain, agenda, source, other):
                    add_win(agenda, taken | links[onward, column], cell)
                else:
                    add_semi(links, agenda, link_of(source, CELLS + other), taken | links[onward, column])


@kernel("void(i8[:, ::1], i8[:, ::1], i8[:, ::1], i8, i8, i8, i8)", allocates=False, inner=True)
def _through_group(
    terrain: Words, links: Words, agenda: Words, group: int, end: int, carrier: int, first_point: int
) -> None:
    """Join a group's full connection to `end` with its others, to the points from `first_point` on."""
    blocked = carrier | (1 << end if end < CELLS else 0)
    for point in range(first_point, CELLS + agenda[STATE, SOURCE_COUNT]):
        if point == end or point == CELLS + group or (point < CELLS and carrier >> point & 1):
            continue
        onward = link_of(group, point)
        source, far = (point - CELLS, end) if end < CELLS else (end - CELLS, point)
        for column in range(FULLS, FULLS + links[onward, FULL_COUNT]):
            if not links[onward, column] & blocked:
                if far >= CELLS and _wins(terrain, agenda, source, far - CELLS):
                    add_win(agenda, carrier | links[onward, column], ANY_MOVE)
                else:
                    add_full(links, agenda, link_of(source, far), carrier | links[onward, column])


@kernel("void(i8[:, ::1], i8[:, ::1], i8)", allocates=False, inner=True)
def _join_three_sides(links: Words, agenda: Words, point: int) -> None:
    """Y is won from a point with three separate connections. From a group, one of them may be semi."""
    own = 1 << point if point < CELLS else 0
    for side in range(3):
        one, two = link_of((side + 1) % 3, point), link_of((side + 2) % 3, point)
        last = link_of(side, point)
        for first in range(FULLS, FULLS + links[one, FULL_COUNT]):
            for second in range(FULLS, FULLS + links[two, FULL_COUNT]):
                if links[one, first] & links[two, second]:
                    continue
                both = links[one, first] | links[two, second] | own
                for third in range(FULLS, FULLS + links[last, FULL_COUNT]):
                    if not both & links[last, third]:
                        add_win(agenda, both | links[last, third], point if own else ANY_MOVE)
                # A semi connection's move is not kept, and only the side to move would need it.
                if not own and not agenda[STATE, MOVING]:
                    for third in range(SEMIS, SEMIS + links[last, SEMI_COUNT]):
                        if not both & links[last, third]:
                            add_win(agenda, both | links[last, third], point)


@kernel("void(i8[:, ::1], i8[:, ::1], i8[:, ::1], i8, b1)", allocates=False, inner=True)
def _begin(terrain: Words, links: Words, agenda: Words, empty: int, moving: bool) -> None:
    agenda[STATE, QUEUED], agenda[STATE, SMALLEST], agenda[STATE, THREAT_COUNT] = 1, 0, 0
    agenda[STATE, MOVING], agenda[STATE, DONE] = moving, False
    agenda[STATE, MUST_PLAY], agenda[STATE, KEY] = ALL, ANY_MOVE
    for width in range(CELLS + 1):
        agenda[FIRST, width] = 0
    _list_sources(terrain, agenda, empty)
    _list_steps(terrain, agenda, empty)
    count = agenda[STATE, SOURCE_COUNT]
    for link in range(count * POINTS):
        links[link, FULL_COUNT], links[link, SEMI_COUNT], links[link, COMMON] = 0, 0, ALL
    for source in range(count):
        for cell in range(CELLS):
            if agenda[SOURCE_REACH, source] >> cell & 1:
                add_full(links, agenda, source * POINTS + cell, 0)
        for side in range(3 if terrain[FACTS, THREE_SIDED] and source >= 3 else 0):
            if agenda[SOURCE_ZONES, source] >> side & 1:
                add_full(links, agenda, link_of(side, CELLS + source), 0)


@kernel("b1(i8[:, ::1], i8[:, ::1], i8[:, ::1], i8, b1)", allocates=False, inner=True)
def connect(terrain: Words, links: Words, agenda: Words, empty: int, moving: bool) -> bool:
    """Whether a surveyed colour is shown to win. If not, the agenda says where its opponent must play."""
    _begin(terrain, links, agenda, empty, moving)
    relays = agenda[STATE, RELAYS]
    while agenda[STATE, SMALLEST] <= CELLS and not agenda[STATE, DONE]:
        entry = agenda[FIRST, agenda[STATE, SMALLEST]]
        if not entry:
            agenda[STATE, SMALLEST] += 1
            continue
        agenda[FIRST, agenda[STATE, SMALLEST]] = agenda[NEXT, entry]
        link, carrier = agenda[LINK, entry], agenda[LINK_CARRIER, entry]
        current = False
        for column in range(FULLS, FULLS + links[link, FULL_COUNT]):
            current |= links[link, column] == carrier
        if not current:
            continue
        source, point = link // POINTS, link % POINTS
        if source >= relays:
            _through_group(terrain, links, agenda, source, point, carrier, CELLS if point < CELLS else 0)
        if point < CELLS:
            _through_cell(terrain, links, agenda, source, point, carrier)
        elif point - CELLS >= relays:
            _through_group(terrain, links, agenda, point - CELLS, CELLS + source, carrier, 0)
    if terrain[FACTS, THREE_SIDED]:
        for point in range(CELLS + agenda[STATE, SOURCE_COUNT]):
            if not CELLS <= point < CELLS + 3:
                _join_three_sides(links, agenda, point)
    return bool(agenda[STATE, DONE])
