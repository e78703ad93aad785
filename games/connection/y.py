"""Y: join all three sides of a triangle."""

from functools import cached_property

from games.connection.connection import ConnectionGame, Stones
from games.connection.graph import Graph
from games.connection.lattice import beyond, lattice
from games.game import Level
from games.options import Number
from games.views import Lattice, Rim, square_name


class Y(ConnectionGame):
    """Y on a triangle of hexagons. Both colours have the same goal."""

    key = "y"
    title = "Y"
    tagline = "Join all three sides."
    picture = ("x . o x", " x x x", "  o x")
    presets = {"Side 7": {"size": "7"}, "Side 11": {}, "Side 15": {"size": "15"}}
    how_to_win = "Make one group that touches all three sides, and you win."
    ladder = (
        Level("One stone can bridge to three sides.", size="4"),
        Level("Start near the middle, and keep your bridges.", size="5"),
        Level("Block from a distance.", size="7"),
        Level("Fight for the side that is hardest to reach.", size="11"),
        Level("Look for moves that connect and cut at once.", size="8"),
    )
    goals = ("joins all three sides",) * 2
    mirror_means = "It reflects the last move in the line from a1 to the far side."

    zone_phrase = "the {first}-{last} side"
    is_y_in_disguise = True

    size = Number("Size", "The cells along each side.", 11, range(2, 20))

    @cached_property
    def graph(self) -> Graph:
        line = range(self.size)
        last = self.size - 1
        cells = {(x, y): square_name(x, y) for y in line for x in range(self.size - y)}
        sides = [[(0, n) for n in line], [(n, 0) for n in line], [(n, last - n) for n in line]]
        all_three_sides = ((0, 1, 2),)
        return Graph(cells, sides, (all_three_sides, all_three_sides), conducting=False)

    @cached_property
    def layout(self) -> Lattice:
        return lattice(self.graph, dict.fromkeys(beyond(self.graph), Rim.SIDE))

    def twin(self, cell: int) -> int:
        return self.graph.at[self.graph.coords[cell][::-1]]

    def swapped(self, position: Stones) -> Stones:
        return position._replace(stones=(0, position.stones[0]))

    def ending(self, position: Stones) -> str:
        return "The marked group touches all three sides."
