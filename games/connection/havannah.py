"""Havannah: make a ring, a bridge or a fork."""

from collections.abc import Iterable, Sequence
from functools import cached_property, lru_cache
from itertools import combinations

from games.bitsets import bits, mask_of
from games.connection.connection import ConnectionGame, Stones
from games.connection.graph import Graph
from games.connection.lattice import beyond, lattice
from games.game import Level, Side
from games.options import Number
from games.views import Lattice, Rim, square_name

CORNERS = range(6)
SIDES = range(6, 12)
_GOALS = (*combinations(CORNERS, 2), *combinations(SIDES, 3))
_ENDINGS = {
    "": "The board is full, with no ring, bridge or fork.",
    "ring": "The marked stones make a ring.",
    "bridge": "The marked stones make a bridge between two corners.",
    "fork": "The marked stones make a fork that touches three sides.",
}


class Havannah(ConnectionGame):
    """Havannah on a hexagon. Bridges and forks are goals of the graph, and rings are found here."""

    key = "havannah"
    title = "Havannah"
    tagline = "Make a ring, a bridge or a fork."
    picture = ("  x x", " x o x", "  x x")
    presets = {"Side 4": {"size": "4"}, "Side 6": {}, "Side 8": {"size": "8"}, "Side 10": {"size": "10"}}
    how_to_win = "Make a ring, join two corners or join three sides, and you win."
    ladder = (
        Level("A threat to join two corners must be blocked.", board="..o/..../...o./x.../.x."),
        Level("Keep making threats until two come at once.", board="o../...x/..o../..x./..."),
        Level("Watch for rings, your own and theirs.", size="4"),
        Level("Three sides are slow, but hard to stop.", size="6"),
        Level("Count who is faster before you attack.", size="4"),
    )
    goals = ("makes a ring, or joins two corners or three sides",) * 2

    zone_phrase = "the {first}-{last} side"
    rings_win = True

    size = Number("Size", "The cells along each side of the hexagon.", 6, range(3, 11))

    @cached_property
    def graph(self) -> Graph:
        radius = self.size - 1
        span = range(2 * radius + 1)
        # Shearing x to x - y turns Havannah's diagonal into the lattice's.
        cells = {(x - y, y): square_name(x, y) for y in span for x in span if abs(x - y) <= radius}

        def borders(coord: tuple[int, int]) -> list[int]:
            """Return the borders of the hexagon on which a cell lies. A corner is on two."""
            q = coord[0]
            r = coord[1] - radius
            return [side for side, reach in enumerate((q, r, q + r, -q, -r, -q - r)) if reach == radius]

        corners = [[coord] for coord in cells if len(borders(coord)) == 2]
        sides = [[coord for coord in cells if borders(coord) == [side]] for side in range(6)]
        return Graph(cells, corners + sides, (_GOALS, _GOALS), conducting=False)

    @cached_property
    def layout(self) -> Lattice:
        corners = sum(self.graph.zones[corner] for corner in CORNERS)
        rim = {
            place: Rim.CORNER if mask_of(cells) & corners else Rim.SIDE
            for place, cells in beyond(self.graph).items()
        }
        return lattice(self.graph, rim, down=(-1, 1))

    def size_from(self, diagram: Sequence[str]) -> None:
        self.size = self.options["size"].read(len(diagram[0]))

    def twin(self, cell: int) -> int:
        return len(self.graph.names) - 1 - cell

    def swapped(self, position: Stones) -> Stones:
        return position._replace(stones=(0, position.stones[0]))

    def wins(self, stones: int, colour: Side, through_cell: int | None = None) -> bool:
        graph = self.graph
        groups: Iterable[int] = graph.groups(stones, colour)
        if through_cell is not None:
            groups = [graph.flood(1 << through_cell, stones)]
        return any(graph.goal_reached(group, colour) or _has_ring(graph, group) for group in groups)

    def threats(self, position: Stones, colour: Side) -> int:
        rings = _ring_threats(self.graph, position.stones[colour], self.empty(position))
        return super().threats(position, colour) | rings

    def chain(self, position: Stones) -> int:
        return self._ring(position) or super().chain(position)

    def winning_shape(self, position: Stones) -> str:
        chain = self.chain(position)
        if not chain:
            return ""
        if self._ring(position):
            return "ring"
        zones = self.graph.goal_reached(chain, Side.FIRST) or ()
        return "bridge" if len(zones) == 2 else "fork"

    def ending(self, position: Stones) -> str:
        return _ENDINGS[self.winning_shape(position)]

    def _ring(self, position: Stones) -> int:
        """Return the stones of the winner's ring, or 0 if there is none."""
        side = position.result.side if position.result else None
        return 0 if side is None else _bare_ring(self.graph, position.stones[side])


@lru_cache(maxsize=4)
def _ring_threats(graph: Graph, own: int, empty: int) -> int:
    """Return the empty cells at which one more stone would close a ring."""
    closing = (cell for cell in bits(empty) if (graph.adjacent[cell] & own).bit_count() > 1)
    return mask_of(cell for cell in closing if _has_ring(graph, graph.flood(1 << cell, own | 1 << cell)))


def _has_ring(graph: Graph, group: int) -> bool:
    """Whether a connected group surrounds a cell: one of its own, or one cut off from the border."""
    stones = list(bits(group))
    if len(stones) < 6:
        return False
    if any((graph.adjacent[cell] & group).bit_count() == 6 for cell in stones):
        return True
    # Euler's formula: a connected shape with no hole has stones - links + triangles = 1.
    links = sum((graph.adjacent[cell] & group).bit_count() for cell in stones) // 2
    pairs = ((cell, near) for cell in stones for near in bits(graph.adjacent[cell] & group))
    triangles = (
        sum((graph.adjacent[cell] & graph.adjacent[near] & group).bit_count() for cell, near in pairs) // 6
    )
    return len(stones) - links + triangles < 1


@lru_cache(maxsize=4)
def _bare_ring(graph: Graph, stones: int) -> int:
    """Return a ring among these stones, less every stone that it can do without; 0 if there is none."""

    def ring_in(stones: int) -> int:
        return next((group for group in graph.groups(stones, 0) if _has_ring(graph, group)), 0)

    ring = ring_in(stones)
    for cell in bits(ring):
        ring = ring_in(ring & ~(1 << cell)) or ring
    return ring
