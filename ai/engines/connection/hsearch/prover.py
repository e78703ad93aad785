"""All that can be proved of one position and its moves, leaving the swap rule aside.

Importing this module compiles the kernels.
"""

from collections.abc import Iterator
from itertools import islice

from ai.core.slices import Work
from ai.engines.connection.hsearch.proof import Proof, Threat
from ai.engines.connection.hsearch.proof_cache import ProofCache
from ai.engines.connection.hsearch.tighten import tightened
from ai.engines.connection.symmetry import image
from games.bitsets import bits, mask_of
from games.connection.connection import ConnectionGame, Stones
from games.connection.paths import shortest

_STEPS_A_TURN = 4
_MOST_OPEN_REPLIES = 3


class Prover:
    """Proves one position a step at a time. Its attributes say what is known so far."""

    def __init__(self, game: ConnectionGame, position: Stones, proofs: ProofCache, rows: int) -> None:
        self._graph = game.graph
        self._proofs = proofs
        self._stones = position.stones
        self._mover = int(game.colour(position, position.to_move))
        self._empty = game.empty(position)
        self._symmetries = [
            symmetry
            for symmetry in proofs.symmetries
            if all(image(stones, symmetry) == stones for stones in self._stones)
        ]
        """Those that leave this position as it is. What is proved of a move holds for its images."""
        self.whole = proofs.open_whole(self._stones, rows)
        """Whether the solver sees every empty cell, so that it must finish if given the time."""
        self.proof: Proof | None = None
        """The position's proof. If the mover is the winner, it names a move."""
        self.wins = self.losses = 0
        """The cells of the moves proved so far, as masks."""
        self.favourite: int | None = None
        """The move that would be played without a proof. Set this to have it examined first."""
        self._earlier = proofs.recent_proof(self._stones)
        self.held_a_win = self._earlier is not None and self._earlier.winner == self._mover
        """Whether the mover was proved to be winning at most two moves ago."""
        self._threatened = 0
        self.must_play = self._empty
        """The cells that could stop all that the opponent is known to threaten."""

    def settle(self) -> Iterator[None]:
        """Work until the position is proved, by turns on the whole of it and on single moves."""
        tasks = (self._renew(), self._claim(self._mover), self._defend())
        while self.proof is None:
            for task in tasks:
                for _ in islice(task, _STEPS_A_TURN):
                    yield
                if self.proof:
                    return

    def tighten(self) -> Iterator[None]:
        """Narrow the proof's carrier."""
        if self.proof:
            self.proof = yield from tightened(self._graph, self._stones, self.proof)
            self._proofs.remember(self._stones, self.proof)

    def rate_moves(self) -> Iterator[None]:
        """In a won position, work until every move is proved."""
        # A solver that sees the whole board finds either colour's win, whichever is claimed.
        claimants = (self._mover,) if self.whole else (self._mover, 1 - self._mover)
        patience = 64
        while self._open:
            for cell in bits(self._open):
                if any(symmetry[cell] < cell for symmetry in self._symmetries):
                    continue
                for claimant in claimants:
                    if self._open >> cell & 1:
                        yield from islice(self._examine(cell, claimant), patience)
                        yield
            patience *= 2

    @property
    def _open(self) -> int:
        return self._empty & ~(self.wins | self.losses)

    def _renew(self) -> Iterator[None]:
        """Try to prove the latest win again within its carrier, which keeps play and hints to one plan."""
        if self._earlier:
            proof = yield from self._proofs.renew(self._earlier, self._stones, self._mover)
            if proof:
                self._conclude(proof)

    def _claim(self, claimant: int) -> Iterator[None]:
        self._conclude((yield from self._proofs.seek(claimant, self._stones, self._mover)))

    def _defend(self) -> Iterator[None]:
        """Find what the opponent threatens, and whether it can answer the favourite."""
        rival = 1 - self._mover
        # On a large board it is far cheaper to refute a pass, which rules out most moves at once.
        if not self.whole:
            after_a_pass = yield from self._proofs.seek(rival, self._stones, rival)
            self.must_play &= after_a_pass.carrier
            self._lose_to(after_a_pass)
        siege = self._claim(rival)
        replies: dict[int, Work[None]] = {}
        while True:
            if not self.whole:
                yield from islice(siege, _STEPS_A_TURN)
            if threat := self._proofs.threat(self._stones, self._mover):
                self.must_play &= threat.must_play
                self._heed(threat)
            cell = self.favourite
            if cell is None or not self._open >> cell & 1:
                cell = next(bits(self._open), None) if self.losses else None
            if cell is not None:
                replies[cell] = replies.pop(cell) if cell in replies else self._examine(cell, rival)
                if len(replies) > _MOST_OPEN_REPLIES:
                    del replies[next(iter(replies))]
                yield from islice(replies[cell], _STEPS_A_TURN)
            yield

    def _examine(self, cell: int, claimant: int) -> Work[None]:
        """Prove who wins after one move, and record that."""
        first, second = self._stones
        after = (first, second | 1 << cell) if self._mover else (first | 1 << cell, second)
        proof = yield from self._proofs.seek(claimant, after, 1 - self._mover)
        if proof.winner == self._mover:
            self._conclude(Proof(self._mover, proof.carrier | 1 << cell, cell))
        else:
            self._lose_to(proof)

    def _lose_to(self, reply: Proof) -> None:
        """Mark as lost every move outside the carrier of the opponent's winning reply."""
        self._heed(Threat(reply.carrier, reply.carrier))

    def _heed(self, threat: Threat) -> None:
        """Mark as lost the moves that ignore a threat. If none is left, the position is lost."""
        for symmetry in self._symmetries:
            if beaten := self._open & ~image(threat.must_play, symmetry):
                self.losses |= beaten
                self._threatened |= image(threat.carrier, symmetry)
                if self.losses == self._empty:
                    self._conclude(Proof(1 - self._mover, self._threatened, None))

    def _conclude(self, proof: Proof) -> None:
        if proof.winner != self._mover:
            self.losses = self._empty
        elif proof.move is None:
            self.wins = self._empty
            proof = proof._replace(move=self._progress(proof.carrier))
        else:
            self.wins |= mask_of(symmetry[proof.move] for symmetry in self._symmetries)
        self.proof = self.proof or proof
        self._proofs.remember(self._stones, self.proof)

    def _progress(self, carrier: int) -> int:
        """Return a move that brings the end nearer, for a position where every move wins."""
        need = shortest(self._graph, self._mover, self._stones[self._mover], carrier)
        assert need is not None
        return next(bits(need.path & carrier))
