"""One search tree of bounded size. Importing this module compiles the kernels."""

from concurrent.futures import Executor
from random import Random
from time import perf_counter

import numpy as np

from ai.engines.connection.mcts.actions import actions_of
from ai.engines.connection.mcts.board import FlatBoard
from ai.engines.connection.mcts.layout import (
    ACTION,
    BLOCK_SIZE,
    CHILDREN,
    LOST,
    NODE_COLUMNS,
    PROOF,
    RAVE_POINTS,
    VISITS,
    WON,
    Root,
    Workspace,
)
from ai.engines.connection.mcts.node_kernel import compact
from ai.engines.connection.mcts.search_kernel import simulate
from ai.engines.connection.mcts.tuning import Tuning
from ai.native.arrays import Int32s, Int32Table
from games.connection.connection import SWAP, SWAP_NEXT, ConnectionGame, Stones
from games.game import Move
from games.timeline import Timeline

_MOST_VISITS = 1 << 23
"""A visit adds up to 64 to counts of 32 bits, so they are all halved at this point."""
_BATCH_CELLS = 4000
"""A batch simulates about this many cells in all, which takes well under a millisecond."""


class RaveTree:
    """A Monte Carlo tree with RAVE, which also proves what it can. `layout.py` describes its rows."""

    def __init__(self, game: ConnectionGame, board: FlatBoard, rows: int, tuning: Tuning) -> None:
        self._game = game
        self._board = board
        # Rows take up memory only once they are written.
        self.nodes = np.empty((rows, NODE_COLUMNS), np.int32)
        self._carriers = np.empty(rows, np.int64)
        self._tuning = tuning
        self._position: Stones | None = None
        self._batch = _BATCH_CELLS // board.size
        self._leading = False
        self.used = self._rows_written = 1
        self.exhausted = False
        """Whether more search could tell nothing new."""

    @property
    def nbytes(self) -> int:
        return self._rows_written * (NODE_COLUMNS * self.nodes.itemsize + self._carriers.itemsize)

    def root_at(self, timeline: Timeline, seed: int, threads: int = 1) -> None:
        """Move to the timeline's position, and keep what is known if it follows from the last one."""
        root = self._node_of(timeline)
        if root is None:
            self.nodes[0] = 0
            self.used = 1
        elif root:
            self.used = compact(self.nodes, self._carriers, self.used, root, 0)
        self._position = position = timeline.position
        mover = int(self._game.colour(position, position.to_move))
        self._root = Root(self._board.cells(position), mover, position.swap_in == SWAP_NEXT)
        rng = Random(seed)
        self.workspaces = [self._board.workspace(rng.getrandbits(63)) for _ in range(threads)]
        self.exhausted = False

    def _node_of(self, timeline: Timeline) -> int | None:
        """Return the row of the timeline's position, if the tree holds it."""
        earlier = timeline.positions[: timeline.ply + 1]
        if self._position not in earlier:
            return None
        node = 0
        for move in timeline.played[earlier.index(self._position) :]:
            if (child := self._after(node, move)) is None:
                return None
            node = child
        return node

    def _after(self, node: int, move: Move) -> int | None:
        """Return the row that a move leads to from a node: the most visited, if there are two ways."""
        if move == SWAP:
            return None
        ends = []
        for actions in actions_of(self._game, move):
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

    def children(self, node: int) -> Int32Table:
        """Return a view of the rows of a node's children."""
        header = self.nodes[node, CHILDREN]
        count = self.nodes[header, BLOCK_SIZE] if header else 0
        return self.nodes[header + 1 : header + 1 + count]

    @property
    def has_win(self) -> bool:
        return bool((self.children(0)[:, PROOF] == WON).any())

    @property
    def lost_actions(self) -> Int32s:
        children = self.children(0)
        return np.asarray(children[children[:, PROOF] == LOST, ACTION])

    def search(self, seconds: float, most: int | None = None, pool: Executor | None = None) -> int:
        """Simulate for about this long, or `most` times if that comes first. Returns how many it was.

        The pool's threads join in, one for each further workspace. `most` does not bind them.
        """
        deadline = perf_counter() + seconds
        total = 0
        while not self.exhausted and (most is None or total < most):
            # Both move or rewrite rows, so they come while no other thread is in the tree.
            self._make_room()
            if self.nodes[0, VISITS] > _MOST_VISITS:
                self._halve_counts()
            self._leading = True
            try:
                others = [
                    pool.submit(self._follow, workspace, deadline)
                    for workspace in self.workspaces[1:]
                    if pool
                ]
                total += self._lead(deadline, None if most is None else most - total)
            finally:
                self._leading = False
            total += sum(other.result() for other in others if not other.cancel())
            if perf_counter() >= deadline:
                break
        return total

    def _lead(self, deadline: float, most: int | None) -> int:
        """Simulate until it is time to stop, or to tidy the tree."""
        total = 0
        while True:
            wanted = self._batch if most is None else min(self._batch, most - total)
            self.used, done = self._simulate(self.workspaces[0], wanted, leads=True)
            total += done
            self._rows_written = max(self._rows_written, self.used)
            self.exhausted = done < wanted
            untidy = self._full or self.nodes[0, VISITS] > _MOST_VISITS
            if self.exhausted or untidy or total == most or perf_counter() >= deadline:
                return total

    def _follow(self, own: Workspace, deadline: float) -> int:
        """Simulate on a further thread, for as long as the leading one does."""
        total = 0
        while self._leading and perf_counter() < deadline:
            total += self._simulate(own, self._batch, leads=False)[1]
        return total

    def _simulate(self, own: Workspace, wanted: int, *, leads: bool) -> tuple[int, int]:
        known = self._board.geometry, self._tuning, self._root
        return simulate(*known, own, leads, self.nodes, self._carriers, self.used, wanted)

    @property
    def _full(self) -> bool:
        return self.used + self._board.size >= len(self.nodes)

    def _halve_counts(self) -> None:
        """Halve all counts, rounding up so that visits still cover their points and none falls to 0."""
        counts = self.nodes[: self.used, VISITS : RAVE_POINTS + 1]
        counts -= counts >> 1

    def _make_room(self) -> None:
        """Forget the least visited branches of a full tree. Their proofs and totals stay."""
        if not self._full:
            return
        rows = len(self.nodes)
        visits = int(self.nodes[0, VISITS])
        fewest = max(4, 4 * visits * self._board.size // rows)
        self.used = compact(self.nodes, self._carriers, self.used, 0, fewest)
        while self.used > rows * 2 // 3 and fewest <= visits:
            fewest *= 3
            self.used = compact(self.nodes, self._carriers, self.used, 0, fewest)
