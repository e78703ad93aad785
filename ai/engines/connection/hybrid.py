"""The solver and the tree search by turns: the trees suggest moves, and the solver rules them out.

Importing this module compiles the kernels of both.
"""

from collections.abc import Iterator
from itertools import islice
from time import perf_counter

from ai.analysis import Outcome
from ai.core.cache import SearchCache
from ai.core.question import Limits, Question, Want
from ai.core.slices import run_slice
from ai.engines.connection.hsearch.layout import Node
from ai.engines.connection.hsearch.pairs import connection
from ai.engines.connection.hsearch.proof_cache import ProofCache
from ai.engines.connection.hsearch.prover import Prover
from ai.engines.connection.mcts.layout import ACTION, LOST, OPEN, PROOF, VISITS
from ai.engines.connection.mcts.tree import RaveTree
from ai.figures import Connection
from games.connection.connection import ConnectionGame
from games.game import Move

# The solver's share of the time, by how likely and how welcome a proof is.
_OPENING_SHARE = 0.01
_CORRIDOR_SHARE = 0.15
_FULL_SHARE = 0.4
_PROOF_SHARE = 0.9
_TURN_SECONDS = 0.002
_BEST_TRY_SECONDS = 0.25
"""How long the trees may look for the stiffest defence of a lost position."""
_STEPS_TO_EXPLAIN = 2000
"""How long the solver may look for the connection behind a win that the trees have proved."""
_USUAL_ROWS = 1 << 18


class HybridSearch:
    """Shares the time between the solver and a tree, and holds what the solver has proved."""

    def __init__(
        self,
        game: ConnectionGame,
        question: Question,
        cache: SearchCache,
        *,
        one_win: bool,
        tree_share: float | None = None,
    ) -> None:
        position = question.timeline.position
        limits = question.limits
        self._graph = game.graph
        self._position = position
        self._one_win = one_win
        self._proof_only = question.want.proof_only
        self._hasty = question.want in (Want.REPLY, Want.LINE)
        self._prover = Prover(game, position, cache.recall(game, ProofCache), _table_rows(limits))
        self.connection: Connection | None = None
        self.suggestion: int | None = None
        """A move to examine first, from a better judge than the trees."""
        self._tree_share = tree_share
        self.steps = 0
        """About how many positions the solver has judged."""

    @property
    def outcomes(self) -> dict[Move, Outcome]:
        """The moves that the solver has proved, leaving the swap rule aside."""
        prover = self._prover
        named = self._graph.named
        # A player picks among the wins by chance, and would never finish if it were offered them all.
        wins = [self.move] if self.move and self._one_win else named(prover.wins)
        return dict.fromkeys(named(prover.losses), Outcome.LOSS) | dict.fromkeys(wins, Outcome.WIN)

    @property
    def must_play(self) -> int:
        """The cells that could stop all that the opponent is known to threaten."""
        return self._prover.must_play

    @property
    def move(self) -> Move | None:
        """The winning move that the proof begins with."""
        proof = self._prover.proof
        return None if proof is None or proof.move is None else self._graph.names[proof.move]

    def work(self, tree: RaveTree, growing: Iterator[None]) -> Iterator[None]:
        """Give each turn to whichever of the solver and the tree is behind on its share of the time."""
        proving = self._counting(self._prove())
        tree_seconds = solver_seconds = 0.0
        while True:
            began = perf_counter()
            tree_share = self._tree_share or 1 - self.share
            if solver_seconds * tree_share <= tree_seconds * self.share:
                self._prover.favourite = _favourite(tree) if self.suggestion is None else self.suggestion
                if run_slice(proving, _TURN_SECONDS):
                    break
                self._rule_out(tree)
                solver_seconds += perf_counter() - began
            elif run_slice(growing, 0):
                yield from self._without_the_tree(tree, proving)
                return
            else:
                tree_seconds += perf_counter() - began
            yield
        if self.move is None and not self._proof_only:
            yield from self._find_best_try(growing, tree_seconds)

    def _find_best_try(self, growing: Iterator[None], tree_seconds: float) -> Iterator[None]:
        """In a position that is proved lost, grow the tree until it has had time to rank the moves."""
        enough = _TURN_SECONDS if self._hasty or self._tree_share else _BEST_TRY_SECONDS
        while tree_seconds < enough:
            began = perf_counter()
            if run_slice(growing, 0):
                return
            tree_seconds += perf_counter() - began
            yield

    def _without_the_tree(self, tree: RaveTree, proving: Iterator[None]) -> Iterator[None]:
        """Go on with the solver if that is of use, once the tree has a proof or can count no further."""
        if self._one_win and tree.has_win:
            return
        if _favourite(tree) is not None:
            yield from proving
        elif not self._one_win:
            for _ in islice(proving, _STEPS_TO_EXPLAIN):
                if self.connection:
                    return
                yield

    def _counting(self, work: Iterator[None]) -> Iterator[None]:
        for _ in work:
            self.steps += 1
            yield

    def _prove(self) -> Iterator[None]:
        yield from self._prover.settle()
        if not self._one_win:
            yield from self._prover.tighten()
            assert self._prover.proof
            self.connection = yield from connection(self._graph, self._position.stones, self._prover.proof)
            yield from self._prover.rate_moves()

    @property
    def share(self) -> float:
        """The solver's share of the time, which is larger the nearer a proof is likely to be."""
        if self._prover.proof or self._prover.held_a_win or self._proof_only or self._hasty:
            return _PROOF_SHARE
        if self._prover.whole:
            return _FULL_SHARE
        # Even a chain of bridges takes a stone for every third row or so.
        most_stones = max(stones.bit_count() for stones in self._position.stones)
        if (3 * most_stones) ** 2 < len(self._graph.names):
            return _OPENING_SHARE
        return _CORRIDOR_SHARE if self._one_win else _FULL_SHARE

    def _rule_out(self, tree: RaveTree) -> None:
        """Mark the moves that the solver has refuted as lost in the tree.

        They need no carrier there, since nothing passes up from a root.
        """
        losses = self._prover.losses
        # In a lost position the trees go on, to find the best try.
        if losses and (self.move or not self._prover.proof):
            children = tree.children(0)
            children[[bool(losses >> cell & 1) for cell in children[:, ACTION].tolist()], PROOF] = LOST


def _favourite(tree: RaveTree) -> int | None:
    """The most visited of the moves that are not proved."""
    children = tree.children(0)
    unproved = children[children[:, PROOF] == OPEN]
    return int(unproved[unproved[:, VISITS].argmax(), ACTION]) if len(unproved) else None


def _table_rows(limits: Limits) -> int:
    """Return the most rows for the solver's table, which is a power of two."""
    # While the table doubles it takes half as much again.
    affordable = 2 * limits.spare_bytes // (3 * Node.dtype.itemsize)
    return 1 << (max(_USUAL_ROWS, affordable).bit_length() - 1)
