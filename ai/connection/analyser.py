"""The analyser of the six connection games."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import cached_property

from ai.analyser import Analyser
from ai.analysis import Analysis, Outcome, Rating
from ai.connection.reasons import reasons
from ai.connection.tactics import winning_move
from games.connection.connection import SWAP_NEXT, ConnectionGame

_MOST_REPORTED = 400


class ConnectionAnalyser(Analyser[ConnectionGame]):
    kernels = "ai.connection.tree"
    _read_trees: Callable[[], Analysis] | None = None
    """Set for as long as the trees are on loan."""
    _last = Analysis()
    _simulations = 0

    def work(self) -> Iterator[None]:
        from ai.connection.forest import Forest, grow
        from ai.connection.tally import Reader
        from ai.connection.verdict import verdict

        # An opening that wins is swapped, so it is no reason to stop.
        limits = replace(self.limits, any_win=self.limits.any_win and self.position.swap_in != SWAP_NEXT)
        reader = Reader(self.game, self.position, every_move=limits.every_move)
        with self.memory.recall(self.game, Forest).lend(self.timeline, limits) as trees:

            def read() -> Analysis:
                return verdict(self.game, self.position, reader.outcome(trees), reader.tallies(trees))

            self._read_trees = read
            try:
                for simulations in grow(trees, limits):
                    self._simulations = simulations
                    yield
            finally:
                # The last report is asked for after the work has been dropped.
                self._last, self._read_trees = read(), None

    def report(self) -> Analysis:
        analysis = self._with_win_in_one(self._read_trees() if self._read_trees else self._last)
        best = analysis.best
        return replace(
            analysis,
            ratings=analysis.ratings[: None if self.limits.every_move else _MOST_REPORTED],
            reasons=self._reasons,
            advice=(self.game.describe(self.position, best),)
            if best and analysis.outcome is not Outcome.LOSS
            else (),
            examined=self._simulations,
        )

    def _with_win_in_one(self, analysis: Analysis) -> Analysis:
        """The search may prefer a slower win, or in Nex not yet have tried the right three picks."""
        if self._win_in_one is None:
            return analysis
        others = (rating for rating in analysis.ratings if rating.move != self._win_in_one)
        return Analysis(Outcome.WIN, ratings=(Rating(self._win_in_one, Outcome.WIN), *others))

    @cached_property
    def _win_in_one(self) -> str | None:
        return winning_move(self.game, self.position)

    @cached_property
    def _reasons(self) -> tuple[str, ...]:
        return reasons(self.game, self.timeline)
