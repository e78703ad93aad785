"""The analyser and the puzzles of a plug-in's game."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from ai.analysis import Analysis, Outcome, outcome_for
from ai.core.portable_rng import PortableRng
from ai.engines.generic.analyser import GenericSearch
from ai.engines.puzzles.kit import PuzzleKit, Recipe, span
from ai.reasons import Wording
from games.game import AnyGame, Move
from games.plugin.adapter import PluginGame
from games.plugin.guard import fault

FORMULA = Wording("formula", "{reason} This is the plug-in's own formula, which was checked on small boards.")


class PluginAnalyser(GenericSearch):
    """Asks the plug-in's formula about the position and each move, and searches if it has no answer."""

    game: PluginGame
    _reason = ""

    def work(self) -> Iterator[None]:
        verdict = None if self.want.casual else self.game.verdict(self.position)
        outcomes: dict[Move, Outcome] = {}
        for move in self.game.moves(self.position) if verdict else ():
            if (outcome := self._outcome_of(move)) is None:
                verdict = None
                break
            outcomes[move] = outcome
            yield
        if verdict is None:
            yield from super().work()
            return
        wins, reason = verdict
        best = next(
            outcome for outcome in (Outcome.WIN, Outcome.DRAW, Outcome.LOSS) if outcome in outcomes.values()
        )
        if best is not (Outcome.WIN if wins else Outcome.LOSS):
            cause = (
                f"The verdict contradicts its own for the next move. {self.game.circumstances(self.position)}"
            )
            raise fault(type(self.game.rules), "verdict", cause)
        self._valuation = None
        self._reason = reason
        self._take_verdicts(outcomes)

    def _outcome_of(self, move: Move) -> Outcome | None:
        after = self.game.play(self.position, move)
        if (result := self.game.winner(after)) is not None:
            return outcome_for(self.position.to_move, result)
        if (verdict := self.game.verdict(after)) is None:
            return None
        return Outcome.LOSS if verdict[0] else Outcome.WIN

    def report(self) -> Analysis:
        analysis = super().report()
        if not self._reason:
            return analysis
        return replace(analysis, reasons=(FORMULA(reason=self._reason), *analysis.reasons))


class PluginPuzzles(PuzzleKit):
    """Counts room in moves before the end of a random game, which means something in any game."""

    recipes = (Recipe(room=span(2, 5)), Recipe(room=span(3, 8)), Recipe(room=span(4, 12)))
    allows_win_in_one = True
    patience = 40
    fewest_moves = 2
    most_games = 400

    def candidates(self, game: AnyGame, room: range, rng: PortableRng) -> Iterator[Any | None]:
        line = [game.start()]
        while game.winner(line[-1]) is None:
            line.append(game.play(line[-1], self.plausible_move(game, line[-1], rng)))
            yield None
        yield from rng.shuffled(line[-room.stop : -room.start] or line[:-1])
