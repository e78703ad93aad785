"""Sigma in plain words: which kind of safe position a move leaves, and why no reply can leave another."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from ai.coach.general import Coach
from ai.coach.ideas import Idea, Theme
from ai.engines.heaps.sigma_rule import HeapCounts
from ai.reasons import Reason, Wording
from games.game import Move, Pick
from games.heaps.heaps import Heaps, tail
from games.heaps.sigma_actions import Split, split_move
from games.text import letters

LAST_HEAP = Wording("last-heap", "What is left can be taken whole, which ends the game.")
ODD_TOTAL = Wording(
    "odd-total",
    "There are {stones} stones, and from an odd number one move can always leave a safe shape with "
    "an even number.",
)
WRONG_SHAPE = Wording(
    "wrong-shape",
    "The number of stones is even, but the heaps are the wrong shape, and one move can mend that.",
)
RIGHT_SHAPE = Wording(
    "right-shape", "Any move now leaves an odd number of stones, or else heaps that the other side can mend."
)

_BEGIN_SPLITTING = "Begin by splitting heap {heap}. "
_BEGIN_MERGING = "Begin by merging heap {heap} with another. "
_SCORING = "Score each as half its size, less 1: the scores must balance as heaps do in Nim."
BOTH_EVEN = Theme(
    "leaves-both-even",
    "It leaves {sizes}: an even number of heaps, and of stones. A reply that keeps the stones even must make "
    "one heap more or fewer.",
    "Leave an even number of heaps, and an even number of stones.",
    wins=True,
)
EVEN_HEAPS = Theme(
    "leaves-even-heaps",
    "It leaves {sizes}: an odd number of even heaps. Halved and less 1, they balance as in Nim. Every reply "
    "must take something, and so cannot keep that balance.",
    "Leave an odd number of heaps, all even. " + _SCORING,
    wins=True,
)
ONLY_TWOS = Theme(
    "leaves-twos",
    "It leaves {sizes}: only heaps of 2, and an odd number of them. Any reply spoils that in a way that can "
    "be mended.",
    "Leave only heaps of 2, and an odd number of them.",
    wins=True,
)
ODD_PAIR = Theme(
    "leaves-odd-pair",
    "It leaves {sizes}. With the two odd heaps counted as one, these are an odd number of even heaps. Halved "
    "and less 1, they balance as in Nim, and any reply tips the balance.",
    "Leave two odd heaps, and an even number of others. Count the odd two as one heap. " + _SCORING,
    wins=True,
)
TWO_ONES = Theme(
    "leaves-two-ones",
    "It leaves two single stones. The other side must merge them and take one, which leaves the last.",
    "Leave just two single stones.",
    wins=True,
)
MANY_ODD = Theme(
    "leaves-many-odd",
    "It leaves {sizes}: an even number of heaps, of which {odd} are odd. A reply that keeps the stones even "
    "makes the number of heaps odd, and cannot get rid of so many odd heaps.",
    "Leave an even number of heaps, of which {odd} are odd.",
    wins=True,
)
LEAVES_ODD_TOTAL = Theme(
    "leaves-odd-total", "It leaves {stones} stones. Whoever faces an odd number can always win.", loses=True
)
LEAVES_WRONG_SHAPE = Theme(
    "leaves-wrong-shape",
    "It leaves {sizes}. The number of stones is even, "
    "but the other side can turn those heaps into a safe shape.",
    loses=True,
)


class SigmaCoach(Coach):
    def own_summary(self) -> Reason:
        heaps = self.position.heaps
        if self.game.final_take(heaps):
            return LAST_HEAP()
        if sum(heaps) % 2:
            return ODD_TOTAL(stones=sum(heaps))
        return RIGHT_SHAPE() if HeapCounts.of(heaps).is_safe(self.game) else WRONG_SHAPE()

    def own_ideas(self, move: Move, after: Heaps) -> Iterator[Idea]:
        sizes = after.heaps
        counts = HeapCounts.of(sizes)
        action, _, _ = split_move(move)
        if action is None or not counts.is_safe(self.game):
            yield LEAVES_ODD_TOTAL(stones=sum(sizes)) if sum(sizes) % 2 else LEAVES_WRONG_SHAPE(sizes=sizes)
            return
        theme = self._safe_kind(sizes, counts)
        begin = _BEGIN_SPLITTING if isinstance(action, Split) else _BEGIN_MERGING
        theme = replace(theme, nudge=begin + theme.nudge)
        yield theme(sizes=sizes, odd=counts.odd_heaps, heap=letters(action.heap))

    def _safe_kind(self, sizes: tuple[int, ...], counts: HeapCounts) -> Theme:
        if sizes == (1, 1):
            return TWO_ONES
        if self.game.whole_last_heap:
            return BOTH_EVEN
        if counts.odd_heaps == 0:
            return ONLY_TWOS if set(sizes) == {2} else EVEN_HEAPS
        return ODD_PAIR if counts.odd_heaps == 2 else MANY_ODD

    def area(self, move: Move) -> Iterable[Pick]:
        action, _, _ = split_move(move)
        heaps = self.position.heaps
        return () if action is None else tail(heaps, action.heap, heaps[action.heap])
