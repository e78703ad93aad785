"""A solver for the positions that follow from one arena."""

from typing import Any

import numpy as np

from ai.core.slices import Work
from ai.engines.connection.hsearch.arena import Arena
from ai.engines.connection.hsearch.layout import (
    ALL,
    ANY_MOVE,
    CELLS,
    NOBODY,
    POINTS,
    SOURCES,
    Agenda,
    Circuit,
    Link,
    Node,
    Workspace,
)
from ai.engines.connection.hsearch.proof import Proof, Threat
from ai.engines.connection.hsearch.search_kernel import advance
from ai.engines.connection.hsearch.table_kernel import find, move_rows
from games.connection.graph import Graph

_FIRST_ROWS = 1 << 9


class ArenaSolver:
    """Several searches may take turns in one solver, and each gains from what the others have found."""

    def __init__(self, graph: Graph, stones: tuple[int, int], most_rows: int) -> None:
        self.arena = Arena(graph, stones)
        self.most_rows = most_rows
        """A power of two. The table starts small, and doubles up to this."""
        self._table = Node.zeros(min(most_rows, _FIRST_ROWS))
        self._judged = 0
        links = np.empty(2 * SOURCES * POINTS, Link.dtype)
        path = np.empty(CELLS + 1, np.int64)
        self._workspace: Any = Workspace(self.arena.terrains, links, Agenda.zeros(2), Circuit.zeros(1), path)

    @property
    def nbytes(self) -> int:
        return sum(array.nbytes for array in (self._table, *self._workspace))

    def solve(self, stones: tuple[int, int], mover: int) -> Work[Proof]:
        """Who wins in the arena. It pauses after each position that it judges."""
        first, second = map(self.arena.word, stones)
        while (row := self._advance(first, second, mover)) < 0 or self._table[row]["winner"] == NOBODY:
            yield
        node = self._table[row]
        move = None if node["move"] == ANY_MOVE else self.arena.cells[node["move"]]
        return Proof(int(node["winner"]), self.arena.on_board(node["carrier"]), move)

    def _advance(self, first: int, second: int, mover: int) -> int:
        self._judged += 1
        if len(self._table) < min(2 * self._judged, self.most_rows):
            larger = Node.zeros(2 * len(self._table))
            move_rows(self._table, larger)
            self._table = larger
        return advance(self._workspace, self._table, first, second, mover)

    def threat(self, stones: tuple[int, int], mover: int) -> Threat | None:
        """What an unfinished search has proved so far."""
        first, second = map(self.arena.word, stones)
        row = find(self._table, first, second, mover)
        node = self._table[row]
        if row < 0 or node["winner"] != NOBODY or node["remaining"] == ALL:
            return None
        # The search never tries a cell that the opponent has captured, so it has proved nothing of those.
        captured = node["filled"][1 - mover] & ~node["stones"][1 - mover]
        return Threat(*(self.arena.on_board(node[field] | captured) for field in ("remaining", "carrier")))
