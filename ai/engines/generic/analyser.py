"""The analyser that every game has: exact where the solver finishes, and an estimate until then."""

from collections.abc import Iterator
from itertools import islice
from random import Random

from ai.analysis import Analysis, Outcome, Rating, best_first
from ai.core.analyser import Analyser
from ai.core.cache import SearchCache
from ai.core.question import Question, Want
from ai.core.search_reasons import search_reason
from ai.engines.generic.monte_carlo import KeptTree, MonteCarlo
from ai.engines.generic.solver import ExactSolver, for_mover
from ai.engines.registry import valuer_of
from ai.theory.valuation import Valuation
from games.game import AnyGame, Move

# Work is shared out by counting steps, not time, so that a seed gives the same search on any machine.
_SOLVER_STEPS = 4
_VALUING_STEPS = 30_000
_MOST_REPORTED = 1000
_MOST_COMPARED = 200


def _advance(work: Iterator[None], most_steps: int) -> int:
    """Take some steps of the work, and return how many there were."""
    return len(list(islice(work, most_steps)))


class GenericSearch(Analyser[AnyGame]):
    """Takes turns among Monte Carlo search, the exact solver and, where a game has them, its values."""

    def __init__(self, question: Question, cache: SearchCache) -> None:
        super().__init__(question, cache)
        # A capped search is meant to be weak, so it learns nothing from the hints beside it.
        kept = SearchCache() if self.want.casual else cache
        self._solver = kept.recall(self.game, ExactSolver)
        self._root = kept.recall(self.game, KeptTree).root_for(self.timeline)
        self._proved: dict[Outcome, dict[Move, None]] = {outcome: {} for outcome in Outcome}
        self._all_proved = False
        self._simulations = 0
        self._solver_steps = 0
        self._valuation = None
        valuer = valuer_of(self.game)
        if self.game.has_values and not (self.want.casual or valuer.kernels):
            self._valuation = Valuation(kept.recall(self.game, valuer), self.position)

    @classmethod
    def estimates(cls, game: AnyGame) -> bool:
        """Whether the game is partizan. Random games say nothing of an impartial game's parities."""
        return not game.impartial

    def work(self) -> Iterator[None]:
        proving = self._prove_moves()
        valuing = self._valuation.work() if self._valuation else iter(())
        for _ in self._simulate():
            if self.want is not Want.ESTIMATE:
                self._solver_steps += _advance(proving, _SOLVER_STEPS)
                _advance(valuing, _SOLVER_STEPS)
            if self._valuation and self._valuation.verdicts:
                self._take_verdicts(self._valuation.verdicts)
            if self._all_proved or (self.want.one_win and self._proved[Outcome.WIN]):
                break
            yield
        if not self.want.one_win:
            yield from valuing
        if self._outcome is Outcome.LOSS:
            yield from self._put_stubborn_first()

    def _take_verdicts(self, verdicts: dict[Move, Outcome]) -> None:
        for move, outcome in verdicts.items():
            self._proved[outcome][move] = None
        self._all_proved = True

    def _simulate(self) -> Iterator[None]:
        search = MonteCarlo(self.game, self._root, self._solver, Random(self.limits.seed))
        while self.limits.simulations is None or self._simulations < self.limits.simulations:
            yield from search.simulate()
            self._simulations += 1

    def _prove_moves(self) -> Iterator[None]:
        unsolved: dict[Move, None] = {}
        for move in self.game.moves(self.position):
            after = self.game.play(self.position, move)
            if outcome := self._solver.known(after):
                self._proved[for_mover(self.position, after, outcome)][move] = None
            else:
                unsolved[move] = None
            yield
        while unsolved:
            promising = (move for move in self._by_visits() if move in unsolved)
            move = next(promising, None) or next(reversed(unsolved))
            del unsolved[move]
            after = self.game.play(self.position, move)
            outcome = yield from self._solver.solve(after)
            self._proved[for_mover(self.position, after, outcome)][move] = None
            yield
        self._all_proved = True

    def _put_stubborn_first(self) -> Iterator[None]:
        """Order losing moves so that the game lasts: by most replies, then by fewest known to win."""
        losses = self._proved[Outcome.LOSS]
        rank = {}
        for move in islice(self.game.moves(self.position), _MOST_COMPARED):
            after = self.game.play(self.position, move)
            replies = winning = 0
            for reply in islice(self.game.moves(after), _MOST_COMPARED):
                answered = self.game.play(after, reply)
                outcome = self._solver.known(answered)
                replies += 1
                if outcome is not None and for_mover(after, answered, outcome) is Outcome.WIN:
                    winning += 1
                yield
            rank[move] = (-replies, winning)
        self._proved[Outcome.LOSS] = dict.fromkeys(sorted(rank, key=rank.__getitem__)) | losses

    def _by_visits(self) -> list[Move]:
        children = self._root.children
        return sorted(children, key=lambda move: (children[move].visits, children[move].points), reverse=True)

    @property
    def _outcome(self) -> Outcome | None:
        if self._proved[Outcome.WIN]:
            return Outcome.WIN
        if not self._all_proved:
            return None
        return Outcome.DRAW if self._proved[Outcome.DRAW] else Outcome.LOSS

    def _ratings(self) -> tuple[Rating, ...]:
        most = None if self.every_move else _MOST_REPORTED
        wins, draws, losses = (
            [Rating(move, outcome) for move in islice(self._proved[outcome], most)]
            for outcome in (Outcome.WIN, Outcome.DRAW, Outcome.LOSS)
        )
        estimates = [
            Rating(move, chance=self._root.children[move].chance)
            for move in self._by_visits()
            if self._is_open(move)
        ]
        if not (wins or draws or estimates or self._all_proved):
            # A move that nothing is known of is still better than a proved loss.
            estimates = list(map(Rating, islice(filter(self._is_open, self.game.moves(self.position)), 1)))
        return tuple(best_first(wins + draws + estimates + losses))

    def _is_open(self, move: Move) -> bool:
        return not any(move in moves for moves in self._proved.values())

    def report(self) -> Analysis:
        outcome = self._outcome
        ratings = self._ratings()
        best = ratings[0]
        chance = 0.5 if best.outcome is Outcome.DRAW else best.chance
        wins = len(self._proved[Outcome.WIN])
        valuation = self._valuation
        # The words never run ahead of the verdict.
        outcome_class = valuation.total.outcome if outcome and valuation and valuation.total else None
        found = search_reason(outcome, wins, all_proved=self._all_proved, games=self._root.visits)
        return Analysis(
            outcome,
            chance=None if outcome else chance,
            ratings=ratings,
            reasons=(*(valuation.reasons(outcome_class) if valuation else ()), found),
            figures=valuation.figures() if valuation else (),
            outcome_class=outcome_class,
            examined=self._simulations + self._solver_steps,
        )


class ValueSearch(GenericSearch):
    """Values the position first, and searches only if that fails.

    It is for a game whose values come far sooner than a search would end, and whose random games say little.
    """

    @classmethod
    def estimates(cls, game: AnyGame) -> bool:
        return False

    def work(self) -> Iterator[None]:
        if self._valuation:
            yield from islice(self._valuation.work(), _VALUING_STEPS)
        if self._valuation and self._valuation.verdicts:
            self._take_verdicts(self._valuation.verdicts)
            if self._outcome is Outcome.LOSS:
                yield from self._put_stubborn_first()
        else:
            yield from super().work()
