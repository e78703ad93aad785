"""One search tree of bounded size. Importing this module compiles the kernels."""

from time import perf_counter

import numpy as np

from ai.connection.actions import actions_of
from ai.connection.board import Board
from ai.connection.layout import (
    ACTION,
    BLOCK_SIZE,
    CHILDREN,
    NODE_COLUMNS,
    PROOF,
    RAVE_POINTS,
    SCRATCH_ROWS,
    VISITS,
    WON,
    WORK,
    Nodes,
)
from ai.connection.node_kernel import compact
from ai.connection.search_kernel import simulate
from ai.connection.tuning import Tuning
from games.connection.connection import SWAP, SWAP_NEXT, ConnectionGame, Stones
from games.game import Move
from games.timeline import Timeline

_MOST_VISITS = 1 << 23
"""A visit adds up to 64 to counts of 32 bits, so they are all halved at this point."""
_BATCH_CELLS = 8000
"""A batch simulates about this many cells in all, which takes under a millisecond."""


class Tree:
    def __init__(self, game: ConnectionGame, board: Board, rows: int, tuning: Tuning) -> None:
        self._game, self._board = game, board
        # Rows take up memory only once they are written.
        self.nodes = np.empty((rows, NODE_COLUMNS), np.int32)
        self._carriers = np.empty(rows, np.int64)
        self._scratch = np.zeros((SCRATCH_ROWS, 3 * len(board.places)), np.int32)
        self.lanes = np.zeros((WORK + 2, max(len(board.places), board.y_grid.size)), np.int64)
        """How the games of the last simulation ended."""
        self._order = np.zeros(len(board.places), np.uint16)
        self._tuning = np.array(tuning, np.float64)
        self._dice = np.zeros(1, np.uint64)
        self._position: Stones | None = None
        self.used = 1
        self.exhausted = False
        """Whether more search could tell nothing new."""

    def root_at(self, timeline: Timeline, seed: int) -> None:
        """Move to the timeline's position, and keep what is known if it follows from the last one."""
        root: int | None = None
        if self._position in (earlier := timeline.positions[: timeline.ply + 1]):
            root = 0
            for move in timeline.played[earlier.index(self._position) :]:
                root = None if root is None else self._after(root, move)
        if root is None:
            self.nodes[0], self.used = 0, 1
        elif root:
            self.used = compact(self.nodes, self._carriers, self.used, root, 0)
        self._position = position = timeline.position
        self._start = self._board.cells(position)
        self._cells = self._start.copy()
        self._mover = int(self._game.colour(position, position.to_move))
        self._fair = position.swap_in == SWAP_NEXT
        self._dice[0] = seed
        self.exhausted = False

    def _after(self, node: int, move: Move) -> int | None:
        ends = []
        for actions in [] if move == SWAP else actions_of(self._game, move):
            end = node
            for action in actions:
                found = np.flatnonzero(self.children(end)[:, ACTION] == action)
                if not len(found):
                    break
                end = self.first_child(end) + int(found[0])
            else:
                ends.append(end)
        return max(ends, key=lambda end: self.nodes[end, VISITS], default=None)

    def first_child(self, node: int) -> int:
        return int(self.nodes[node, CHILDREN]) + 1

    def children(self, node: int) -> Nodes:
        header = self.nodes[node, CHILDREN]
        return self.nodes[header + 1 : header + 1 + (self.nodes[header, BLOCK_SIZE] if header else 0)]

    @property
    def has_win(self) -> bool:
        return bool((self.children(0)[:, PROOF] == WON).any())

    def search(self, seconds: float, most: int | None = None) -> int:
        """Simulate for about this long, or `most` times if that comes first. Returns how many it was."""
        board, deadline, total = self._board, perf_counter() + seconds, 0
        batch = _BATCH_CELLS // board.size
        while not self.exhausted and total != most:
            self._make_room()
            wanted = batch if most is None else min(batch, most - total)
            self.used, done = simulate(
                board.places, board.circuits, board.y_grid, board.y_side, board.goals, board.rules,
                self._tuning, self._start, self._mover, self._fair, self.nodes, self._carriers, self.used,
                self._cells, self._scratch, self.lanes, self._order, self._dice, wanted,
            )  # fmt: skip
            total += done
            self.exhausted = done < wanted
            if self.nodes[0, VISITS] > _MOST_VISITS:
                self._halve_counts()
            if perf_counter() >= deadline:
                break
        return total

    def _halve_counts(self) -> None:
        """Rounded up, so that visits still cover their points and no count in RAVE falls to 0."""
        counts = self.nodes[: self.used, VISITS : RAVE_POINTS + 1]
        counts -= counts >> 1

    def _make_room(self) -> None:
        """Forget the least visited branches of a full tree. Their proofs and totals stay."""
        rows = len(self.nodes)
        if self.used + self._board.size < rows:
            return
        visits = int(self.nodes[0, VISITS])
        fewest = max(4, 4 * visits * self._board.size // rows)
        self.used = compact(self.nodes, self._carriers, self.used, 0, fewest)
        while self.used > rows * 2 // 3 and fewest <= visits:
            fewest *= 3
            self.used = compact(self.nodes, self._carriers, self.used, 0, fewest)
