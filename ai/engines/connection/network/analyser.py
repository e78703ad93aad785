"""The network judges, and by turns with it the tree search and the solver look for a proof."""

from collections.abc import Iterator
from dataclasses import replace
from time import perf_counter
from typing import TYPE_CHECKING, NamedTuple

from ai.analysis import Analysis, Outcome
from ai.core.question import Want
from ai.core.slices import Work, run_slice, wait_for_kernels
from ai.engines.connection.analyser import ConnectionAnalyser
from ai.engines.connection.verdict import Findings
from ai.reasons import Reason, Wording
from games.connection.connection import SWAP, SWAP_NEXT

if TYPE_CHECKING:
    from ai.engines.connection.network.search import KeptNetwork, NetworkSearch

_KERNELS = "ai.engines.connection.network.search"
_TURN_SECONDS = 0.002
BEST_TRY_SECONDS = 0.05
"""How long the network looks for the best try in a position that is proved lost."""
_PLAYOUTS_A_JUDGEMENT = 10
"""A limit on simulations is meant for the tree search, whose own are about this much cheaper."""

_LATE_VALUE = 0.8
_LATE_CELLS = 30
DAMAGED = Wording("damaged-network", "The network is damaged, so a weaker search is used: {error}")


class _Shares(NamedTuple):
    """The share of the time that the proving tree search gets."""

    beside_solver: float
    alone_early: float
    alone_late: float


_FOR_A_MOVE = _Shares(0.02, 0.05, 0.4)
_FOR_A_HINT = _Shares(0.08, 0.25, 0.85)


class NetworkAnalyser(ConnectionAnalyser):
    """Takes its estimates from the network, and its proofs from the searches of `ConnectionAnalyser`."""

    _search: "NetworkSearch | None" = None
    _kept: "KeptNetwork | None" = None
    _judgements = 0
    _judged = Findings()
    _expected: tuple[str, ...] = ()
    _complaints: tuple[Reason, ...] = ()

    def prepare(self) -> Iterator[None]:
        yield from super().prepare()
        if not (self.want.proof_only or self.want in (Want.REPLY, Want.LINE)):
            self._kept = yield from self._network()

    def work(self) -> Iterator[None]:
        if (network := self._kept) is None:
            yield from super().work()
            return
        with network.lend(self.question) as search:
            self._search = search
            most = self.limits.simulations
            if most:
                most = max(most // _PLAYOUTS_A_JUDGEMENT, 1)
            try:
                if self.question.level:
                    yield from search.run(most)
                else:
                    yield from self._by_turns(search, search.run(most))
            finally:
                # The last report is asked for after the tree has been given back.
                self._read_search()
                self._search = None

    def _network(self) -> Work["KeptNetwork | None"]:
        """Return the network, or None if it is damaged or would have to be waited for."""
        from ai.native.compiled import compiling

        for _ in wait_for_kernels(_KERNELS, self.cache):
            if compiling.is_set() and not self.cache.patient:
                self.cache.waiting = False
                return None
            yield
        from ai.engines.connection.network.search import KeptNetwork
        from ai.engines.connection.network.weights import DamagedWeightsError

        try:
            return self.cache.recall(self.game, KeptNetwork)
        except DamagedWeightsError as error:
            self._complaints = (DAMAGED(error=str(error)),)
            return None

    def _by_turns(self, search: "NetworkSearch", judging: Iterator[None]) -> Iterator[None]:
        """Share the time between the network and the provers. `owed` is the time that the provers are due."""
        self._tree_share = self._shares.beside_solver
        proving = super().work()
        judged = 0.0
        owed = 0.0
        while True:
            share = self._proving_share(search)
            began = perf_counter()
            if owed > 0:
                if run_slice(proving, _TURN_SECONDS):
                    break
                owed -= (perf_counter() - began) * (1 - share)
            else:
                self._confer(search)
                if run_slice(judging, 0):
                    yield from proving
                    return
                judged += perf_counter() - began
                owed += (perf_counter() - began) * share
            yield
        # The provers have stopped. Short of a win to play, the network goes on to find the best try.
        outcome = super().report().outcome
        swappable = self.position.swap_in == SWAP_NEXT
        while outcome is None or (judged < BEST_TRY_SECONDS and (outcome is not Outcome.WIN or swappable)):
            began = perf_counter()
            if run_slice(judging, 0):
                return
            judged += perf_counter() - began
            yield

    @property
    def _shares(self) -> _Shares:
        return _FOR_A_MOVE if self.want.one_win else _FOR_A_HINT

    def _proving_share(self, search: "NetworkSearch") -> float:
        """Return the share of the time that goes to the tree search and the solver together."""
        if self.want is Want.ESTIMATE:
            return self._shares.beside_solver
        if self._hybrid is not None:
            return min(self._hybrid.share + self._shares.beside_solver, 0.95)
        _, value = search.favourite
        if abs(value) > _LATE_VALUE or self.game.empty(self.position).bit_count() <= _LATE_CELLS:
            return self._shares.alone_late
        return self._shares.alone_early

    def _confer(self, search: "NetworkSearch") -> None:
        """Tell the network which moves are proved to lose, and the solver which to try first."""
        if self._tree is not None:
            search.rule_out(self._tree.lost_actions)
        if self._hybrid is not None:
            self._hybrid.suggestion = search.favourite[0]

    def _read_search(self) -> None:
        if (search := self._search) is not None:
            self._judged = Findings(estimates=search.estimates())
            self._judgements = search.simulations
            self._expected = tuple(search.line(self.game.graph.names[search.favourite[0]]))

    def _findings(self) -> Findings:
        self._read_search()
        proved = super()._findings()
        if not self._judged.estimates:
            return proved
        outcomes = {move: estimate.outcome for move, estimate in proved.estimates.items()}
        judged = self._judged.estimates.items()
        estimates = {move: estimate._replace(outcome=outcomes.get(move)) for move, estimate in judged}
        # The provers can refute every move that a short search has tried.
        knows = any(
            estimate.chance is not None and estimate.outcome is None for estimate in estimates.values()
        )
        return proved._replace(estimates=estimates) if knows or proved.outcome else proved

    def report(self) -> Analysis:
        analysis = super().report()
        if not self._judged.estimates:
            return replace(analysis, reasons=(*self._complaints, *analysis.reasons))
        return replace(
            analysis, line=() if analysis.outcome else self._line(analysis), examined=self._judgements
        )

    def _line(self, analysis: Analysis) -> tuple[str, ...]:
        """Return the line that the network expects, cut off at the end of the game.

        Its tree knows nothing of the swap, and goes on after a win that it takes for granted.
        """
        if analysis.best == SWAP or self.position.swap_in == SWAP_NEXT or self._expected[0] != analysis.best:
            return (analysis.best,) if analysis.best else ()
        position = self.position
        for length, move in enumerate(self._expected, 1):
            if (position := self.game.play(position, move)).result:
                return self._expected[:length]
        return self._expected
