"""Wythoff's solution: the safe pairs are (floor(n phi), floor(n phi) + n)."""

from collections.abc import Iterator
from itertools import count, takewhile
from math import isqrt

from ai.analysis import Analysis, Outcome, Rating
from ai.core.analyser import Analyser
from ai.figures import Figure, GoldenPairs
from ai.reasons import Wording
from games.heaps.heaps import Heaps
from games.heaps.wythoff import Wythoff

SAFE_PAIR = Wording("golden-safe", "The queen is on a safe square, and no move leads from one to another.")
UNSAFE_PAIR = Wording("golden-unsafe", "The queen is not on a safe square, so she can reach one.")
ALONG = {
    "a": Wording("golden-row", "Look along the queen's row."),
    "b": Wording("golden-column", "Look down the queen's column."),
    "ab": Wording("golden-diagonal", "Look along the queen's diagonal."),
}


def safe_pair(difference: int) -> tuple[int, int]:
    smaller = (difference + isqrt(5 * difference**2)) // 2
    return smaller, smaller + difference


def is_safe(heaps: tuple[int, ...]) -> bool:
    return min(heaps) == safe_pair(max(heaps) - min(heaps))[0]


class WythoffAnalyser(Analyser[Wythoff]):
    @classmethod
    def sketch(cls, game: Wythoff, position: Heaps) -> tuple[Figure, ...]:
        reach = max(game.heaps)
        return (
            GoldenPairs(
                tuple(takewhile(lambda it: it[1] - it[0] <= reach, map(safe_pair, count()))), position.heaps
            ),
        )

    def work(self) -> Iterator[None]:
        return iter(())

    def report(self) -> Analysis:
        game, position = self.game, self.position
        wins = [move for move in game.moves(position) if is_safe(game.play(position, move).heaps)]
        losses = sorted(
            (it for it in game.moves(position) if it not in wins), key=lambda it: int(it.split("-")[1])
        )
        return Analysis(
            Outcome.WIN if wins else Outcome.LOSS,
            ratings=(*(Rating(it, Outcome.WIN) for it in wins), *(Rating(it, Outcome.LOSS) for it in losses)),
            reasons=(UNSAFE_PAIR() if wins else SAFE_PAIR(),),
            advice=tuple(game.describe(position, move) for move in wins[:1]),
            nudge=ALONG[wins[0].split("-")[0]]() if wins else None,
            figures=self.sketch(game, position),
        )
