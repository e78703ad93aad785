"""Hex: join two opposite edges of a rhombus."""

from collections.abc import Sequence
from functools import cached_property

from games.connection.connection import ConnectionGame
from games.connection.graph import Graph
from games.connection.lattice import beyond, lattice
from games.errors import BadOptionError
from games.game import Level
from games.options import BoardSize, Size
from games.views import Lattice, Rim, square_name

TWO_EDGES_EACH = (((0, 1),), ((2, 3),))


class Rhombus(ConnectionGame):
    """Hex's board and goal, which Nex shares."""

    goals = ("joins the letter edges", "joins the number edges")
    mirror_means = "It reflects the last move in the long diagonal."
    is_y_in_disguise = swap_is_mirrored = True

    @property
    def can_swap(self) -> bool:
        return self.shape.columns == self.shape.rows

    @cached_property
    def shape(self) -> Size:
        """The columns and rows, whether the game's `size` is a pair or one number."""
        size = self.options["size"].read(self.settings["size"])
        return size if isinstance(size, Size) else Size(size, size)

    @cached_property
    def graph(self) -> Graph:
        columns, rows = self.shape
        cells = {(q, r): square_name(q, r) for r in range(rows) for q in range(columns)}
        edges = [[(q, r) for q in range(columns)] for r in (0, rows - 1)]
        edges += [[(q, r) for r in range(rows)] for q in (0, columns - 1)]
        return Graph(cells, edges, TWO_EDGES_EACH, conducting=True)

    @cached_property
    def layout(self) -> Lattice:
        rim = {
            (q, r): Rim.SECOND if 0 <= r < self.shape.rows or q < 0 else Rim.FIRST
            for q, r in beyond(self.graph)
        }
        return lattice(self.graph, rim, turns=True)

    def twin(self, cell: int) -> int:
        q, r = self.graph.coords[cell]
        last_q, last_r = self.graph.coords[-1]
        return self.graph.at[(r, q) if last_q == last_r else (last_q - q, last_r - r)]


class Hex(Rhombus):
    """Hex on a rhombus, whose sides may differ in length."""

    key = "hex"
    title = "Hex"
    tagline = "Join your two edges first."
    picture = (". x o", " o x .", "  x . o")
    presets = {"7x7": {"size": "7"}, "11x11": {}, "14x14": {"size": "14"}, "19x19": {"size": "19"}}
    how_to_win = "Join the two edges of your colour with an unbroken chain, and you win."
    ladder = (
        Level("A bridge is as good as touching.", size="4"),
        Level("Take the middle, and bridge to both edges.", size="5"),
        Level("Block from a distance.", size="7"),
        Level("Look for moves that connect and cut at once.", size="11"),
        Level("A stone can be safe three rows from its edge.", size="7"),
    )

    size = BoardSize(Size(11, 11), range(2, 20))

    def __init__(self, **settings: object) -> None:
        super().__init__(**settings)
        if self.swap and not self.can_swap:
            raise BadOptionError(f"The swap rule needs a square board, and this one is {self.size}.")

    def size_from(self, diagram: Sequence[str]) -> None:
        self.size = self.options["size"].read(Size(len(diagram[0]), len(diagram)))
