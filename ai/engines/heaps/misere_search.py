"""An exact search of a misère subtraction or octal game, which knows a position by its sorted heaps."""

from ai.core.slices import Work
from ai.engines.heaps.grundy import digits_of, options
from games.heaps.kayles import Kayles
from games.heaps.subtraction import Subtraction

Heaps = tuple[int, ...]
MOST_COUNTERS = 150
"""Play from a larger position could be deeper than Python's recursion allows."""
_MOST_KEPT = 500_000
_BYTES_AN_ENTRY = 200
_POSITIONS_A_STEP = 20


class MisereSearch:
    """It keeps its proofs. Heaps that are the same game count as one size, and two like `*` cancel."""

    def __init__(self, game: Subtraction | Kayles) -> None:
        self._digits = digits_of(game)
        self._standard: list[int] = []
        """For each size, the least one with the same moves. It is 0 for a heap with no move."""
        self._moves: dict[int, tuple[Heaps, ...]] = {}
        self._by_moves: dict[frozenset[Heaps], int] = {frozenset(): 0}
        self._star: int | None = None
        """The least heap whose every move ends it."""
        self._wins: dict[Heaps, bool] = {(): True}
        self.examined = 0

    @property
    def nbytes(self) -> int:
        return _BYTES_AN_ENTRY * len(self._wins)

    def mover_wins(self, heaps: Heaps) -> Work[bool]:
        while (size := len(self._standard)) <= max(heaps):
            moves = frozenset(self._reduced(left) for left in options(self._digits, size))
            self._standard.append(self._by_moves.setdefault(moves, size))
            # Moves that leave least come first, since they are the quickest to prove.
            self._moves[size] = tuple(sorted(moves, key=lambda left: (sum(left), left)))
            self._star = self._by_moves.get(frozenset([()]))
            yield
        return (yield from self._search(self._reduced(heaps)))

    def _reduced(self, heaps: Heaps) -> Heaps:
        return self._sorted([size for heap in heaps if (size := self._standard[heap])])

    def _sorted(self, heaps: list[int]) -> Heaps:
        while self._star is not None and heaps.count(self._star) > 1:
            heaps.remove(self._star)
            heaps.remove(self._star)
        heaps.sort()
        return tuple(heaps)

    def _search(self, heaps: Heaps) -> Work[bool]:
        known = self._wins
        if (wins := known.get(heaps)) is not None:
            return wins
        self.examined += 1
        if self.examined % _POSITIONS_A_STEP == 0:
            yield
        children = [
            self._sorted([*heaps[:at], *heaps[at + 1 :], *left])
            for at in reversed(range(len(heaps)))
            if heaps[at] not in heaps[at + 1 : at + 2]
            for left in self._moves[heaps[at]]
        ]
        wins = any(known.get(child) is False for child in children)
        for child in children:
            if wins:
                break
            wins = not (yield from self._search(child))
        if len(known) > _MOST_KEPT:
            known.clear()
            known[()] = True
        known[heaps] = wins
        return wins
