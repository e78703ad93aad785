"""Pex: Hex on a tiling of pentagons, half with seven neighbours and half with five."""

from functools import cached_property

from games.connection.connection import ConnectionGame, Stones
from games.connection.graph import Graph
from games.connection.hex import TWO_EDGES_EACH
from games.game import Level
from games.options import Number
from games.views import Outline, Rim, RimCell, Tile, Tiling, square_name

Pentagon = tuple[int, int, str]  # A column, a row, and a half: y or g.

# The tiling repeats every four steps of column - row. For each step and half: its neighbours as
# column offset, row offset and half; and its rectangle as x, y, width and height.
_PATTERN = {
    (0, "y"): ("-1,0,g -1,0,y 0,-1,g 0,-1,y 0,0,g 1,-1,g 1,0,y", (0, 0, 3, 2)),
    (0, "g"): ("-1,0,y -1,1,y 0,0,y 0,1,g 1,0,y", (1, 2, 3, 2)),
    (1, "y"): ("-1,0,g -1,0,y -1,1,g 0,-1,g 0,-1,y 0,0,g 0,1,y", (3, 1, 5, 1)),
    (1, "g"): ("0,-1,y 0,0,y 0,1,y 1,-1,y 1,0,g", (8, 1, 3, 1)),
    (2, "y"): ("0,-1,y 0,0,g 0,1,g 0,1,y 1,-1,g 1,0,g 1,0,y", (13, 2, 5, 1)),
    (2, "g"): ("-1,0,g -1,1,y 0,-1,y 0,0,y 0,1,y", (10, 2, 3, 1)),
    (3, "y"): ("-1,0,y -1,1,g 0,0,g 0,1,g 0,1,y 1,0,g 1,0,y", (18, 2, 3, 2)),
    (3, "g"): ("-1,0,y 0,-1,g 0,0,y 1,-1,y 1,0,y", (17, 0, 3, 2)),
}

# The corners of the same eight cells. Marjorie Rice's pentagons are congruent, but too thin to hold a stone,
# so these are rounder, with the same contacts. One column and one row on, the pattern moves by `_DIAGONAL`.
_CORNERS = {
    (0, "y"): ((0.0, 0.0), (0.267, 0.172), (0.404, -0.548), (-0.175, -0.968), (-0.35, -0.817)),
    (0, "g"): ((0.617, 0.989), (0.797, 0.834), (0.97, 0.204), (0.317, -0.087), (0.267, 0.172)),
    (1, "y"): ((0.317, -0.087), (0.36, -0.314), (1.242, -0.419), (1.525, -0.274), (0.97, 0.204)),
    (1, "g"): ((1.525, -0.274), (1.325, -0.102), (1.904, 0.318), (2.363, -0.146), (2.407, -0.38)),
    (2, "y"): ((2.742, 0.447), (3.025, 0.592), (3.907, 0.486), (3.951, 0.259), (3.297, -0.032)),
    (2, "g"): ((1.904, 0.318), (1.86, 0.552), (2.742, 0.447), (2.942, 0.274), (2.363, -0.146)),
    (3, "y"): ((3.863, 0.72), (4.442, 1.14), (4.617, 0.989), (4.267, 0.172), (4.0, 0.0)),
    (3, "g"): ((3.297, -0.032), (3.47, -0.662), (3.65, -0.817), (4.0, 0.0), (3.951, 0.259)),
}
_DIAGONAL = (1.5, 0.866)


def _touching(pentagon: Pentagon) -> list[Pentagon]:
    """Return a pentagon's neighbours on the endless tiling."""
    column, row, half = pentagon
    offsets = (offset.split(",") for offset in _PATTERN[(column - row) % 4, half][0].split())
    return [(column + int(across), row + int(down), other) for across, down, other in offsets]


def _tile(pentagon: Pentagon) -> Tile:
    """Return the rectangle that is drawn for a pentagon."""
    column, row, half = pentagon
    period, step = divmod(column - row, 4)
    x, y, width, height = _PATTERN[step, half][1]
    return Tile(x + 20 * period + 7 * row, y + 2 * row, width, height)


def _outline(pentagon: Pentagon) -> Outline:
    """Return the corners of a pentagon, in units of one column."""
    column, row, half = pentagon
    period, step = divmod(column - row, 4)
    across, down = _DIAGONAL
    return tuple((x + 4 * period + across * row, y + down * row) for x, y in _CORNERS[step, half])


class Pex(ConnectionGame):
    """Pex. Each letter and number names a pair of pentagons, told apart by `y` or `g`: `c3y`."""

    key = "pex"
    title = "Pex"
    tagline = "Hex on a tiling of pentagons."
    picture = (".. xx o", "o xx ..", " xx o .")
    presets = {"5x5": {"size": "5"}, "8x8": {}, "12x12": {"size": "12"}}
    how_to_win = "Join the two edges of your colour with an unbroken chain, and you win."
    ladder = (
        Level("Two ways across a gap are as good as touching.", size="2"),
        Level("Cells with seven neighbours offer more ways.", size="3"),
        Level("Block from a distance.", size="5"),
        Level("Look for moves that connect and cut at once.", size="8"),
        Level("Keep two ways open to each edge.", size="5"),
    )
    goals = ("joins top and bottom", "joins left and right")

    size = Number("Size", "The pairs of cells along each side.", 8, range(2, 13))

    def _edges_beyond(self, pentagon: Pentagon) -> tuple[bool, ...]:
        """Whether a pentagon lies past the top, the bottom, the left and the right."""
        column, row, _ = pentagon
        return row < 0, row >= self.size, column < 0, column >= self.size

    @cached_property
    def graph(self) -> Graph:
        line = range(self.size)
        cells = {(c, r, half): square_name(c, r) + half for r in line for c in line for half in "yg"}
        edges = [
            [cell for cell in cells if any(self._edges_beyond(near)[edge] for near in _touching(cell))]
            for edge in range(4)
        ]
        return Graph(cells, edges, TWO_EDGES_EACH, conducting=True, touching=_touching)

    @cached_property
    def layout(self) -> Tiling:
        graph = self.graph
        outside = sorted({near for cell in graph.coords for near in _touching(cell) if near not in graph.at})
        rim = []
        for pentagon in outside:
            top, bottom, left, right = self._edges_beyond(pentagon)
            if (top or bottom) and (left or right):
                continue  # Past a corner, the rim is nobody's.
            owner = Rim.FIRST if top or bottom else Rim.SECOND
            rim.append(RimCell(owner, _tile(pentagon), _outline(pentagon)))
        outlines = dict(zip(graph.names, map(_outline, graph.coords), strict=True))
        tiles = dict(zip(graph.names, map(_tile, graph.coords), strict=True))
        return Tiling(outlines, tiles, rim, graph.named_neighbours())

    def twin(self, cell: int) -> int:
        column, row, half = self.graph.coords[cell]
        return self.graph.at[self.size - 1 - column, self.size - 1 - row, half]

    def swapped(self, position: Stones) -> Stones:
        # No symmetry of this board exchanges the colours, so the players do.
        return position._replace(traded=True)
