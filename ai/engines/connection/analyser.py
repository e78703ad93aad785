"""The analyser of the six connection games."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from functools import cached_property
from itertools import islice
from random import Random
from typing import TYPE_CHECKING

from ai.analysis import Analysis, Outcome, Rating
from ai.core.analyser import Analyser
from ai.core.cache import SearchCache
from ai.core.calibration import factor_for, sharpened
from ai.core.question import Level, Question, Want
from ai.core.slices import Work, kernels_ready, start_loading, wait_for_kernels
from ai.engines.connection.reasons import Commentary
from ai.engines.connection.tactics import sound_move, winning_move
from ai.engines.connection.verdict import Estimate, Findings, heat_map, verdict
from ai.figures import Connection
from games.connection.connection import SWAP, SWAP_NEXT, ConnectionGame, Stones
from games.game import Move

if TYPE_CHECKING:
    from ai.engines.connection.hybrid import HybridSearch
    from ai.engines.connection.mcts.tree import RaveTree

_MOST_REPORTED = 400
_SOLVER = "ai.engines.connection.hybrid"
_MOST_PREFERRED = 40
_HASTE = 4


def _with_paired_replies(analysis: Analysis, connection: Connection) -> Analysis:
    """Give each losing move the reply that the drawn connection promises: the other cell of its pair."""
    partners = dict(connection.pairs) | {other: one for one, other in connection.pairs}
    ratings = tuple(replace(rating, reply=partners.get(rating.move)) for rating in analysis.ratings)
    return replace(analysis, ratings=ratings)


class ConnectionAnalyser(Analyser[ConnectionGame]):
    """Grows a Monte Carlo tree, and where the game allows it, runs the solver by turns with that."""

    kernels = "ai.engines.connection.mcts.tree"
    simulations_a_second = 20_000
    _read_trees: Callable[[], Findings] | None = None
    """Reads the findings so far. It is set for as long as the tree is on loan."""
    _hybrid: "HybridSearch | None" = None
    _last = Findings()
    _tree: "RaveTree | None" = None
    _tree_share: float | None = None
    """The share of all the time that the tree needs, where it serves for proofs alone."""
    _simulations = 0

    def __init__(self, question: Question, cache: SearchCache) -> None:
        super().__init__(question, cache)
        # The solver needs a game in which exactly one side connects, and an extra stone never hurts.
        solvable = not (self.game.rings_win or self.game.has_neutrals)
        self._solves = solvable and not self.want.casual and self.want is not Want.ESTIMATE
        # Only a full report waits for the solver. Moves and hints begin without it.
        if self._solves and (self.every_move or self.want is Want.REPLY):
            self.kernels = _SOLVER

    @classmethod
    def win_in_one(cls, game: ConnectionGame, position: Stones) -> Work[Move | None]:
        yield
        return winning_move(game, position)

    @classmethod
    def sound_move(
        cls, game: ConnectionGame, position: Stones, preferred: Iterable[Move], rng: Random
    ) -> Work[Move | None]:
        return sound_move(game, position, islice(preferred, _MOST_PREFERRED))

    @classmethod
    def effort(cls, game: ConnectionGame, level: Level, *, slips: bool) -> int:
        """Return the simulations for a move. A slip is a hasty search: a random move would be absurd."""
        simulations = level.simulations_per_cell * len(game.graph.names)
        if slips:
            simulations //= _HASTE
        return max(1, simulations)

    def work(self) -> Iterator[None]:
        from ai.engines.connection.mcts.forest import Forest, grow
        from ai.engines.connection.mcts.tally import Reader

        # An opening that wins is swapped, so it is no reason to stop.
        stops = self.want.one_win and self.position.swap_in != SWAP_NEXT
        reader = Reader(self.game, self.position, every_move=self.every_move)
        factor = factor_for(self.game.key, self.game.empty(self.position).bit_count())
        explains = self._solves and not self.want.one_win
        if explains:
            start_loading(_SOLVER)
        with self.cache.recall(self.game, Forest).lend(self.question) as tree:

            def read() -> Findings:
                tallies = reader.tallies(tree).items()
                estimates = {
                    move: Estimate(tally.outcome, tally.visits, sharpened(tally.chance, factor))
                    for move, tally in tallies
                }
                if self._hybrid is None:
                    return Findings(reader.outcome(tree), estimates)
                return Findings(reader.outcome(tree), estimates, self._hybrid.outcomes, self._hybrid.move)

            self._read_trees = read
            self._tree = tree
            growing = self._counting(grow(tree, self.limits.simulations, stop_at_a_win=stops))
            try:
                for _ in growing:
                    yield
                    if self._solves and kernels_ready(_SOLVER):
                        break
                else:
                    if not explains:
                        return
                    # The trees finished first, but only the solver can draw the connection.
                    yield from wait_for_kernels(_SOLVER, self.cache)
                from ai.engines.connection.hybrid import HybridSearch

                self._hybrid = HybridSearch(
                    self.game, self.question, self.cache, one_win=stops, tree_share=self._tree_share
                )
                yield from self._hybrid.work(tree, growing)
            finally:
                # The last report is asked for after the work has been dropped.
                self._last = read()
                self._read_trees = None
                self._tree = None
                # The compiler would slow the choice of a move, so it starts only once one is chosen.
                if self._solves:
                    start_loading(_SOLVER)

    def _counting(self, totals: Iterator[int]) -> Iterator[None]:
        for total in totals:
            self._simulations = total
            yield

    def _findings(self) -> Findings:
        return self._read_trees() if self._read_trees else self._last

    def report(self) -> Analysis:
        findings = self._findings()
        analysis = self._with_win_in_one(verdict(self.game, self.position, findings))
        connection = self._connection_to_show(analysis)
        if not self.every_move:
            analysis = replace(analysis, ratings=analysis.ratings[:_MOST_REPORTED])
        if connection and not connection.move and analysis.outcome is Outcome.LOSS:
            analysis = _with_paired_replies(analysis, connection)
        if not self.want.one_win:
            must_play = self._hybrid.must_play if self._hybrid else self.game.empty(self.position)
            analysis = replace(analysis, reasons=self._commentary.reasons(analysis, must_play, connection))
        if connection:
            analysis = replace(analysis, figures=(connection,))
        elif analysis.chance is not None and not (self.game.has_neutrals or self.want.one_win):
            analysis = replace(analysis, figures=(heat_map(findings),))
        examined = self._simulations
        if self._hybrid and self.want.proof_only:
            examined += self._hybrid.steps
        return replace(analysis, examined=examined)

    def _connection_to_show(self, analysis: Analysis) -> Connection | None:
        """Return the solver's connection, unless a win in one or the swap rule makes it beside the point."""
        if self._hybrid is None or self._win_in_one is not None:
            return None
        # A connection is no guarantee while a swap can still hand it to the other player.
        if self.position.swap_in == SWAP_NEXT or analysis.best == SWAP:
            return None
        return self._hybrid.connection

    def _with_win_in_one(self, analysis: Analysis) -> Analysis:
        """Put a move that wins at once first, if there is one.

        The search may prefer a slower win, or in Nex not yet have tried the right three picks.
        """
        if self._win_in_one is None:
            return analysis
        others = (rating for rating in analysis.ratings if rating.move != self._win_in_one)
        return Analysis(Outcome.WIN, ratings=(Rating(self._win_in_one, Outcome.WIN), *others))

    @cached_property
    def _win_in_one(self) -> str | None:
        return winning_move(self.game, self.position)

    @cached_property
    def _commentary(self) -> Commentary:
        return Commentary(self.game, self.timeline)
