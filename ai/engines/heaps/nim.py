"""Bouton's solution of Nim."""

from collections.abc import Iterator, Sequence
from functools import reduce
from operator import xor

from ai.analysis import Analysis, Outcome, Rating
from ai.core.analyser import Analyser
from ai.core.question import Want
from ai.figures import BinaryTable, Figure
from ai.reasons import Reason, Wording
from games.bitsets import bits
from games.game import Move
from games.heaps.heaps import Heaps, take_text
from games.heaps.nim import Nim
from games.text import letters

SINGLES = Wording(
    "singles",
    "Only {n} single counters are left. The last one loses, so an odd number of them is safe.",
    "One counter is left. The last one loses, so an odd number of them is safe.",
)
ENDING_BEGINS = Wording(
    "misere-ending",
    "Just one heap is larger than 1, so the misère ending begins. "
    "Now the aim is to leave an odd number of single counters.",
)
ODD_COLUMNS = Wording(
    "odd-columns",
    "The columns for {columns} are odd. One move can make every column even.",
    "The {columns}s column is odd. One move can make every column even.",
)
EVEN_COLUMNS = Wording("even-columns", "Every column has an even sum. Any move makes a column odd.")
MISERE_LATER = Wording("misere-later", "Misère play differs only once a single heap is larger than 1.")


def nim_sum(heaps: Sequence[int]) -> int:
    return reduce(xor, heaps, 0)


def _count_large(heaps: Sequence[int]) -> int:
    """Return how many heaps have more than one counter."""
    return sum(1 for size in heaps if size > 1)


def winning_takes(heaps: Sequence[int], *, misere: bool) -> list[tuple[int, int]]:
    """Return the heap and the count of each move that leaves a safe position."""
    total = nim_sum(heaps)
    large = _count_large(heaps)
    takes = []
    for heap, size in enumerate(heaps):
        target = size ^ total
        large_others = large - 1 if size > 1 else large
        if misere and large_others == 0:
            # Where the other heaps are single counters, misère play wants the opposite parity.
            target ^= 1
        if target < size:
            takes.append((heap, size - target))
    return takes


class NimAnalyser(Analyser[Nim]):
    """Judges Nim by the XOR of its heaps. The only work is to list the losing moves, smallest first."""

    timed = False
    _ratings: tuple[Rating, ...] = ()

    @classmethod
    def sketch(cls, game: Nim, position: Heaps) -> tuple[Figure, ...]:
        return (BinaryTable(tuple((letters(heap), size) for heap, size in enumerate(position.heaps))),)

    def work(self) -> Iterator[None]:
        heaps = self.position.heaps
        winning = self._winning_moves()
        ratings = [Rating(move, Outcome.WIN) for move in winning]
        if self.want is Want.REVIEW and (played := self.question.played):
            if played not in winning:
                ratings.append(Rating(played, Outcome.LOSS))
            self._ratings = tuple(ratings)
            return
        if winning and self.want is Want.REPLY:
            self._ratings = tuple(ratings)
            return
        order = sorted(range(len(heaps)), key=self._replies_to_taking_one)
        largest_take = 1 if self.want.one_win else max(heaps)
        for count in range(1, largest_take + 1):
            moves = (take_text(heap, count) for heap in order if heaps[heap] >= count)
            ratings += [Rating(move, Outcome.LOSS) for move in moves if move not in winning]
            yield
        self._ratings = tuple(ratings)

    def report(self) -> Analysis:
        winning = self._winning_moves()
        return Analysis(
            Outcome.WIN if winning else Outcome.LOSS,
            ratings=self._ratings,
            reasons=self._reasons(),
            figures=self.sketch(self.game, self.position),
        )

    def _winning_moves(self) -> list[Move]:
        return [take_text(*take) for take in winning_takes(self.position.heaps, misere=self.game.misere)]

    def _replies_to_taking_one(self, heap: int) -> int:
        """Return how many winning replies there are to taking one counter from a heap."""
        heaps = list(self.position.heaps)
        heaps[heap] = max(heaps[heap] - 1, 0)
        return len(winning_takes(heaps, misere=self.game.misere))

    @property
    def _large_heaps(self) -> int:
        return _count_large(self.position.heaps)

    def _reasons(self) -> tuple[Reason, ...]:
        heaps = self.position.heaps
        misere = self.game.misere
        if misere and self._large_heaps <= 1:
            return (ENDING_BEGINS(),) if self._large_heaps else (SINGLES(n=sum(heaps)),)
        odd = tuple(1 << bit for bit in bits(nim_sum(heaps)))[::-1]
        columns = ODD_COLUMNS(n=len(odd), columns=odd) if odd else EVEN_COLUMNS()
        return (columns, MISERE_LATER()) if misere else (columns,)
