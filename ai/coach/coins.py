"""Coins in plain words: some numbers lose, and they come in even steps."""

from collections.abc import Iterable, Iterator

from ai.coach.general import Coach
from ai.coach.ideas import Idea, Theme
from ai.reasons import Reason, Wording
from games.game import Move, Pick
from games.heaps.heaps import Heaps

OFF_THE_STEPS = Wording(
    "off-the-steps",
    "Whoever faces {losing} and so on in steps of {period} loses, and {count} is not one of those.",
)
ON_THE_STEPS = Wording(
    "on-the-steps",
    "Whatever is taken from these {count}, the other side can make it up to {period} every time.",
)
LAST_COIN = Wording("last-coin", "Only the last coin is left, and whoever takes it loses.")

_NUDGE = "Leave {losing}, or another number in those steps of {period}."
LEAVES_LAST = Theme("leaves-last", "It leaves the last coin to the other side.", _NUDGE, wins=True)
KEEPS_STEP = Theme(
    "keeps-step",
    "It leaves {left}. From now on each take can be made up to {period}, so the other side never gets "
    "off the losing numbers.",
    _NUDGE,
    wins=True,
)
MISSES_STEP = Theme(
    "misses-step", "It leaves {left}, so the other side can take {take} and leave {then}.", loses=True
)


class CoinsCoach(Coach):
    @property
    def _period(self) -> int:
        return int(self.game.max_take) + 1

    def _excess(self, count: int) -> int:
        """Return how many coins there are beyond the nearest losing number."""
        return (count - 1 if self.game.misere else count) % self._period

    @property
    def _losing(self) -> tuple[int, ...]:
        """The three smallest numbers of coins that lose for whoever faces them."""
        first = 1 if self.game.misere else self._period
        return tuple(first + step * self._period for step in range(3))

    def own_summary(self) -> Reason:
        count = self.position.heaps[0]
        if self._excess(count):
            return OFF_THE_STEPS(losing=self._losing, period=self._period, count=count)
        return LAST_COIN() if count == 1 else ON_THE_STEPS(count=count, period=self._period)

    def own_ideas(self, move: Move, after: Heaps) -> Iterator[Idea]:
        left = after.heaps[0]
        if excess := self._excess(left):
            yield MISSES_STEP(left=left, take=excess, then=left - excess)
        else:
            theme = LEAVES_LAST if left == 1 else KEEPS_STEP
            yield theme(left=left, losing=self._losing, period=self._period)

    def area(self, move: Move) -> Iterable[Pick]:
        return ()
