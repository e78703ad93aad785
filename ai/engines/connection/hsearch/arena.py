"""A position cut down to at most 64 empty cells, so that a set of them fits in a word."""

from collections.abc import Iterator
from typing import Any

from ai.engines.connection.hsearch.layout import CELLS, Terrain
from ai.engines.connection.hsearch.regions import around, zones_touched
from games.bitsets import bits, mask_of
from games.connection.graph import Graph

_WORD = 1 << 64


class Arena:
    """Numbers a position's empty cells from 0, and describes the board to the kernels in those numbers."""

    def __init__(self, graph: Graph, stones: tuple[int, int]) -> None:
        self._graph = graph
        self._stones = stones
        self._empty = graph.full & ~(stones[0] | stones[1])
        if self._empty.bit_count() > CELLS:
            raise ValueError(f"An arena holds at most {CELLS} empty cells.")
        self.cells = list(bits(self._empty))
        self._bits = {cell: 1 << place for place, cell in enumerate(self.cells)}
        self.terrains = Terrain.zeros(2)
        for colour, terrain in enumerate(self.terrains):
            self._describe(terrain, colour)

    def speaks_for(self, colour: int, stones: tuple[int, int]) -> bool:
        """Whether a win for this colour in the arena is one on the board: it has every stone it counts on."""
        return not self._stones[colour] & ~stones[colour]

    def word(self, cells: int) -> int:
        """Turn a mask of the board's cells into a signed word of the arena's."""
        word = sum(self._bits[cell] for cell in bits(cells & self._empty))
        return word - _WORD if word >= _WORD // 2 else word

    def on_board(self, word: int) -> int:
        """Turn a word of the arena's cells into a mask of the board's."""
        return mask_of(cell for place, cell in enumerate(self.cells) if int(word) >> place & 1)

    def _describe(self, terrain: Any, colour: int) -> None:
        graph = self._graph
        goals = self._graph.goals[colour]
        for place, cell in enumerate(self.cells):
            terrain["near"][place] = self.word(graph.adjacent[cell])
            terrain["cell_zones"][place] = zones_touched(graph, colour, 1 << cell)
        groups = [(reach, zones) for reach, zones in self._groups(colour) if zones or reach.bit_count() > 1]
        for group, (reach, zones) in enumerate(groups):
            terrain["fixed_reach"][group] = self.word(reach)
            terrain["fixed_zones"][group] = zones
        terrain["open_cells"] = self.word(self._empty)
        terrain["fixed_groups"] = len(groups)
        terrain["goal"] = mask_of(goals[0])
        terrain["other_goal"] = mask_of(goals[-1])
        terrain["three_sided"] = len(goals[0]) == 3

    def _groups(self, colour: int) -> Iterator[tuple[int, int]]:
        """The empty neighbours and the zones of each group. A bare zone that conducts is a group too."""
        graph = self._graph
        own = self._stones[colour]
        for group in graph.groups(own, colour):
            yield around(graph, colour, group) & self._empty, zones_touched(graph, colour, group)
        for zone in (zone for goal in graph.goals[colour] for zone in goal):
            if graph.links[colour] and not graph.zones[zone] & own:
                yield graph.zones[zone] & self._empty, 1 << zone
