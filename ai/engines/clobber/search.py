"""The solver and the tree search, taking turns on one position. Importing this compiles the kernels."""

from collections.abc import Iterator

from ai.analysis import Outcome
from ai.core.cache import SearchCache
from ai.core.question import Question, Want
from ai.core.slices import Work
from ai.engines.clobber.regions import RegionValues
from ai.engines.clobber.solver import PRIVATE_BUCKETS, ProofSearch, SumSolver, buckets_for
from ai.engines.clobber.tree import UctTree
from games.game import Move
from games.grid.clobber import Army, Clobber

# Work is shared out by counting, not by time, so that a seed gives the same search on any machine.
_GAMES_A_TURN = 1000
_POSITIONS_A_TURN = 400
_LESSER_SHARE = 8
_SOLVABLE_MOVES = 32
_HOPELESS_MOVES = 42
"""With few moves the solver gets most of the time, and with many the tree does."""
_FIRST_PATIENCE = 2000
_GAMES_A_POSITION = 4
"""What one position of the solver's counts for in a capped search."""


class _Kept:
    """The solver that serves a whole game."""

    def __init__(self, game: Clobber) -> None:
        self._values = RegionValues(game)
        self.solver = SumSolver(self._values)

    @property
    def nbytes(self) -> int:
        return self._values.nbytes + self.solver.table.nbytes + self.solver.catalogue.sums.nbytes


class Search:
    """Estimates a position's moves by the tree, and proves them in that order by the solver."""

    def __init__(self, game: Clobber, question: Question, cache: SearchCache) -> None:
        timeline = question.timeline
        limits = question.limits
        self._want = question.want
        self._game = game
        self._position = timeline.position
        self._limits = limits
        # A casual search is meant to be weak, so it learns no proofs from the hints beside it.
        if question.want.proof_only:
            buckets = buckets_for(self._position, limits.spare_bytes)
            self._solver = SumSolver(cache.recall(game, RegionValues), buckets)
        elif not question.want.casual:
            self._solver = cache.recall(game, _Kept).solver
        else:
            self._solver = SumSolver(cache.recall(game, RegionValues), PRIVATE_BUCKETS)
        self.tree = UctTree(self._solver.layout, self._position, question.rng().getrandbits(56))
        self._moves = len(self.tree.chances())
        self.proved: dict[Move, Outcome] = {}
        self.out_of_turn: Outcome | None = None
        """The outcome for the other player, if it were that player's move."""
        self.expanded = 0
        self._allowance = 0

    @property
    def outcome(self) -> Outcome | None:
        if Outcome.WIN in self.proved.values():
            return Outcome.WIN
        return Outcome.LOSS if self.all_proved else None

    @property
    def all_proved(self) -> bool:
        return len(self.proved) == self._moves

    def record(self, move: Move, outcome: Outcome) -> None:
        self.proved[move] = outcome
        self.tree.close(move)

    def run(self) -> Iterator[None]:
        """Take turns between the tree and the solver, until all that is wanted is proved or a cap is met."""
        cap = self._limits.simulations
        proving = self._prove()
        games = _GAMES_A_TURN
        positions = _POSITIONS_A_TURN
        if self._moves <= _SOLVABLE_MOVES or self._want.proof_only:
            games //= _LESSER_SHARE
        elif self._moves >= _HOPELESS_MOVES:
            positions //= _LESSER_SHARE**2
        while cap is None or self.tree.games < cap:
            if cap is not None:
                games = min(_GAMES_A_TURN, cap - self.tree.games)
                positions = games // _GAMES_A_POSITION
            if cap is None and not self.tree.games:
                # The solver follows the tree's order, so the tree's first turn is always a whole one.
                self.tree.search(_GAMES_A_TURN)
            else:
                self.tree.search(games)
            yield
            self._allowance = 0 if self._want is Want.ESTIMATE else positions
            while self._allowance > 0:
                has_finished = next(proving, True)
                if has_finished:
                    return
                yield

    def _prove(self) -> Iterator[None]:
        patience = _FIRST_PATIENCE
        while not (self.outcome if self._want.one_win else self.all_proved):
            # The favourite may change, and the table keeps most of an attempt that is given up.
            move = next(move for move in self.tree.chances() if move not in self.proved)
            if outcome := (yield from self._attempt(self._game.play(self._position, move), patience)):
                self.record(move, outcome.opposite)
            else:
                patience *= 2
        if not self._want.one_win:
            passed = Army(self._position.stones, self._position.to_move.other)
            self.out_of_turn = yield from self._attempt(passed, float("inf"))

    def _attempt(self, position: Army, patience: float) -> Work[Outcome | None]:
        """Return a position's outcome, or None if it needs more than `patience` positions."""
        proof = ProofSearch(self._solver, position)
        while proof.outcome is None and proof.expanded < patience:
            before = proof.expanded
            yield from proof.advance(self._allowance)
            self.expanded += proof.expanded - before
            self._allowance -= proof.expanded - before
            if proof.outcome is None:
                yield
        return proof.outcome
