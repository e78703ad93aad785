"""The analyser that every game has: exact where the solver finishes, and an estimate until then."""

from collections.abc import Iterator
from itertools import islice
from random import Random

from ai.core.analyser import Analyser, Limits
from ai.core.analysis import Analysis, Outcome, Rating
from ai.core.cache import SearchCache
from ai.engines.generic.monte_carlo import KeptTree, MonteCarlo
from ai.engines.generic.solver import ExactSolver, for_mover
from games.game import AnyGame, Move
from games.text import counted
from games.timeline import Timeline

# Work is shared out by counting steps, not time, so that a seed gives the same search on any machine.
_SOLVER_STEPS = 4
_MOST_REPORTED = 1000
_MOST_COMPARED = 200


class GenericSearch(Analyser[AnyGame]):
    def __init__(self, timeline: Timeline, limits: Limits, cache: SearchCache) -> None:
        super().__init__(timeline, limits, cache)
        # A capped search is meant to be weak, so it learns nothing from the hints beside it.
        kept = cache if limits.simulations is None else SearchCache()
        self._solver = kept.recall(self.game, ExactSolver)
        self._root = kept.recall(self.game, KeptTree).root_for(timeline)
        self._proved: dict[Outcome, dict[Move, None]] = {outcome: {} for outcome in Outcome}
        self._all_proved = False
        self._simulations = 0
        self._solver_steps = 0

    def work(self) -> Iterator[None]:
        proving = self._prove_moves()
        for _ in self._simulate():
            self._solver_steps += len(list(islice(proving, _SOLVER_STEPS)))
            if self._all_proved or (self.limits.any_win and self._proved[Outcome.WIN]):
                break
            yield
        if self._outcome is Outcome.LOSS:
            yield from self._put_stubborn_first()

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
        """Taking least means leaving most moves. Ties go to the move with fewest known winning replies."""
        losses = self._proved[Outcome.LOSS]
        rank = {}
        for move in islice(self.game.moves(self.position), _MOST_COMPARED):
            after = self.game.play(self.position, move)
            replies = winning = 0
            for reply in islice(self.game.moves(after), _MOST_COMPARED):
                answered = self.game.play(after, reply)
                outcome = self._solver.known(answered)
                replies += 1
                winning += outcome is not None and for_mover(after, answered, outcome) is Outcome.WIN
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
        most = None if self.limits.every_move else _MOST_REPORTED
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
        hopeful = estimates and (estimates[0].chance or 0) > 0.5
        return (*wins, *(estimates + draws if hopeful else draws + estimates), *losses)

    def _is_open(self, move: Move) -> bool:
        return not any(move in moves for moves in self._proved.values())

    def report(self) -> Analysis:
        outcome, ratings = self._outcome, self._ratings()
        best = ratings[0]
        chance = 0.5 if best.outcome is Outcome.DRAW else best.chance
        advice = () if outcome is Outcome.LOSS else (self.game.describe(self.position, best.move),)
        return Analysis(
            outcome,
            chance=None if outcome else chance,
            ratings=ratings,
            reasons=self._reasons(outcome),
            advice=advice,
            examined=self._simulations + self._solver_steps,
        )

    def _reasons(self, outcome: Outcome | None) -> tuple[str, ...]:
        if outcome is Outcome.LOSS:
            return ("A full search found a winning answer to every move.",)
        if outcome is Outcome.DRAW:
            return ("A full search shows that neither side can force a win.",)
        if outcome is Outcome.WIN:
            wins = len(self._proved[Outcome.WIN])
            found = counted(
                wins, "Search has proved that one move wins.", "Search has proved that {n} moves win."
            )
            return (found,) if self._all_proved else (found, "Others may win too.")
        return (
            "The search has not reached the end of every line.",
            counted(
                self._root.visits,
                "The estimate comes from one simulated game.",
                "The estimate comes from {n} simulated games.",
            ),
        )
