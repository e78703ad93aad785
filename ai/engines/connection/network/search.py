"""The network's search of one position, for a hint, for the best move, or for a level's move."""

from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from functools import cache
from pathlib import Path

import numpy as np

from ai.core.calibration import NETWORK_FACTORS, sharpened
from ai.core.question import Level, Question
from ai.engines.connection.network.board import NetworkBoard
from ai.engines.connection.network.layout import UNDECIDED, Weights
from ai.engines.connection.network.tree import NetworkTree
from ai.engines.connection.network.weights import quantised, read_parameters
from ai.engines.connection.verdict import Estimate
from games.bitsets import bits
from games.connection.connection import NO_SWAP, SWAP_NEXT, ConnectionGame
from games.game import Move

SHIPPED = Path(__file__).with_name("shipped")
# A row takes 24 bytes.
KEPT_ROWS = 1_000_000
PRIVATE_ROWS = 300_000
_MOST_THREADS = 8
_STEP_SECONDS = 0.008
_SWEEP_CELLS = 4000
_CLEAR_VALUE = 0.98
_SHORTCUT_BONUS = 4.0
_PLAUSIBLE_MOVES = 12
_LOOKS_A_CANDIDATE = 2
_TEMPERATURE_OF_A_SLIP = 6.0
_LINE_VISITS = 6


@cache
def shipped_weights(folder: Path, key: str) -> Weights:
    return quantised(read_parameters(folder / f"{key}.weights"))


class KeptNetwork:
    """One game's weights, and the tree that is kept between positions. Raises DamagedWeightsError."""

    def __init__(self, game: ConnectionGame) -> None:
        self._weights = shipped_weights(SHIPPED, game.key)
        self._kept = NetworkTree(NetworkBoard(game), self._weights, KEPT_ROWS)
        self._lent = False

    @property
    def nbytes(self) -> int:
        return self._kept.nbytes

    @contextmanager
    def lend(self, question: Question) -> Iterator["NetworkSearch"]:
        """Lend a search of the position: on the kept tree, unless that is in use or the search is casual."""
        if question.want.casual or self._lent:
            yield NetworkSearch(NetworkTree(self._kept.board, self._weights, PRIVATE_ROWS), question)
            return
        self._lent = True
        try:
            yield NetworkSearch(self._kept, question)
        finally:
            self._lent = False


class NetworkSearch:
    """Drives a `NetworkTree` as one question requires, and reads its findings out as moves."""

    def __init__(self, tree: NetworkTree, question: Question) -> None:
        game = question.timeline.game
        position = question.timeline.position
        limits = question.limits
        assert isinstance(game, ConnectionGame)
        self._tree = tree
        self._question = question
        self._factor = NETWORK_FACTORS[game.key]
        self._is_a_race = game.rings_win
        self._names = game.graph.names
        rng = question.rng()
        self._rng = np.random.default_rng(rng.getrandbits(63))
        mover = game.colour(position, position.to_move)
        tree.seed(rng.getrandbits(63), 1 if question.want.casual else min(limits.threads, _MOST_THREADS))
        tree.root_at(tree.board.flat.cells(position), int(mover), fair=position.swap_in == SWAP_NEXT)
        value = tree.settled if tree.settled < UNDECIDED else tree.value
        if abs(value) > _CLEAR_VALUE:
            # Every move looks the same then. A person would finish the winner's shortest way, or block it.
            useful = game.useful(position, mover if value > 0 else mover.other)
            tree.favour(np.where(np.isin(tree.children["cell"], list(bits(useful))), _SHORTCUT_BONUS, 0))
        self._preference = np.zeros(len(tree.logits))
        """A level's ranking of the root's children, which then counts instead of their visits."""
        self.simulations = 0

    def run(self, most: int | None) -> Iterator[None]:
        """Search in short steps, for `most` simulations or else for ever."""
        tree = self._tree
        question = self._question
        position = self._question.timeline.position
        if level := question.level:
            if position.swap_in != NO_SWAP or not any(position.stones):
                # Every level is sound in its opening and its swap.
                most = (1 if any(position.stones) else 3) * tree.board.size + 100
            elif self._is_a_race and self._rng.random() >= level.slip_chance:
                most = level.looks_in_a_race * tree.board.size
            else:
                yield from self._draw(level)
                return
        with ThreadPoolExecutor(len(tree.scratches)) as pool:
            # Every move gets one look, so that a hint can rate them all. Only an opening move needs that too.
            swept = (question.want.one_win or question.want.casual) and any(position.stones)
            while most is None or self.simulations < most:
                left = None if most is None else most - self.simulations
                self.simulations += tree.search(_STEP_SECONDS, left, pool)
                yield
                if not swept:
                    swept = True
                    yield from self._look_at(np.flatnonzero(tree.children["visits"] == 0), 1)

    def _look_at(self, children: np.ndarray, times: int) -> Iterator[None]:
        """Give each of these children of the root so many simulations."""
        steps = np.tile(children + 1, times).astype(np.int32)
        stride = _SWEEP_CELLS // self._tree.board.size
        for start in range(0, len(steps), stride):
            self._tree.simulate(steps[start : start + stride])
            self.simulations += len(steps[start : start + stride])
            yield

    def _draw(self, level: Level) -> Iterator[None]:
        """Choose for a level: draw a few plausible moves, and rank them after a short look."""
        temperature = _TEMPERATURE_OF_A_SLIP if self._is_a_race else level.temperature
        count = 1 if self._is_a_race else level.candidates
        logits = self._tree.logits
        plausible = np.argsort(-logits)[:_PLAUSIBLE_MOVES]
        drawn = plausible[
            np.argsort(-logits[plausible] / temperature - self._rng.gumbel(size=len(plausible)))
        ]
        self._preference[drawn] = np.arange(len(drawn), 0, -1)
        candidates = drawn[:count]
        yield from self._look_at(candidates, _LOOKS_A_CANDIDATE)
        children = self._tree.children[candidates]
        self._preference[candidates] += 1000 * (2 + children["total"] / children["visits"])

    def rule_out(self, cells: np.ndarray) -> None:
        """Spend no more search on moves that are proved to lose, unless all of them are."""
        children = self._tree.children
        lost = np.isin(children["cell"], cells)
        if lost.any() and not lost.all() and self._question.timeline.position.swap_in != SWAP_NEXT:
            children["prior"][lost] = 0
            children["visits"][lost] = 1
            children["total"][lost] = -1
            children["prior"] /= children["prior"].sum() or 1

    @property
    def favourite(self) -> tuple[int, float]:
        """The most visited cell, and its value."""
        best = self._tree.children[self._tree.children["visits"].argmax()]
        return int(best["cell"]), float(best["total"] / max(best["visits"], 1))

    def estimates(self) -> dict[Move, Estimate]:
        children = self._tree.children
        visits = children["visits"]
        means = np.clip((1 + children["total"] / np.maximum(visits, 1)) / 2, 0, 1)
        ranks = self._preference if self._preference.any() else visits + children["prior"]
        columns = (column.tolist() for column in (children["cell"], ranks, means, visits))
        return {
            self._names[cell]: Estimate(None, rank, sharpened(mean, self._factor) if tried else None)
            for cell, rank, mean, tried in zip(*columns, strict=True)
        }

    def line(self, move: Move) -> list[Move]:
        """Return the expected line of play that begins with a move."""
        row = 1 + [self._names[cell] for cell in self._tree.children["cell"]].index(move)
        return [self._names[cell] for cell in self._tree.line(row, _LINE_VISITS)]
