"""Finding a proof on a board of any size, and keeping the solvers that found one for the next move."""

from collections import deque

from ai.core.slices import Work
from ai.engines.connection.hsearch.budget import within
from ai.engines.connection.hsearch.corridor import Corridors
from ai.engines.connection.hsearch.layout import CELLS
from ai.engines.connection.hsearch.proof import Proof, Threat
from ai.engines.connection.hsearch.regions import confined
from ai.engines.connection.hsearch.solver import ArenaSolver
from ai.engines.connection.symmetry import symmetries
from games.connection.connection import ConnectionGame

Position = tuple[int, int]
_FIRST_BUDGET = 32
"""How many positions a corridor is given. It doubles whenever that settles nothing."""
_CORRIDOR_ROWS = 1 << 17
_PROOFS_KEPT = 256
"""Enough that the lines and replies which are looked at do not push out the game's own."""


class ProofCache:
    """One game's recent proofs, and the solvers whose tables may serve the next position too."""

    def __init__(self, game: ConnectionGame) -> None:
        self._graph = game.graph
        self.symmetries = symmetries(game.graph)
        self._whole: ArenaSolver | None = None
        self._winners: dict[int, ArenaSolver] = {}
        """By colour, the solver of its latest win. Its table answers the opponent's best tries."""
        self._latest: deque[tuple[Position, Proof]] = deque(maxlen=_PROOFS_KEPT)

    @property
    def nbytes(self) -> int:
        return sum(solver.nbytes for solver in {self._whole, *self._winners.values()} if solver)

    def remember(self, stones: Position, proof: Proof) -> None:
        if (stones, proof) not in self._latest:
            self._latest.appendleft((stones, proof))

    def recent_proof(self, stones: Position) -> Proof | None:
        """The latest proof from whose position this one follows by at most two moves."""
        for earlier, proof in self._latest:
            changed = (earlier[0] ^ stones[0]) | (earlier[1] ^ stones[1])
            if changed.bit_count() <= 2 and not changed & self._empty(stones):
                return proof
        return None

    def renew(self, earlier: Proof, stones: Position, mover: int) -> Work[Proof | None]:
        """Prove the same win again with no cells but those that it needed before."""
        cells = earlier.carrier & self._empty(stones)
        if cells.bit_count() > CELLS:
            return None
        arena = confined(self._graph, earlier.winner, stones[earlier.winner], cells)
        solver = ArenaSolver(self._graph, arena, _CORRIDOR_ROWS)
        return (yield from self._in_part(solver, earlier.winner, stones, mover))

    def open_whole(self, stones: Position, rows: int) -> bool:
        """Make one solver ready for the whole of this position, if it is small enough."""
        if self._empty(stones).bit_count() > CELLS:
            return False
        if solver := self._covering(stones):
            solver.most_rows = rows
        else:
            self._whole = ArenaSolver(self._graph, stones, rows)
        return True

    def threat(self, stones: Position, mover: int) -> Threat | None:
        """Return what the kept solvers have already proved the opponent to threaten, if anything."""
        solver = self._covering(stones) or self._winners.get(1 - mover)
        return solver.threat(stones, mover) if solver and solver.arena.speaks_for(1 - mover, stones) else None

    def seek(self, claimant: int, stones: Position, mover: int) -> Work[Proof]:
        """Prove a win for the claimant. On a large board this goes on for ever if there is none to find.

        Where one solver holds the whole position, the proof may be of a win for the other colour.
        """
        whole = self._covering(stones)
        kept = self._winners.get(claimant)
        searches = [whole.solve(stones, mover) if whole else self._in_corridors(claimant, stones, mover)]
        if kept and kept is not whole and kept.arena.speaks_for(claimant, stones):
            searches.insert(0, self._in_part(kept, claimant, stones, mover))
        while True:
            for search in tuple(searches):
                try:
                    next(search)
                except StopIteration as ended:
                    if isinstance(ended.value, Proof):
                        return ended.value
                    searches.remove(search)
                yield

    def _in_part(
        self, solver: ArenaSolver, claimant: int, stones: Position, mover: int
    ) -> Work[Proof | None]:
        """Return the claimant's win in an arena that is only part of the board, or None.

        The other colour was given every cell outside the arena, so a win for it would prove nothing.
        """
        proof = yield from solver.solve(stones, mover)
        if proof.winner != claimant:
            return None
        self._winners[claimant] = solver
        return proof

    def _in_corridors(self, claimant: int, stones: Position, mover: int) -> Work[Proof | None]:
        """Try one corridor after another, until the claimant wins in one."""
        empty = self._empty(stones)
        budget = _FIRST_BUDGET
        corridors = Corridors(self._graph, claimant, stones[claimant], empty)
        while True:
            arena = confined(self._graph, claimant, stones[claimant], (yield from corridors.another(CELLS)))
            solver = ArenaSolver(self._graph, arena, _CORRIDOR_ROWS)
            proof = yield from within(budget, solver.solve(stones, mover))
            if proof is None:
                budget *= 2
            elif proof.winner == claimant:
                self._winners[claimant] = solver
                return proof
            yield

    def _covering(self, stones: Position) -> ArenaSolver | None:
        """Return the solver of the whole board, if this position follows from its arena."""
        solver = self._whole
        if solver and solver.arena.speaks_for(0, stones) and solver.arena.speaks_for(1, stones):
            return solver
        return None

    def _empty(self, stones: Position) -> int:
        return self._graph.full & ~(stones[0] | stones[1])
