"""Which Sigma positions are safe, and why. docs/theory.md has the proof."""

from typing import NamedTuple

from ai.engines.heaps.nim import nim_sum
from ai.figures import BinaryTable, Figure, Parities
from ai.reasons import Reason, Wording
from games.game import Move
from games.heaps.heaps import Heaps, tail
from games.heaps.sigma import Sigma
from games.heaps.sigma_actions import Sizes, largest_take
from games.text import letters


def _weight(even_heap: int) -> int:
    """Return the Nim heap that an even heap plays like: its half, less 1."""
    return even_heap // 2 - 1


class HeapCounts(NamedTuple):
    """All that the rule needs to know of some heaps. A take changes it in constant time."""

    heaps: int
    odd_heaps: int
    odd_stones: int
    """The stones in the odd heaps together."""
    even_xor: int
    """The XOR of the even heaps' weights."""

    @classmethod
    def of(cls, heaps: Sizes) -> "HeapCounts":
        odd = [size for size in heaps if size % 2]
        return cls(
            len(heaps), len(odd), sum(odd), nim_sum([_weight(size) for size in heaps if size % 2 == 0])
        )

    def changed(self, size: int, by: int) -> "HeapCounts":
        """The tally with one heap of this size more (by 1) or fewer (by -1)."""
        heaps, odd_heaps, odd_stones, even_xor = self
        if size % 2:
            return HeapCounts(heaps + by, odd_heaps + by, odd_stones + by * size, even_xor)
        return HeapCounts(heaps + by, odd_heaps, odd_stones, even_xor ^ _weight(size)) if size else self

    @property
    def all_even(self) -> bool:
        """Whether the number of heaps is even, and so is the number of stones."""
        return self.heaps % 2 == 0 and self.odd_heaps % 2 == 0

    @property
    def balance_decides(self) -> bool:
        """Whether, with a pair of odd heaps merged, there is an odd number of heaps and each is even."""
        return (self.odd_heaps, self.heaps % 2) in ((0, 1), (2, 0))

    @property
    def balanced(self) -> bool:
        """Whether the weights decide the position, and their XOR is 0."""
        return self.balance_decides and self.even_xor == (_weight(self.odd_stones) if self.odd_heaps else 0)

    def is_safe(self, game: Sigma) -> bool:
        if game.whole_last_heap:
            return self.all_even
        return self.heaps == 0 or self.balanced or (self.all_even and self.odd_heaps >= 4)


def winning_counts(game: Sigma, heaps: Sizes) -> dict[int, list[int]]:
    """After a first action has left these heaps: for each size of heap, the takes from it that win."""
    tally = HeapCounts.of(heaps)
    # No odd number of stones is safe, which rules out every other count.
    least = 2 - tally.odd_heaps % 2
    counts = {}
    for size in set(heaps):
        others = tally.changed(size, -1)
        possible = range(least, largest_take(size) + 1, 2)
        counts[size] = [count for count in possible if others.changed(size - count, 1).is_safe(game)]
    return counts


def figures(game: Sigma, position: Heaps) -> tuple[Figure, ...]:
    table = balance(game, position.heaps)
    parities = Parities(position.heaps)
    return (parities, table) if table else (parities,)


def balance(game: Sigma, heaps: Sizes, move: Move | None = None) -> BinaryTable | None:
    """The Nim position that decides, if one does. `move` is the one that leaves these heaps."""
    tally = HeapCounts.of(heaps)
    if game.whole_last_heap or not tally.balance_decides:
        return None
    named = [(letters(heap), size) for heap, size in enumerate(heaps) if size % 2 == 0]
    if pair := [letters(heap) for heap, size in enumerate(heaps) if size % 2]:
        named.append(("+".join(pair), tally.odd_stones))
    rows = tuple((f"{name}={size}:", _weight(size)) for name, size in named)
    return BinaryTable(rows, HALVES_AFTER(move=move) if move else HALVES(), move)


HALVES = Wording("halves", "Half of each heap, less 1:")
HALVES_AFTER = Wording("halves-after", "After {move}, half of each heap, less 1:")
ODD_STONES = Wording("odd-stones", "The number of stones, {stones}, is odd, and that is never safe.")
MERGED_EVEN = Wording(
    "merged-even", "Count the two odd heaps as one. Then every heap is even, and their number is odd."
)
ALL_EVEN = Wording("all-even", "Every heap is even, and their number is odd.")
BALANCE = Wording(
    "balance", "Such heaps play like Nim on half of each, less 1: only an XOR of 0 is safe. It is {xor}."
)
BOTH_EVEN = Wording("both-even", "There are {heaps} heaps and {stones} stones. Two even numbers are safe.")
ODD_HEAPS = Wording("odd-heaps", "The number of heaps, {heaps}, is odd, and that is never safe.")
EVEN_EVENS = Wording(
    "even-evens", "Every heap is even. That is safe only with an odd number of heaps, not {heaps}."
)
MANY_ODD = Wording(
    "many-odd", "{odd} of the {heaps} heaps are odd. That is safe: both numbers are even, and at least 4."
)
ODD_IN_ODD = Wording(
    "odd-in-odd", "{odd} of the {heaps} heaps are odd. That is safe only with an even number of heaps."
)


def reasons(game: Sigma, heaps: Sizes) -> tuple[Reason, ...]:
    """Return the sentences on whichever condition of the rule decides these heaps."""
    tally = HeapCounts.of(heaps)
    counts = {"stones": sum(heaps), "heaps": tally.heaps, "odd": tally.odd_heaps}
    # An odd heap is marked by its odd stone out.
    odd = [stone for heap, size in enumerate(heaps) if size % 2 for stone in tail(heaps, heap, 1)]
    if tally.odd_heaps % 2:
        return (ODD_STONES(stones=sum(heaps)),)
    if game.whole_last_heap:
        wording = BOTH_EVEN if tally.all_even else ODD_HEAPS
        return (wording((), **counts),)
    if tally.balance_decides:
        xor = tally.even_xor ^ (_weight(tally.odd_stones) if tally.odd_heaps else 0)
        return MERGED_EVEN(odd) if tally.odd_heaps else ALL_EVEN(), BALANCE(xor=xor)
    if tally.odd_heaps == 0:
        return (EVEN_EVENS(odd, **counts),)
    wording = MANY_ODD if tally.all_even else ODD_IN_ODD
    return (wording(odd, **counts),)
