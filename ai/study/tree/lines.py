"""The line of play that a strategy takes against the best opposition."""

from collections.abc import Iterator
from dataclasses import dataclass
from enum import StrEnum

from ai.analyse import Limits, Question, SearchCache, Want, settled
from ai.core.slices import Work, sliced
from ai.study.tree.proofs import Proofs, proofs_in
from games.game import Move, Side
from games.timeline import Timeline


class Strategy(StrEnum):
    """A way of playing whose line the tree can show."""

    GREEDY = "greedy"
    MIRROR = "mirror"
    PERFECT = "perfect"

    def side_at(self, timeline: Timeline) -> Side:
        """Who follows the strategy: the player to move, unless that player has nothing to mirror."""
        if self is Strategy.MIRROR and timeline.mirror_reply() is None:
            return timeline.to_move.other
        return timeline.to_move


@dataclass(frozen=True)
class LineStep:
    """One move of a line, and what was proved in choosing it."""

    move: Move
    proofs: Proofs
    guessed: bool = False
    """Whether it stands for perfect play without a proof."""


@dataclass(frozen=True)
class TraceLine:
    """A task that yields a strategy's line move by move, until the game ends or mirror has no reply."""

    timeline: Timeline
    strategy: Strategy
    side: Side
    limits: Limits

    def run(self, cache: SearchCache) -> Iterator[LineStep | None]:
        timeline = self.timeline
        while timeline.winner is None:
            if self.strategy is Strategy.PERFECT or timeline.to_move is not self.side:
                step = yield from self._best_step(timeline, cache)
            elif move := self._own_move(timeline):
                step = LineStep(move, {})
            else:
                return
            yield step
            timeline = timeline.play(step.move)

    def _own_move(self, timeline: Timeline) -> Move | None:
        if self.strategy is Strategy.MIRROR:
            return timeline.mirror_reply()
        return timeline.game.greediest(timeline.position)[0]

    def _best_step(self, timeline: Timeline, cache: SearchCache) -> Work[LineStep]:
        analysis = yield from settled(Question(timeline, Want.MOVE, self.limits), cache)
        move = analysis.best or next(timeline.game.moves(timeline.position))
        proofs = yield from sliced(proofs_in(analysis, timeline))
        proved = analysis.outcome is not None and analysis.rating(move).outcome is analysis.outcome
        return LineStep(move, proofs, guessed=not proved)
