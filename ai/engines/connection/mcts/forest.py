"""The tree for a search: the kept one if it is free, and else a private one."""

from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from random import Random

from ai.core.question import Question, Want
from ai.engines.connection.mcts.board import FlatBoard
from ai.engines.connection.mcts.layout import RINGS
from ai.engines.connection.mcts.tree import RaveTree
from ai.engines.connection.mcts.tuning import many_games, one_game
from games.connection.connection import ConnectionGame

# A row takes 40 bytes.
KEPT_ROWS, PRIVATE_ROWS = 1_250_000, 500_000
_MOST_THREADS = 8
_STEP_SECONDS = 0.004


class Forest:
    """What is remembered of one game."""

    def __init__(self, game: ConnectionGame) -> None:
        self._game = game
        self._board = FlatBoard(game)
        self._tuning = (one_game if self._board.rules == RINGS else many_games)(self._board.size)
        self._kept = RaveTree(game, self._board, KEPT_ROWS, self._tuning)
        self._lent = False

    @property
    def nbytes(self) -> int:
        return self._kept.nbytes

    @contextmanager
    def lend(self, question: Question) -> Iterator[RaveTree]:
        """A tree rooted at the position, which no other job touches until it is given back."""
        # A casual search is meant to be weak, so it plays one game at a time and learns nothing from hints.
        timeline, limits, casual = question.timeline, question.limits, question.want.casual
        tuning = one_game(self._board.size) if casual else self._tuning
        private = casual or self._lent or question.want is Want.REPLY
        tree = RaveTree(self._game, self._board, PRIVATE_ROWS, tuning) if private else self._kept
        rng = Random(None if limits.seed is None else f"{limits.seed}/{timeline.ply}")
        tree.root_at(timeline, rng.getrandbits(63), 1 if casual else min(limits.threads, _MOST_THREADS))
        self._lent |= not private
        try:
            yield tree
        finally:
            self._lent &= private


def grow(tree: RaveTree, simulations: int | None, *, stop_at_a_win: bool) -> Iterator[int]:
    """Search in short steps until there is no more to do. Yields the simulations so far."""
    total = 0
    with ThreadPoolExecutor(len(tree.workspaces)) as pool:
        while total != simulations:
            most = None if simulations is None else simulations - total
            total += tree.search(_STEP_SECONDS, most, pool)
            yield total
            if tree.exhausted or (stop_at_a_win and tree.has_win):
                return
