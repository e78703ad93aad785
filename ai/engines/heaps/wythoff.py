"""Wythoff's solution: the safe pairs are (floor(n phi), floor(n phi) + n)."""

from collections.abc import Iterator
from math import isqrt

from ai.analysis import Analysis, Outcome, Rating
from ai.core.analyser import Analyser
from ai.figures import Figure, GoldenPairs
from ai.reasons import Wording
from games.heaps.heaps import Heaps
from games.heaps.wythoff import Wythoff

SAFE_PAIR = Wording(
    "golden-safe", "The safe pairs are n times 1.618..., rounded down, and that plus n. This is one."
)
UNSAFE_PAIR = Wording(
    "golden-unsafe", "The safe pairs are n times 1.618..., rounded down, and that plus n. This is not one."
)


def safe_pair(difference: int) -> tuple[int, int]:
    """Return the one safe pair whose heaps differ by this much."""
    smaller = (difference + isqrt(5 * difference**2)) // 2
    return smaller, smaller + difference


def is_safe(heaps: tuple[int, ...]) -> bool:
    return min(heaps) == safe_pair(max(heaps) - min(heaps))[0]


class WythoffAnalyser(Analyser[Wythoff]):
    """Judges each move by whether it leaves a safe pair."""

    @classmethod
    def sketch(cls, game: Wythoff, position: Heaps) -> tuple[Figure, ...]:
        pairs = tuple(safe_pair(difference) for difference in range(max(game.heaps) + 1))
        return (GoldenPairs(pairs, position.heaps),)

    def work(self) -> Iterator[None]:
        return iter(())

    def report(self) -> Analysis:
        game = self.game
        position = self.position
        wins = [move for move in game.moves(position) if is_safe(game.play(position, move).heaps)]
        losses = sorted(
            (move for move in game.moves(position) if move not in wins),
            key=lambda move: int(move.split("-")[1]),
        )
        return Analysis(
            Outcome.WIN if wins else Outcome.LOSS,
            ratings=(
                *(Rating(move, Outcome.WIN) for move in wins),
                *(Rating(move, Outcome.LOSS) for move in losses),
            ),
            reasons=(UNSAFE_PAIR() if wins else SAFE_PAIR(),),
            figures=self.sketch(game, position),
        )
