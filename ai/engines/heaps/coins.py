"""The solution of Coins: one remainder is safe."""

from collections.abc import Iterator

from ai.core.analyser import Analyser
from ai.core.analysis import Analysis, Outcome, Rating
from ai.core.figures import Figure, SafeCounts
from games.heaps.coins import Coins
from games.heaps.heaps import Heaps
from games.text import counted


def _safe_counts(game: Coins, position: Heaps) -> SafeCounts:
    return SafeCounts(position.heaps[0], period=game.max_take + 1, safe_remainder=int(game.misere))


def figures(game: Coins, position: Heaps) -> tuple[Figure, ...]:
    return (_safe_counts(game, position),)


class CoinsAnalyser(Analyser[Coins]):
    def work(self) -> Iterator[None]:
        return iter(())

    def report(self) -> Analysis:
        row = _safe_counts(self.game, self.position)
        excess = (row.count - row.safe_remainder) % row.period
        losing = [
            Rating(move, Outcome.LOSS) for move in self.game.moves(self.position) if int(move) != excess
        ]
        reasons = (
            f"{row.count} divided by {row.period} leaves a remainder of {row.count % row.period}.",
            f"Only a remainder of {row.safe_remainder} is safe.",
        )
        if not self.game.misere:
            reasons = (reasons[0], f"So the Grundy value is {excess}, and only 0 is safe.")
        if not excess:
            answer = f"Any take can be answered so that the two add up to {row.period}."
            reasons_lost = (*reasons, answer) if row.count > 1 else ("Only the last coin is left.",)
            return Analysis(Outcome.LOSS, ratings=tuple(losing), reasons=reasons_lost, figures=(row,))
        advice = [self.game.describe(self.position, str(excess))]
        if left := row.count - excess:
            advice.append(counted(left, "That leaves only the last coin.", "That leaves {n}, a safe count."))
        ratings = (Rating(str(excess), Outcome.WIN), *losing)
        return Analysis(Outcome.WIN, ratings=ratings, reasons=reasons, advice=tuple(advice), figures=(row,))
