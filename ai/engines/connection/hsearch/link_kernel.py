"""Recording connections. A full one holds whoever moves, and a semi one needs a move first.

A carrier is the empty cells that a connection needs. It includes the move, but never the two ends.
"""

from ai.engines.connection.hsearch.layout import (
    ALL,
    ANY_MOVE,
    CELLS,
    MOST_FULLS,
    MOST_QUEUED,
    MOST_SEMIS,
    POINTS,
    Agenda,
    Link,
)
from ai.native.arrays import Int64s, Records
from ai.native.bits_kernel import count_bits
from ai.native.compiled import kernel


@kernel(inner=True)
def add_win(agenda: Agenda, carrier: int, key: int) -> None:
    """Note a connection that meets the goal: a semi one by playing `key`, or a full one with ANY_MOVE."""
    if agenda.done:
        return
    if key == ANY_MOVE or agenda.moving:
        agenda.threats[0] = carrier
        agenda.threat_count = 1
        agenda.key = key
        agenda.must_play = 0
    elif agenda.must_play & ~carrier:
        agenda.threats[agenda.threat_count] = carrier
        agenda.threat_count += 1
        agenda.must_play &= carrier
    agenda.done = agenda.must_play == 0


@kernel(inner=True)
def win_carrier(agenda: Agenda) -> int:
    """The cells of the winning connections, less those connections that the others make needless."""
    count = agenda.threat_count
    carrier = 0
    for tried in range(count - 1, -1, -1):
        threat = agenda.threats[tried]
        common = ALL
        agenda.threats[tried] = ALL
        for other in range(count):
            common &= agenda.threats[other]
        if common != agenda.must_play:
            agenda.threats[tried] = threat
            carrier |= threat
    return carrier


@kernel(inner=True)
def link_of(source: int, point: int) -> int:
    """Return the row of the link between a source and a point. Two sources share one row."""
    if CELLS <= point < CELLS + source:
        return (point - CELLS) * POINTS + CELLS + source
    return source * POINTS + point


@kernel(inner=True)
def _covered(carriers: Int64s, carrier: int) -> bool:
    """Whether one of the carriers needs no cell outside this carrier, and so makes it needless."""
    for at in range(len(carriers)):  # noqa: SIM110
        if not carriers[at] & ~carrier:
            return True
    return False


@kernel(inner=True)
def _drop_wider(carriers: Int64s, carrier: int) -> int:
    """Remove, in place, the carriers that contain this one, and return how many are left."""
    kept = 0
    for at in range(len(carriers)):
        # Branch-free for speed: each is copied, and the next one overwrites it unless it is kept.
        carriers[kept] = carriers[at]
        kept += (carrier & ~carriers[at]) != 0
    return kept


@kernel(inner=True)
def add_full(links: Records[Link], agenda: Agenda, link: int, carrier: int) -> None:
    """Record a full connection and queue it to be built on, unless a narrower one is known."""
    known = links[link]
    entry = agenda.queued
    if entry == MOST_QUEUED or _covered(known.fulls[: known.full_count], carrier):
        return
    count = _drop_wider(known.fulls[: known.full_count], carrier)
    if count == MOST_FULLS:
        return
    known.fulls[count] = carrier
    known.full_count = count + 1
    known.semi_count = _drop_wider(known.semis[: known.semi_count], carrier)
    # Queued by width, so that the narrowest connections take the few places first.
    width = count_bits(carrier)
    agenda.link[entry] = link
    agenda.link_carrier[entry] = carrier
    agenda.next[entry] = agenda.first[width]
    agenda.first[width] = entry
    agenda.queued = entry + 1
    agenda.smallest = min(agenda.smallest, width)


@kernel(inner=True)
def add_semi(links: Records[Link], agenda: Agenda, link: int, carrier: int) -> bool:
    """Record a semi connection, and return whether it is new.

    Semi connections with no cell in common make a full one (the OR rule). Pairs and triples are tried, and
    failing those, all of them together.
    """
    known = links[link]
    fulls = known.full_count
    count = known.semi_count
    if fulls == MOST_FULLS or _covered(known.fulls[:fulls], carrier):
        return False
    if _covered(known.semis[:count], carrier):
        return False
    count = _drop_wider(known.semis[:count], carrier)
    known.common &= carrier
    # A full list still has one spare place, which lets the newcomer take part.
    known.semis[count] = carrier
    known.semi_count = min(count + 1, MOST_SEMIS)
    if known.common:
        return True
    found = 0
    all_common = all_cells = carrier
    for one in range(count):
        common = carrier & known.semis[one]
        cells = carrier | known.semis[one]
        if all_common & ~known.semis[one]:
            all_common &= common
            all_cells |= cells
        if not common:
            agenda.unions[found] = cells
            found += 1
        elif common != carrier:
            for other in range(one):
                if not common & known.semis[other] and carrier & known.semis[other]:
                    agenda.unions[found] = cells | known.semis[other]
                    found += 1
    for union in range(found):
        add_full(links, agenda, link, agenda.unions[union])
    if not found and not all_common:
        add_full(links, agenda, link, all_cells)
    return True
