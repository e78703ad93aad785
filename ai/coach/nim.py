"""Nim in plain words. Heaps whose XOR is 0 are "in balance", and a binary digit is a "bundle"."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

from ai.coach.general import Coach
from ai.coach.ideas import Idea, Theme
from ai.engines.heaps.nim import nim_sum
from ai.reasons import Reason, Wording
from games.game import Move, Pick
from games.heaps.heaps import Heaps, read_take, tail
from games.text import letters

SINGLES_LEFT = Wording(
    "singles-left",
    "Only {n} single counters are left, so they go one at a time, and whoever takes the last one loses.",
    "Only one counter is left, and whoever takes it loses.",
)
ONE_LARGE = Wording(
    "one-large",
    "Only one heap has more than one counter, so whoever moves can choose how many single counters stay.",
)
ONE_HEAP = Wording("one-heap", "Only one heap is left, and one move can take it all.")
TWO_UNEQUAL = Wording("two-unequal", "The two heaps are unequal, and one move can make them equal.")
IN_PAIRS = Wording("in-pairs", "Every heap has a twin of the same size, so every move can be copied.")
UNBALANCED = Wording("unbalanced", "The heaps are out of balance, and one move can balance them.")
BALANCED = Wording("balanced", "The heaps are in balance, and any move must upset that.")

ODD_SINGLES = Theme(
    "odd-singles",
    "It leaves {n} single counters. That is an odd number, so the other side must take the last.",
    "Leave only single counters, and an odd number of them.",
    singular="It leaves one counter, which the other side must take.",
    wins=True,
)
EVEN_SINGLES = Theme(
    "even-singles",
    "It leaves {n} single counters. That is an even number, so the other side need not take the last.",
    loses=True,
)
LEAVES_ONE_LARGE = Theme(
    "leaves-one-large",
    "It leaves just one heap of more than one, so the other side chooses how many single counters stay.",
    loses=True,
)
TWINS = Theme(
    "twins",
    "It gives every heap a twin of the same size. "
    "Whatever is taken from one can then be taken from its twin.",
    "Take from heap {heap} so that every heap has a twin of the same size.",
    wins=True,
)
BALANCES = Theme(
    "balances",
    "It balances the heaps: every bundle has a partner, and any reply breaks a pair.",
    "Count in bundles of {bundles}, largest first. Take from {heap} so that each size pairs off.",
    wins=True,
)
LEAVES_ONE_HEAP = Theme("leaves-one-heap", "It leaves one heap, which the other side can take.", loses=True)
UNBALANCES = Theme(
    "unbalances",
    "It leaves a bundle of {bundle} with no partner, so the other side can balance the heaps.",
    loses=True,
)


def are_twins(sizes: Iterable[int]) -> bool:
    """Whether the heaps that are not empty can be put in equal pairs."""
    return all(count % 2 == 0 for size, count in Counter(sizes).items() if size)


def _count_large(heaps: Sequence[int]) -> int:
    return sum(size > 1 for size in heaps)


class NimCoach(Coach):
    def own_summary(self) -> Reason:
        heaps = [size for size in self.position.heaps if size]
        if self.game.misere and _count_large(heaps) <= 1:
            return ONE_LARGE() if _count_large(heaps) else SINGLES_LEFT(n=len(heaps))
        if nim_sum(heaps) == 0:
            return IN_PAIRS() if are_twins(heaps) and not self.game.misere else BALANCED()
        if len(heaps) == 1:
            return ONE_HEAP()
        return TWO_UNEQUAL() if len(heaps) == 2 else UNBALANCED()

    def own_ideas(self, move: Move, after: Heaps) -> Iterator[Idea]:
        heaps = [size for size in after.heaps if size]
        heap = letters(read_take(move)[0])
        if self.game.misere and _count_large(heaps) == 0:
            yield ODD_SINGLES(n=len(heaps)) if len(heaps) % 2 else EVEN_SINGLES(n=len(heaps))
        elif self.game.misere and _count_large(heaps) == 1:
            yield LEAVES_ONE_LARGE()
        elif len(heaps) == 1:
            yield LEAVES_ONE_HEAP()
        elif total := nim_sum(heaps):
            yield UNBALANCES(bundle=1 << (total.bit_length() - 1))
        elif are_twins(heaps) and not self.game.misere:
            yield TWINS(heap=heap)
        else:
            bundles = tuple(1 << bit for bit in reversed(range(max(heaps).bit_length())))
            yield BALANCES(heap=heap, bundles=bundles)

    def area(self, move: Move) -> Iterable[Pick]:
        heap, _ = read_take(move)
        return tail(self.position.heaps, heap, self.position.heaps[heap])
