"""Recording connections. A full one holds whoever moves, and a semi one needs a move first.

A carrier is the empty cells that a connection needs. It includes the move, but never the two ends.
"""

from ai.compiled import kernel
from ai.virtual.layout import (
    AGENDA_COLUMNS,
    ALL,
    ANY_MOVE,
    CELLS,
    COMMON,
    DONE,
    FIRST,
    FULL_COUNT,
    FULLS,
    KEY,
    LINK,
    LINK_CARRIER,
    MOST_FULLS,
    MOST_SEMIS,
    MOVING,
    MUST_PLAY,
    NEXT,
    POINTS,
    QUEUED,
    SEMI_COUNT,
    SEMIS,
    SMALLEST,
    STATE,
    THREAT_COUNT,
    THREATS,
    UNIONS,
    Words,
)
from ai.virtual.words_kernel import size


@kernel("void(i8[:, ::1], i8, i8)", allocates=False, inner=True)
def add_win(agenda: Words, carrier: int, key: int) -> None:
    """Note a connection that meets the goal: a semi one by playing `key`, or a full one with ANY_MOVE."""
    if agenda[STATE, DONE]:
        return
    if key == ANY_MOVE or agenda[STATE, MOVING]:
        agenda[THREATS, 0], agenda[STATE, THREAT_COUNT] = carrier, 1
        agenda[STATE, KEY], agenda[STATE, MUST_PLAY] = key, 0
    elif agenda[STATE, MUST_PLAY] & ~carrier:
        agenda[THREATS, agenda[STATE, THREAT_COUNT]] = carrier
        agenda[STATE, THREAT_COUNT] += 1
        agenda[STATE, MUST_PLAY] &= carrier
    agenda[STATE, DONE] = agenda[STATE, MUST_PLAY] == 0


@kernel("i8(i8[:, ::1])", allocates=False, inner=True)
def win_carrier(agenda: Words) -> int:
    """The cells of the winning connections, less those connections that the others make needless."""
    count, carrier = agenda[STATE, THREAT_COUNT], 0
    for tried in range(count - 1, -1, -1):
        threat, common = agenda[THREATS, tried], ALL
        agenda[THREATS, tried] = ALL
        for other in range(count):
            common &= agenda[THREATS, other]
        if common != agenda[STATE, MUST_PLAY]:
            agenda[THREATS, tried] = threat
            carrier |= threat
    return carrier


@kernel("i8(i8, i8)", allocates=False, inner=True)
def link_of(source: int, point: int) -> int:
    if CELLS <= point < CELLS + source:
        return (point - CELLS) * POINTS + CELLS + source
    return source * POINTS + point


@kernel("b1(i8[:, ::1], i8, i8, i8, i8)", allocates=False, inner=True)
def _covered(links: Words, link: int, start: int, count: int, carrier: int) -> bool:
    for column in range(start, start + count):  # noqa: SIM110
        if not links[link, column] & ~carrier:
            return True
    return False


@kernel("i8(i8[:, ::1], i8, i8, i8, i8)", allocates=False, inner=True)
def _drop_wider(links: Words, link: int, start: int, count: int, carrier: int) -> int:
    kept = 0
    for column in range(start, start + count):
        links[link, start + kept] = links[link, column]
        kept += carrier & ~links[link, column] != 0
    return kept


@kernel("void(i8[:, ::1], i8[:, ::1], i8, i8)", allocates=False, inner=True)
def add_full(links: Words, agenda: Words, link: int, carrier: int) -> None:
    entry = agenda[STATE, QUEUED]
    if entry == AGENDA_COLUMNS or _covered(links, link, FULLS, links[link, FULL_COUNT], carrier):
        return
    count = _drop_wider(links, link, FULLS, links[link, FULL_COUNT], carrier)
    if count == MOST_FULLS:
        return
    links[link, FULLS + count], links[link, FULL_COUNT] = carrier, count + 1
    links[link, SEMI_COUNT] = _drop_wider(links, link, SEMIS, links[link, SEMI_COUNT], carrier)
    # Queued by size, so that the narrowest connections take the few places first.
    width = size(carrier)
    agenda[LINK, entry], agenda[LINK_CARRIER, entry] = link, carrier
    agenda[NEXT, entry], agenda[FIRST, width] = agenda[FIRST, width], entry
    agenda[STATE, QUEUED] = entry + 1
    agenda[STATE, SMALLEST] = min(agenda[STATE, SMALLEST], width)


@kernel("b1(i8[:, ::1], i8[:, ::1], i8, i8)", allocates=False, inner=True)
def add_semi(links: Words, agenda: Words, link: int, carrier: int) -> bool:
    """Returns whether it is new. Semi connections with no cell in common make a full one."""
    fulls, count = links[link, FULL_COUNT], links[link, SEMI_COUNT]
    if fulls == MOST_FULLS or _covered(links, link, FULLS, fulls, carrier):
        return False
    if _covered(links, link, SEMIS, count, carrier):
        return False
    count = _drop_wider(links, link, SEMIS, count, carrier)
    links[link, COMMON] &= carrier
    # A full list still has one spare column, which lets the newcomer take part.
    links[link, SEMIS + count], links[link, SEMI_COUNT] = carrier, min(count + 1, MOST_SEMIS)
    if links[link, COMMON]:
        return True
    found = 0
    all_common = all_cells = carrier
    for one in range(SEMIS, SEMIS + count):
        common, cells = carrier & links[link, one], carrier | links[link, one]
        if all_common & ~links[link, one]:
            all_common &= common
            all_cells |= cells
        if not common:
            agenda[UNIONS, found] = cells
            found += 1
        elif common != carrier:
            for other in range(SEMIS, one):
                if not common & links[link, other] and carrier & links[link, other]:
                    agenda[UNIONS, found] = cells | links[link, other]
                    found += 1
    for union in range(found):
        add_full(links, agenda, link, agenda[UNIONS, union])
    if not found and not all_common:
        add_full(links, agenda, link, all_cells)
    return True
