"""The move at which a finished game was lost for good, if that can be proved."""

from collections.abc import Iterator
from dataclasses import dataclass

from ai.analyse import Limits, Question, SearchCache, Want, settled
from ai.analysis import Outcome
from ai.reasons import Reason, Wording
from games.game import Side
from games.timeline import Timeline

TURNED = {
    Outcome.WIN: Wording("turned", "It turned at move {ply}: {move} lost, and {better} would have won."),
    Outcome.DRAW: Wording(
        "turned-draw", "It turned at move {ply}: {move} lost, and {better} would have drawn."
    ),
}
NEVER_TURNED = Wording("never-turned", "It never turned: the winner had a forced win from start to finish.")
_LIMITS = Limits(seconds=0.5)


@dataclass(frozen=True)
class FindTurningPoint:
    """A task that goes back from a game's end, for as long as the loser is proved to be lost."""

    timeline: Timeline
    loser: Side

    def run(self, cache: SearchCache) -> Iterator[Reason | None]:
        end = self.timeline.ply
        # After a resignation, the last position is unfinished and must be judged too.
        last = end if self.timeline.winner is None else end - 1
        for ply in range(last, -1, -1):
            before = self.timeline.at(ply).cut()
            # Before a lost position, the winner had the move that led to it.
            if before.to_move is not self.loser and ply < end:
                continue
            analysis = yield from settled(Question(before, Want.MOVE, _LIMITS), cache)
            if analysis.outcome is (Outcome.LOSS if before.to_move is self.loser else Outcome.WIN):
                continue
            if ply < end and analysis.outcome and analysis.best_is_proved:
                yield TURNED[analysis.outcome](
                    ply=ply + 1, move=self.timeline.moves[ply], better=analysis.best
                )
            return
        if end:
            yield NEVER_TURNED()
