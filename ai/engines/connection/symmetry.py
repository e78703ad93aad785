"""The turns and reflections of a board that leave the game as it is."""

from collections.abc import Iterator
from itertools import permutations

from games.bitsets import bits, mask_of
from games.connection.graph import Graph

Symmetry = tuple[int, ...]
"""Where each cell goes."""


def symmetries(graph: Graph) -> list[Symmetry]:
    """Return those that keep which cells touch, and each colour's goals. The first changes nothing."""
    if any(len(coord) != 2 for coord in graph.coords):
        # Pex's pentagons are not on the lattice.
        return [tuple(range(len(graph.names)))]
    return [symmetry for symmetry in _of_the_outline(graph) if _keeps_the_game(graph, symmetry)]


def image(cells: int, symmetry: Symmetry) -> int:
    return mask_of(symmetry[cell] for cell in bits(cells))


def _of_the_outline(graph: Graph) -> Iterator[Symmetry]:
    """Yield the symmetries of the hexagonal lattice that take the board's cells to cells."""
    cubes = [(q, r, -q - r) for q, r in graph.coords]
    least_q, least_r = map(min, zip(*graph.coords, strict=True))
    for first, second in permutations(range(3), 2):
        for sign in (1, -1):
            turned = [(sign * cube[first], sign * cube[second]) for cube in cubes]
            left, top = map(min, zip(*turned, strict=True))
            places = [(q - left + least_q, r - top + least_r) for q, r in turned]
            if all(place in graph.at for place in places):
                yield tuple(graph.at[place] for place in places)


def _keeps_the_game(graph: Graph, symmetry: Symmetry) -> bool:
    for cell, near in enumerate(graph.adjacent):
        if image(near, symmetry) != graph.adjacent[symmetry[cell]]:
            return False
    moved = [image(zone, symmetry) for zone in graph.zones]
    return all(
        {frozenset(moved[zone] for zone in goal) for goal in goals}
        == {frozenset(graph.zones[zone] for zone in goal) for goal in goals}
        for goals in graph.goals
    )
