"""The tree for a search: the kept one if it is free, and else a private one."""

from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

from ai.core.question import Question, Want
from ai.engines.connection.mcts.board import FlatBoard
from ai.engines.connection.mcts.layout import RINGS
from ai.engines.connection.mcts.tree import RaveTree
from ai.engines.connection.mcts.tuning import many_games, one_game
from games.connection.connection import ConnectionGame

# A row takes 40 bytes.
KEPT_ROWS = 1_250_000
PRIVATE_ROWS = 500_000
_MOST_THREADS = 8
_STEP_SECONDS = 0.004


class Forest:
    """One game's board, and the tree that is kept from each position to the next."""

    def __init__(self, game: ConnectionGame) -> None:
        self._game = game
        self._board = FlatBoard(game)
        size = self._board.size
        self._tuning = one_game(size) if self._board.rules == RINGS else many_games(size)
        self._kept = RaveTree(game, self._board, KEPT_ROWS, self._tuning)
        self._lent = False

    @property
    def nbytes(self) -> int:
        return self._kept.nbytes

    @contextmanager
    def lend(self, question: Question) -> Iterator[RaveTree]:
        """Lend a tree rooted at the position, which no other job touches until it is given back."""
        # A casual search is meant to be weak, so it plays one game at a time and learns nothing from hints.
        casual = question.want.casual
        private = casual or self._lent or question.want is Want.REPLY
        tuning = one_game(self._board.size) if casual else self._tuning
        tree = RaveTree(self._game, self._board, PRIVATE_ROWS, tuning) if private else self._kept
        threads = 1 if casual else min(question.limits.threads, _MOST_THREADS)
        tree.root_at(question.timeline, question.rng().getrandbits(63), threads)
        if private:
            yield tree
            return
        self._lent = True
        try:
            yield tree
        finally:
            self._lent = False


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
