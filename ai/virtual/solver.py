"""A solver for the positions that follow from one arena."""

import numpy as np

from ai.slices import Work
from ai.virtual.arena import Arena
from ai.virtual.circuit_kernel import CIRCUIT_ROWS
from ai.virtual.layout import (
    AGENDA_COLUMNS,
    AGENDA_ROWS,
    ALL,
    ANY_MOVE,
    CARRIER,
    CELLS,
    COST_COLUMNS,
    FILLED,
    LINK_COLUMNS,
    MOVE,
    NOBODY,
    POINTS,
    REMAINING,
    SOURCES,
    STONES,
    TABLE_COLUMNS,
    WINNER,
    Reals,
    Words,
)
from ai.virtual.proof import Proof, Threat
from ai.virtual.search_kernel import advance
from ai.virtual.table_kernel import find, move_rows
from games.connection.graph import Graph

_FIRST_ROWS = 1 << 9


class Solver:
    """Several searches may take turns in one solver, and each gains from what the others have found."""

    def __init__(self, graph: Graph, stones: tuple[int, int], most_rows: int) -> None:
        self.arena = Arena(graph, stones)
        self.most_rows = most_rows
        """A power of two. The table starts small, and doubles up to this."""
        self._table, self._costs = _blank(min(most_rows, _FIRST_ROWS))
        self._judged = 0
        self._arrays = (
            self.arena.terrains,
            np.empty((2, SOURCES * POINTS, LINK_COLUMNS), np.int64),
            np.empty((2, AGENDA_ROWS, AGENDA_COLUMNS), np.int64),
            np.empty((CIRCUIT_ROWS, POINTS)),
            np.empty(CELLS + 1, np.int64),
        )

    @property
    def nbytes(self) -> int:
        return sum(array.nbytes for array in (self._table, self._costs, *self._arrays))

    def solve(self, stones: tuple[int, int], mover: int) -> Work[Proof]:
        """Who wins in the arena. It pauses after each position that it judges."""
        first, second = map(self.arena.word, stones)
        while (row := self._advance(first, second, mover)) < 0 or self._table[row, WINNER] == NOBODY:
            yield
        node = self._table[row].tolist()
        move = None if node[MOVE] == ANY_MOVE else self.arena.cells[node[MOVE]]
        return Proof(node[WINNER], self.arena.on_board(node[CARRIER]), move)

    def _advance(self, first: int, second: int, mover: int) -> int:
        self._judged += 1
        if len(self._table) < min(2 * self._judged, self.most_rows):
            larger = _blank(2 * len(self._table))
            move_rows(self._table, self._costs, *larger)
            self._table, self._costs = larger
        return advance(*self._arrays, self._table, self._costs, first, second, mover)

    def threat(self, stones: tuple[int, int], mover: int) -> Threat | None:
        """What an unfinished search has proved so far."""
        first, second = map(self.arena.word, stones)
        row = find(self._table, first, second, mover)
        node = self._table[row].tolist()
        if row < 0 or node[WINNER] != NOBODY or node[REMAINING] == ALL:
            return None
        # The search never tries a cell that the opponent has captured, so it has proved nothing of those.
        captured = node[FILLED + 1 - mover] & ~node[STONES + 1 - mover]
        return Threat(*(self.arena.on_board(node[column] | captured) for column in (REMAINING, CARRIER)))


def _blank(rows: int) -> tuple[Words, Reals]:
    return np.zeros((rows, TABLE_COLUMNS), np.int64), np.empty((rows, COST_COLUMNS))
