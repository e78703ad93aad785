"""A position cut down to at most 64 empty cells, so that a set of them fits in a word."""

from collections.abc import Iterator
from typing import Any

from ai.engines.connection.hsearch.layout import CELLS, Terrain
from ai.engines.connection.hsearch.regions import around, zones_touched
from games.bitsets import bits, mask_of
from games.connection.graph import Graph

_WORD = 1 << 64


class Arena:
    def __init__(self, graph: Graph, stones: tuple[int, int]) -> None:
        self._graph, self._stones = graph, stones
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
        """Cells of the board as a set of the arena's."""
        word = sum(self._bits[cell] for cell in bits(cells & self._empty))
        return word - _WORD if word >= _WORD // 2 else word

    def on_board(self, word: int) -> int:
        return mask_of(cell for place, cell in enumerate(self.cells) if int(word) >> place & 1)

    def _describe(self, terrain: Any, colour: int) -> None:
        graph, goals = self._graph, self._graph.goals[colour]
        for place, cell in enumerate(self.cells):
            terrain["near"][place] = self.word(graph.adjacent[cell])
            terrain["cell_zones"][place] = zones_touched(graph, colour, 1 << cell)
        groups = [(reach, zones) for reach, zones in self._groups(colour) if zones or reach.bit_count() > 1]
        for group, (reach, zones) in enumerate(groups):
            terrain["fixed_reach"][group], terrain["fixed_zones"][group] = self.word(reach), zones
        terrain["open_cells"], terrain["fixed_groups"] = self.word(self._empty), len(groups)
        terrain["goal"], terrain["other_goal"] = mask_of(goals[0]), mask_of(goals[-1])
        terrain["three_sided"] = len(goals[0]) == 3

    def _groups(self, colour: int) -> Iterator[tuple[int, int]]:
        """The empty neighbours and the zones of each group. A bare zone that conducts is a group too."""
        graph, own = self._graph, self._stones[colour]
        for group in graph.groups(own, colour):
            yield around(graph, colour, group) & self._empty, zones_touched(graph, colour, group)
        for zone in (zone for goal in graph.goals[colour] for zone in goal):
            if graph.links[colour] and not graph.zones[zone] & own:
                yield graph.zones[zone] & self._empty, 1 << zone
