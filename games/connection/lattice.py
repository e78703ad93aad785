"""Lays a hexagonal board out for drawing, with its rim and its labels."""

from collections.abc import Mapping
from string import digits

from games.connection.graph import Graph, around
from games.views import Coord, Label, Lattice, Rim


def in_rows(coord: Coord) -> Coord:
    return 2 * coord[0] + coord[1], coord[1]


def as_diamond(coord: Coord) -> Coord:
    return coord[0] + coord[1], coord[1] - coord[0]


def beyond(graph: Graph) -> dict[Coord, list[int]]:
    """The places just off the board, each with the cells that it touches."""
    places: dict[Coord, list[int]] = {}
    for cell, coord in enumerate(graph.coords):
        for near in around(coord):
            if near not in graph.at:
                places.setdefault(near, []).append(cell)
    return places


def edge_labels(graph: Graph, down: Coord) -> list[Label]:
    """A letter before the first cell of each column, and a number before that of each row."""
    labels: dict[str, Label] = {}
    for (q, r), name in zip(graph.coords, graph.names, strict=True):
        letter = name.rstrip(digits)
        for text, (dq, dr) in ((letter, down), (name[len(letter) :], (1, 0))):
            labels.setdefault(text, Label(text, (q - dq, r - dr), (q - 2 * dq, r - 2 * dr)))
    return list(labels.values())


def lattice(
    graph: Graph, rim: Mapping[Coord, Rim], *, down: Coord = (0, 1), diamond: bool = False
) -> Lattice:
    """`down` is the step from a cell to the next with the same letter."""
    cells = dict(zip(graph.coords, graph.names, strict=True))
    return Lattice(cells, rim, edge_labels(graph, down), in_rows, as_diamond if diamond else None)
