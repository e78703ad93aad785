"""Proofs and look-ahead on bit masks. Both rest on the most moves that each side can get, and the fewest."""

from math import inf

from ai.core.slices import Work
from games.bitsets import bits
from games.game import Side
from games.grid.domineering import Domineering

_MOST_KEPT = 600_000
_BYTES_AN_ENTRY = 120
_DECIDED = 1000


class Searcher:
    """The searches of one game, which keep their proofs. A position is its mask of free squares."""

    def __init__(self, game: Domineering) -> None:
        self._strides = tuple(map(game.stride, Side))
        self._starts = game.grid.full, game.grid.not_rightmost
        self._wins: tuple[dict[int, bool], ...] = ({}, {})
        self.examined = 0

    @property
    def nbytes(self) -> int:
        return _BYTES_AN_ENTRY * sum(map(len, self._wins))

    def _openings(self, free: int, side: int) -> int:
        """Return the first square of each domino that a side could place."""
        return free & free >> self._strides[side] & self._starts[side]

    def _most(self, openings: int, side: int) -> int:
        """How many of these dominoes fit together."""
        stride = self._strides[side]
        total = 0
        while openings:
            first = openings & ~(openings << stride)
            total += first.bit_count()
            openings &= ~(first | first << stride)
        return total

    def reserved(self, free: int, side: int) -> int:
        """Return the first square of each domino that a side could place, and the other can never block."""
        other = self._openings(free, 1 - side)
        return self._openings(free & ~(other | other << self._strides[1 - side]), side)

    def counts(self, free: int, side: int) -> tuple[int, int, int, int]:
        """The most moves that a side can get, and the fewest; then the same for the other."""
        return (
            self._most(self._openings(free, side), side),
            self._most(self.reserved(free, side), side),
            self._most(self._openings(free, 1 - side), 1 - side),
            self._most(self.reserved(free, 1 - side), 1 - side),
        )

    def standing(self, free: int, side: int) -> int:
        """Return the lead of the side to move, in moves, or ±_DECIDED if the counts settle the game."""
        most, fewest, other_most, other_fewest = self.counts(free, side)
        if fewest > other_most:
            return _DECIDED
        if most <= other_fewest:
            return -_DECIDED
        return most + fewest - other_most - other_fewest

    def children(self, free: int, side: int) -> list[tuple[int, int]]:
        """Return the opponent's standing and the free squares after each move, with the best move first."""
        domino = 1 | 1 << self._strides[side]
        afters = [free ^ domino << square for square in bits(self._openings(free, side))]
        self.examined += len(afters)
        return sorted((self.standing(after, 1 - side), after) for after in afters)

    def known(self, free: int, side: int) -> bool | None:
        """Whether the side to move wins, or None if that needs a search."""
        standing = self.standing(free, side)
        return standing > 0 if abs(standing) == _DECIDED else self._wins[side].get(free)

    def wins(self, free: int, side: int) -> Work[bool]:
        """Prove whether the side to move wins."""
        if (won := self._wins[side].get(free)) is not None:
            return won
        children = self.children(free, side)
        theirs = self._wins[1 - side]
        yield
        won = any(standing == -_DECIDED or theirs.get(after) is False for standing, after in children)
        for standing, after in children:
            if won or standing == _DECIDED:
                break
            won = not (yield from self.wins(after, 1 - side))
        if len(self._wins[side]) > _MOST_KEPT:
            self._wins[side].clear()
        self._wins[side][free] = won
        return won

    def score(self, free: int, side: int, depth: int, alpha: float = -inf, beta: float = inf) -> Work[float]:
        """Return the standing of the side to move by alpha-beta search, `depth` moves deep."""
        best: float = -_DECIDED
        children = self.children(free, side)
        yield
        for standing, after in children:
            at_a_leaf = depth == 1 or abs(standing) == _DECIDED
            score = (
                -standing
                if at_a_leaf
                else -(yield from self.score(after, 1 - side, depth - 1, -beta, -max(alpha, best)))
            )
            if (best := max(best, score)) >= beta or at_a_leaf:
                break
        return best
