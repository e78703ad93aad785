"""The solution of Coins: one remainder is safe."""

from collections.abc import Iterator

from ai.analysis import Analysis, Outcome, Rating
from ai.core.analyser import Analyser
from ai.figures import Figure, SafeCounts
from ai.reasons import Wording
from games.heaps.coins import Coins
from games.heaps.heaps import Heaps


def _safe_counts(game: Coins, position: Heaps) -> SafeCounts:
    return SafeCounts(position.heaps[0], period=game.max_take + 1, safe_remainder=1 if game.misere else 0)


REMAINDER = Wording("remainder", "{count} divided by {period} leaves a remainder of {remainder}.")
ONLY_SAFE = Wording("safe-remainder", "Only a remainder of {safe} is safe.")
GRUNDY = Wording("grundy-remainder", "So the Grundy value is {value}, and only 0 is safe.")


class CoinsAnalyser(Analyser[Coins]):
    """Judges a row of coins by its remainder, with no search."""

    @classmethod
    def sketch(cls, game: Coins, position: Heaps) -> tuple[Figure, ...]:
        return (_safe_counts(game, position),)

    def work(self) -> Iterator[None]:
        return iter(())

    def report(self) -> Analysis:
        row = _safe_counts(self.game, self.position)
        excess = (row.count - row.safe_remainder) % row.period
        losing = [
            Rating(move, Outcome.LOSS) for move in self.game.moves(self.position) if int(move) != excess
        ]
        reasons = (
            REMAINDER(count=row.count, period=row.period, remainder=row.count % row.period),
            ONLY_SAFE(safe=row.safe_remainder) if self.game.misere else GRUNDY(value=excess),
        )
        if not excess:
            return Analysis(Outcome.LOSS, ratings=tuple(losing), reasons=reasons, figures=(row,))
        ratings = (Rating(str(excess), Outcome.WIN), *losing)
        return Analysis(Outcome.WIN, ratings=ratings, reasons=reasons, figures=(row,))
