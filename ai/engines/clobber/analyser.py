"""The analyser of Clobber."""

from collections.abc import Iterator
from dataclasses import replace
from typing import TYPE_CHECKING

from ai.analysis import Analysis, Outcome, OutcomeClass, Rating, rank_of, winning_moves
from ai.core.analyser import Analyser
from ai.core.cache import SearchCache
from ai.core.calibration import factor_for, sharpened
from ai.core.question import Question, Want
from ai.core.search_reasons import search_reason
from ai.core.slices import run_slice
from ai.engines.clobber.regions import RegionValues
from ai.theory.valuation import Valuation
from games.game import Side
from games.grid.clobber import Clobber

if TYPE_CHECKING:
    from ai.engines.clobber.search import Search

_TURN_SECONDS = 0.004
_CLASSES: dict[tuple[bool, bool], OutcomeClass] = {
    (True, False): "L",
    (False, True): "R",
    (True, True): "N",
    (False, False): "P",
}
"""By whether Left wins moving first, and whether Right does."""


class ClobberAnalyser(Analyser[Clobber]):
    """Values the regions of a position where they are small, and searches it meanwhile."""

    kernels = "ai.engines.clobber.search"
    simulations_a_second = 400_000

    def __init__(self, question: Question, cache: SearchCache) -> None:
        super().__init__(question, cache)
        self._valuation = Valuation(cache.recall(self.game, RegionValues), self.position)
        self._search: Search | None = None

    def work(self) -> Iterator[None]:
        from ai.engines.clobber.search import Search

        self._search = search = Search(self.game, self.question, self.cache)
        searching = search.run()
        # Values explain a position. A player needs only a move, which the solver finds sooner.
        if not (self.want.one_win or self.want.casual or self.want is Want.ESTIMATE):
            valuing = self._valuation.work()
            while not run_slice(valuing, _TURN_SECONDS):
                yield
                run_slice(searching, _TURN_SECONDS)
                yield
            if self._valuation.verdicts:
                # A few games rank the moves of a lost position.
                next(searching, None)
                for move, outcome in self._valuation.verdicts.items():
                    search.record(move, outcome)
                return
        yield from searching

    def report(self) -> Analysis:
        outcome_class = self._outcome_class()
        search = self._search
        reasons = self._valuation.reasons(outcome_class)
        analysis = self._searched(search) if search else Analysis()
        wins = len(winning_moves(analysis.ratings))
        all_proved = search is not None and search.all_proved
        games = search.tree.games if search else 0
        return replace(
            analysis,
            reasons=(*reasons, search_reason(analysis.outcome, wins, all_proved=all_proved, games=games)),
            figures=self._valuation.figures(outcome_class),
            outcome_class=outcome_class,
        )

    def _searched(self, search: "Search") -> Analysis:
        means = search.tree.chances()
        factor = factor_for(self.game.key, len(means))
        ratings = []
        for move, mean in means.items():
            if move in search.proved or mean is None:
                ratings.append(Rating(move, search.proved.get(move)))
            else:
                ratings.append(Rating(move, chance=sharpened(mean, factor)))
        ratings.sort(key=lambda rating: rank_of(rating.outcome))
        outcome = search.outcome
        best = ratings[0]
        return Analysis(
            outcome, chance=best.chance, ratings=tuple(ratings), examined=search.tree.games + search.expanded
        )

    def _outcome_class(self) -> OutcomeClass | None:
        """Return the class if it is known, but never before the outcome is proved."""
        search = self._search
        if search is None or search.outcome is None:
            return None
        if self._valuation.total is not None:
            return self._valuation.total.outcome
        if search.out_of_turn is None:
            return None
        mover_wins = search.outcome is Outcome.WIN
        waiter_wins = search.out_of_turn is Outcome.WIN
        if self.position.to_move is Side.FIRST:
            return _CLASSES[mover_wins, waiter_wins]
        return _CLASSES[waiter_wins, mover_wins]
