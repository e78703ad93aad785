"""What a set of cells touches, as one colour sees it."""

from games.bitsets import bits, mask_of
from games.connection.graph import Graph


def around(graph: Graph, colour: int, cells: int) -> int:
    """The neighbours of these cells, also along a zone that conducts."""
    near = 0
    for cell in bits(cells):
        near |= graph.adjacent[cell]
    for link in graph.links[colour]:
        if link & cells:
            near |= link
    return near


def confined(graph: Graph, colour: int, own: int, cells: int) -> tuple[int, int]:
    """The stones of both colours, once the opponent is given all but one colour's own and these cells."""
    rest = graph.full & ~(own | cells)
    return (rest, own) if colour else (own, rest)


def zones_touched(graph: Graph, colour: int, cells: int) -> int:
    """Return a mask of the colour's own zones that these cells touch."""
    return mask_of(zone for goal in graph.goals[colour] for zone in goal if graph.zones[zone] & cells)
