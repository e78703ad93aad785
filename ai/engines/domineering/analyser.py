"""The analyser of Domineering."""

from collections.abc import Iterator
from itertools import zip_longest
from math import exp, inf
from typing import TYPE_CHECKING

from ai.analysis import Analysis, Outcome, Rating, rank_of, winning_moves
from ai.core.analyser import Analyser
from ai.core.cache import SearchCache
from ai.core.question import Question, Want
from ai.core.search_reasons import NOT_BEGUN, search_reason
from ai.core.slices import Work, kernels_ready, start_loading, wait_for_kernels
from ai.engines.domineering.search import Searcher
from ai.engines.puzzles.kit import PuzzleKit, on_board
from ai.reasons import Wording
from ai.theory.valuation import Valuation
from ai.theory.valuer import Valuer
from games.game import Move
from games.grid.domineering import Domineering, Squares

if TYPE_CHECKING:
    from ai.engines.domineering.solver import Solver

LOOKED_AHEAD = Wording("looked-ahead", "The estimate counts each side's spare moves, {n} moves from here.")
_QUICK_SQUARES = 16
_SLOPE = 1.0
_CLEAR_LEAD = 4
"""The log-odds for each move of lead, and the lead beyond which they stay."""
_HOPELESS_TO_PROVE = 56
"""Free squares."""
_KERNELS = "ai.engines.domineering.solver"
_KERNELS_SIDE = 8
_PLAIN_SQUARES = 40
_PLAIN_POSITIONS = 40_000
"""Within both of these, the plain search ends sooner than the compiled one would load."""


class RegionValues(Valuer):
    """The generic valuer, held to the regions that are small enough for a hint."""

    def is_quick(self, part: Squares) -> bool:
        return part.free.bit_count() <= _QUICK_SQUARES


class DomineeringAnalyser(Analyser[Domineering]):
    """Looks ahead for an estimate, proves moves and values regions, all by turns."""

    simulations_a_second = 50_000

    def __init__(self, question: Question, cache: SearchCache) -> None:
        super().__init__(question, cache)
        self._searcher = (SearchCache() if self.want.casual else cache).recall(self.game, Searcher)
        self._valuation = Valuation(cache.recall(self.game, RegionValues), self.position)
        self._after = {
            move: self.game.play(self.position, move).free for move in self.game.moves(self.position)
        }
        self._other = self.position.to_move.other
        self._scores: dict[Move, float] = {
            move: -self._searcher.standing(after, self._other) for move, after in self._after.items()
        }
        self._wins: dict[Move, bool] = {}
        self._depth = 0
        self._solver: Solver | None = None
        self._examined_before = self._searcher.examined

    def work(self) -> Iterator[None]:
        explains = not (self.want.one_win or self.want.casual or self.want is Want.ESTIMATE)
        proves = self.want.proof_only or (
            self.position.free.bit_count() < _HOPELESS_TO_PROVE and self.want is not Want.ESTIMATE
        )
        valuing = self._valuation.work() if explains else iter(())
        # The solver gets three steps in four.
        proving = [self._prove()] * 3 if proves else []
        for _ in zip_longest(self._look_ahead(), valuing, *proving):
            self._wins |= {move: outcome is Outcome.WIN for move, outcome in self._valuation.verdicts.items()}
            spent = self.limits.simulations is not None and self._examined >= self.limits.simulations
            has_a_win = self.want.one_win and any(self._wins.values())
            if spent or has_a_win or len(self._wins) == len(self._after):
                break
            yield
        yield from valuing

    @property
    def _examined(self) -> int:
        return (
            self._searcher.examined + (self._solver.examined if self._solver else 0) - self._examined_before
        )

    def _prove(self) -> Iterator[None]:
        for move, after in self._after.items():
            if (reply_wins := self._searcher.known(after, self._other)) is not None:
                self._wins[move] = not reply_wins
        while open_moves := [move for move in self._after if move not in self._wins]:
            move = max(open_moves, key=self._scores.__getitem__)
            self._wins[move] = not (yield from self._reply_wins(self._after[move]))
            yield

    def _reply_wins(self, free: int) -> Work[bool]:
        """Prove a position by the plain search, until the compiled one is worth loading and is ready."""
        fits = all(len(side) <= _KERNELS_SIDE for side in self.game.grid.extent(free))
        if fits and self.want.proof_only and free.bit_count() > _PLAIN_SQUARES:
            yield from wait_for_kernels(_KERNELS, self.cache)
        search = self._searcher.wins(free, self._other)
        while not (fits and self._is_worth_loading and start_loading(_KERNELS).done()):
            try:
                next(search)
            except StopIteration as finished:
                return bool(finished.value)
            yield
        from ai.engines.domineering.solver import Solver

        if self._solver is None:
            spare = self.limits.spare_bytes
            self._solver = Solver(self.game, spare) if spare else self.cache.recall(self.game, Solver)
            self._examined_before += self._solver.examined
        return (yield from self._solver.wins(free, self._other))

    @property
    def _is_worth_loading(self) -> bool:
        is_hard = self.position.free.bit_count() > _PLAIN_SQUARES or self._examined > _PLAIN_POSITIONS
        # A level that is held back counts the positions of the plain search.
        return not self.want.casual and (is_hard or kernels_ready(_KERNELS))

    def _look_ahead(self) -> Iterator[None]:
        """Score every move, two moves deeper each time, since whoever has just moved looks better."""
        for depth in range(1, self.position.free.bit_count() // 2 + 2, 2):
            scores: dict[Move, float] = {}
            for move in sorted(self._after, key=self._scores.__getitem__, reverse=True):
                # A move that is two worse than the best need only be known to be so.
                bound = 2 - max(scores.values(), default=-inf)
                scores[move] = -(
                    yield from self._searcher.score(self._after[move], self._other, depth, beta=bound)
                )
            self._scores = scores
            self._depth = depth + 1

    def _rating(self, move: Move) -> Rating:
        if move in self._wins:
            return Rating(move, Outcome.WIN if self._wins[move] else Outcome.LOSS)
        lead = max(min(self._scores[move], _CLEAR_LEAD), -_CLEAR_LEAD)
        return Rating(move, chance=1 / (1 + exp(-_SLOPE * lead)) if self._depth else None)

    def report(self) -> Analysis:
        ratings = [self._rating(move) for move in self._after]
        ratings.sort(key=lambda rating: (rank_of(rating.outcome), -self._scores[rating.move]))
        best = ratings[0]
        total = self._valuation.total
        outcome_class = total.outcome if best.outcome and total else None
        found = LOOKED_AHEAD(n=self._depth) if self._depth else NOT_BEGUN()
        if best.outcome:
            found = search_reason(
                best.outcome, len(winning_moves(ratings)), all_proved=len(self._wins) == len(ratings)
            )
        return Analysis(
            best.outcome,
            best.chance,
            tuple(ratings),
            reasons=(*self._valuation.reasons(outcome_class), found),
            figures=self._valuation.figures(),
            examined=self._examined,
            outcome_class=outcome_class,
        )


class DomineeringPuzzles(PuzzleKit):
    recipes = (on_board("4x4", 3, 6), on_board("5x5", 6, 9), on_board("5x5", 9, 13))
