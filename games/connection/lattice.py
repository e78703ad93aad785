"""Lays a hexagonal board out for drawing, with its rim and its labels."""

from collections import Counter
from collections.abc import Mapping
from string import digits

from games.connection.graph import Graph, around
from games.views import Coord, Label, Lattice, Rim


def in_rows(coord: Coord) -> Coord:
    """Return an axial coordinate as half-steps across and rows down."""
    return 2 * coord[0] + coord[1], coord[1]


def beyond(graph: Graph) -> dict[Coord, list[int]]:
    """Return the places just off the board, each with the cells that it touches."""
    places: dict[Coord, list[int]] = {}
    for cell, coord in enumerate(graph.coords):
        for near in around(coord):
            if near not in graph.at:
                places.setdefault(near, []).append(cell)
    return places


def edge_labels(graph: Graph, down: Coord) -> list[Label]:
    """Return a label before the first cell of each line, and after the last where there is room."""
    lines: dict[tuple[str, Coord], list[Coord]] = {}
    for coord, name in zip(graph.coords, graph.names, strict=True):
        letter = name.rstrip(digits)
        lines.setdefault((letter, down), []).append(coord)
        lines.setdefault((name[len(letter) :], (1, 0)), []).append(coord)

    def spot(label: Label) -> Coord:
        return label.cell[0] + label.outward[0], label.cell[1] + label.outward[1]

    before = [Label(text, line[0], (-dq, -dr)) for (text, (dq, dr)), line in lines.items()]
    after = [Label(text, line[-1], way) for (text, way), line in lines.items()]
    claims = Counter(map(spot, before + after))
    free = [label for label in after if claims[spot(label)] == 1]
    # On a triangle only two corners are free, and those would be strays.
    return before + (free if len(free) > 2 else [])


def lattice(graph: Graph, rim: Mapping[Coord, Rim], *, down: Coord = (0, 1), turns: bool = False) -> Lattice:
    """Return the layout of a graph. `down` is the step from a cell to the next with the same letter."""
    cells = dict(zip(graph.coords, graph.names, strict=True))
    return Lattice(cells, rim, edge_labels(graph, down), graph.named_neighbours(), in_rows, turns)
