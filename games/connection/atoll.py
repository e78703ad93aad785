"""Atoll: join two opposite islands of your own."""

from collections.abc import Sequence
from functools import cached_property

from games.connection.connection import ConnectionGame, Stones
from games.connection.graph import Graph, around
from games.game import Level
from games.options import Number
from games.text import letters
from games.views import Coord, Label, Lattice, Rim, square_name


def _axial(x: int, y: int) -> Coord:
    """Return the axial coordinate of the cell in line `x`, `y` half-steps from the top."""
    return (x - y - 1) // 2, (x + y - 1) // 2


def _upright(coord: Coord) -> Coord:
    """Return the `x` and `y` that `_axial` turned into this coordinate."""
    return coord[0] + coord[1] + 1, coord[1] - coord[0]


def _on_its_side(coord: Coord) -> Coord:
    """Return where a cell is drawn: a quarter turn makes the lettered lines into rows."""
    x, y = _upright(coord)
    return -y, x


class Atoll(ConnectionGame):
    """Atoll with eight islands, which count as stones of their owners."""

    key = "atoll"
    title = "Atoll"
    tagline = "Join two opposite islands."
    picture = (" oo xx", "x . x o", " xx oo")
    presets = {"Small": {"size": "7"}, "Standard": {}, "Large": {"size": "15"}, "Huge": {"size": "19"}}
    how_to_win = "Join two of your islands that face each other, and you win."
    ladder = (
        Level("A bridge is as good as touching.", board=".x...oo/..o..x./....x.o/.o...x./o.xx.../..."),
        Level("Tie your stones to both islands.", board="..o..../..x..../......./...x..o/......./..."),
        Level("You have two pairs of islands to choose from.", size="7"),
        Level("An island joins the stones that touch it.", size="11"),
        Level("Look for moves that connect and cut at once.", size="11"),
    )
    goals = ("joins two own islands across the centre",) * 2
    zone_phrase = "the island by {middle}"
    mirror_means = "It reflects the last move in the line of the middle letter."

    size = Number("Size", "The number of lettered lines.", 11, range(7, 20, 4))

    @property
    def _height(self) -> int:
        """The number of half-steps from the highest cell to the lowest."""
        return 2 * self.size - 4

    @cached_property
    def _islands(self) -> list[list[Coord]]:
        """The stones of each island, in opposite pairs: the first colour's four, then the second's."""
        size = self.size
        height = self._height
        left = range(size // 2)
        right = range(size // 2 + 1, size)
        top_left, top_right = ([_axial(x, -1 - x % 2) for x in half] for half in (left, right))
        low_left, low_right = ([_axial(x, height + 1 + x % 2) for x in half] for half in (left, right))
        upper = range(2, size - 2, 2)
        lower = range(size - 1, height - 1, 2)
        west_upper, west_lower, east_upper, east_lower = (
            [_axial(x, y) for y in half] for x in (-1, size) for half in (upper, lower)
        )
        return [top_right, low_left, west_upper, east_lower, top_left, low_right, east_upper, west_lower]

    @cached_property
    def graph(self) -> Graph:
        height = self._height
        places = sorted(
            ((height - y) // 2, x, y) for x in range(self.size) for y in range(height + 1) if (x + y) % 2
        )
        cells = {_axial(x, y): square_name(x, row) for row, x, y in places}
        shores = [[cell for cell in cells if set(around(cell)) & set(island)] for island in self._islands]
        return Graph(cells, shores, (((0, 1), (2, 3)), ((4, 5), (6, 7))), conducting=True)

    @cached_property
    def layout(self) -> Lattice:
        graph = self.graph
        height = self._height
        rim = {
            stone: Rim.FIRST if number < 4 else Rim.SECOND
            for number, island in enumerate(self._islands)
            for stone in island
        }
        cells = dict(zip(graph.coords, graph.names, strict=True))
        labels = [
            Label(letters(x), _axial(x, y), way)
            for x in range(self.size)
            for y, way in ((1 - x % 2, (1, -1)), (height - 1 + x % 2, (-1, 1)))
        ]
        labels += [
            Label(str((height - y) // 2 + 1), _axial(x, y), way)
            for y in range(-1, height, 2)
            for x, way in ((0, (-1, -1)), (self.size - 1, (1, 1)))
        ]
        return Lattice(cells, rim, labels, graph.named_neighbours(), _on_its_side, islands=True)

    def size_from(self, diagram: Sequence[str]) -> None:
        self.size = self.options["size"].read(len(diagram[0]))

    def twin(self, cell: int) -> int:
        x, y = _upright(self.graph.coords[cell])
        return self.graph.at[_axial(self.size - 1 - x, y)]

    def ending(self, position: Stones) -> str:
        return "The marked chain joins two opposite islands."
