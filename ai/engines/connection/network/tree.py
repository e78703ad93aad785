"""The network's search tree, of bounded size. Importing this module compiles the kernels."""

from concurrent.futures import Executor
from random import Random
from time import perf_counter

import numpy as np

from ai.engines.connection.mcts.layout import EMPTY
from ai.engines.connection.network.board import NetworkBoard
from ai.engines.connection.network.forward_kernel import forward
from ai.engines.connection.network.layout import BLOCK, UNDECIDED, USED, Edge, NetworkScratch, Tree, Weights
from ai.engines.connection.network.search_kernel import copy_below, fill_planes, simulate
from ai.native.arrays import Int8s, Int32s

_BATCH_CELLS = 1500
"""A batch judges about this many cells in all, which takes about a millisecond."""


class NetworkTree:
    """A PUCT search of one position, which keeps what it knows as the game moves on."""

    exploration = 1.5
    softness = 1.2
    """PUCT's constant, for values from -1 to 1, and the temperature of the priors."""

    def __init__(self, board: NetworkBoard, weights: Weights, rows: int) -> None:
        self.board = board
        self.weights = weights
        self._rows = rows
        self.tree: Tree | None = None
        self.edges = Edge.zeros(1)
        self.scratches: list[NetworkScratch] = []
        self.logits = np.zeros(0, np.float32)
        """The policy's output for each of the root's children."""
        self.settled = UNDECIDED
        """What `fill_planes` returned for the root."""
        self.value = 0.0
        """The network's own judgement of the root, for its mover."""

    @property
    def nbytes(self) -> int:
        return int(self.tree.shared[USED]) * Edge.dtype.itemsize if self.tree else 0

    @property
    def children(self) -> np.ndarray:
        """A view of the root's children, of which there is one for every empty cell."""
        rows: np.ndarray = self.edges[1 : 1 + len(self.logits)]
        return rows

    def seed(self, seed: int, threads: int = 1) -> None:
        """Make the scratch arrays and the random generator of each thread."""
        rng = Random(seed)
        self.scratches = [self.board.scratch(rng.getrandbits(63)) for _ in range(threads)]

    def _below(self, node: int) -> np.ndarray:
        """Return a view of a node's children."""
        first = int(self.edges[node]["first"])
        count = int(self.edges[node]["children"]) if first > 0 else 0
        rows: np.ndarray = self.edges[first : first + count]
        return rows

    def _node_of(self, cells: Int8s, mover: int) -> int | None:
        """The position in the tree, if it is the root or up to two moves below it."""
        if self.tree is None:
            return None
        node = 0
        colour = self.tree.mover
        changed = np.flatnonzero(self.tree.cells != cells)
        if len(changed) > 2 or (self.tree.cells[changed] != EMPTY).any():
            return None
        for _ in changed:
            played = changed[cells[changed] == colour]
            if len(played) != 1:
                return None
            found = np.flatnonzero(self._below(node)["cell"] == played[0])
            if not len(found):
                return None
            node = int(self.edges[node]["first"] + found[0])
            colour = 1 - colour
        return node if colour == mover else None

    def root_at(
        self, cells: Int8s, mover: int, *, fair: bool = False, keep: bool = True, fewest_visits: int = 0
    ) -> None:
        """Move to a position, and keep what is known of it."""
        node = self._node_of(cells, mover) if keep else None
        shape = self.board.shape
        scratch = self.scratches[0]
        scratch.cells[:] = cells
        self.settled = fill_planes(shape, mover, scratch)
        self.value = forward(
            self.weights, shape.second_taps if mover else shape.taps, self.board.size, scratch
        )
        empty = np.flatnonzero(cells == EMPTY)
        self.logits = scratch.logits[empty]
        if self.settled == BLOCK:
            self.logits = np.where(empty == scratch.order[0], 0, -30).astype(np.float32)
        # Rows take up memory only once they are written.
        edges = np.empty(self._rows, Edge.dtype)
        used = 1 + len(empty)
        edges[:used] = 0
        root = edges[0]
        root["first"] = 1
        root["children"] = len(empty)
        root["visits"] = 1
        root["total"] = -self.value
        root["prior"] = 1
        edges["cell"][1:used] = empty
        if node is not None and len(kept := self._below(node)):
            edges[1 + np.searchsorted(empty, kept["cell"])] = kept
            root["visits"] = 1 + kept["visits"].sum()
            root["total"] = -self.value - kept["total"].sum()
        if node is not None:
            used = copy_below(self.edges, edges, used, fewest_visits)
        self.edges = edges
        self.tree = Tree(edges, np.array([0, used]), cells.copy(), mover, fair)
        self.favour(0)

    def favour(self, bonus: np.ndarray | float) -> None:
        """Add to the logits of the root's children."""
        self.logits += bonus
        priors = np.exp((self.logits - self.logits.max()) / self.softness)
        self.children["prior"] = priors / priors.sum()

    def simulate(self, first_steps: Int32s, thread: int = 0) -> None:
        """Run one simulation for each first step: the row of a child of the root, or 0 for any."""
        assert self.tree is not None
        simulate(
            self.weights,
            self.board.shape,
            self.tree,
            self.scratches[thread],
            first_steps,
            self.exploration,
            self.softness,
        )

    def search(self, seconds: float, most: int | None = None, pool: Executor | None = None) -> int:
        """Simulate for about this long, or `most` times if that comes first. Returns how many it was."""
        self._make_room()
        deadline = perf_counter() + seconds
        others = [
            pool.submit(self._until, deadline, None, thread)
            for thread in range(1, len(self.scratches))
            if pool
        ]
        return self._until(deadline, most, 0) + sum(other.result() for other in others if not other.cancel())

    def _until(self, deadline: float, most: int | None, thread: int) -> int:
        """Simulate in batches on one thread, and return how often. The first thread runs at least one."""
        batch = np.zeros(max(_BATCH_CELLS // self.board.size, 1), np.int32)
        total = 0
        while total != most and (perf_counter() < deadline or (thread == 0 and total == 0)):
            steps = batch if most is None else batch[: most - total]
            self.simulate(steps, thread)
            total += len(steps)
        return total

    def _make_room(self) -> None:
        """Forget the least visited branches of a full tree. Their totals stay."""
        fewest = 2
        most_rows = 0.95 * self._rows
        while (tree := self.tree) and tree.shared[USED] > most_rows:
            # Once pruning has begun it frees a good part of the tree, so that it is seldom needed.
            most_rows = 0.6 * self._rows
            fewest *= 3
            self.root_at(tree.cells, tree.mover, fair=tree.fair, fewest_visits=fewest)

    def line(self, row: int, fewest_visits: int) -> list[int]:
        """The cells of the most visited way on from a row, its own first."""
        cells = [int(self.edges[row]["cell"])]
        while len(below := self._below(row)) and below["visits"].max() >= fewest_visits:
            row = int(self.edges[row]["first"] + below["visits"].argmax())
            cells.append(int(self.edges[row]["cell"]))
        return cells
