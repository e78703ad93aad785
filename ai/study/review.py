"""Who was winning after each move of a game, and which moves changed that."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from typing import NamedTuple

from ai.analyse import Limits, Question, SearchCache, Want, settled
from ai.core.analysis import Analysis, Outcome, outcome_for
from games.game import Move
from games.timeline import Timeline

# An estimated mistake must lose this much, and turn a lead into a deficit.
_LEAST_DROP = 0.2
_SCORES = {Outcome.WIN: 1.0, Outcome.DRAW: 0.5, Outcome.LOSS: 0.0}
Analyses = Mapping[int, Analysis]
"""By the number of moves played."""


class Prospect(NamedTuple):
    """From 0 for a loss to 1 for a win."""

    score: float
    proved: bool

    @property
    def opposite(self) -> "Prospect":
        return Prospect(1 - self.score, self.proved)


@dataclass(frozen=True)
class Judgement:
    ply: int
    move: Move
    mistake: bool
    proved: bool
    better: Move | None = None


def finished_analysis(timeline: Timeline) -> Analysis | None:
    """The outcome of a game that is over, for the player who would move next."""
    return None if timeline.winner is None else Analysis(outcome_for(timeline.to_move, timeline.winner))


@dataclass(frozen=True)
class Review:
    """A task for the engine. It works from the end, where proofs are cheapest."""

    timeline: Timeline
    limits: Limits

    def run(self, cache: SearchCache) -> Iterator[tuple[int, Analysis] | None]:
        for ply in reversed(range(len(self.timeline.positions))):
            timeline = self.timeline.at(ply)
            if finished := finished_analysis(timeline):
                yield ply, finished
                continue
            question = Question(timeline, Want.REVIEW, self.limits)
            analysis = yield from settled(question, cache)
            # A long game has thousands of moves in each of thousands of positions.
            kept = (it for it in analysis.ratings if it.move in (analysis.best, question.played))
            yield ply, replace(analysis, ratings=tuple(kept))


def prospect(analysis: Analysis | None) -> Prospect | None:
    """For the player to move."""
    if analysis is not None and analysis.outcome is not None:
        return Prospect(_SCORES[analysis.outcome], True)
    return None if analysis is None or analysis.chance is None else Prospect(analysis.chance, False)


def judge(timeline: Timeline, analyses: Analyses, ply: int) -> Judgement:
    """Whether move number `ply` threw away a win, or a draw."""
    move, earlier = timeline.moves[ply - 1], analyses.get(ply - 1, Analysis())
    before, reply = prospect(earlier), prospect(analyses.get(ply))
    after = reply and reply.opposite
    if (outcome := earlier.rating(move).outcome) is not None:
        after = Prospect(_SCORES[outcome], True)
    if before == Prospect(0, True) or after == Prospect(1, True):
        return Judgement(ply, move, mistake=False, proved=True)
    if before is None or after is None:
        return Judgement(ply, move, mistake=False, proved=False)
    proved = before.proved and after.proved
    if proved:
        mistake = after.score < before.score
    else:
        turned = before.score > 0.5 > after.score and before.score - after.score >= _LEAST_DROP
        mistake = turned and earlier.best not in (None, move)
    return Judgement(ply, move, mistake, proved, earlier.best if mistake else None)


def explain(judgement: Judgement, earlier: Analysis) -> str:
    """What a mistake threw away, given the analysis of the position before it."""
    if not judgement.proved:
        return f"By estimate, {judgement.move} gave up the lead, and {judgement.better} was better."
    lost = "a draw" if earlier.outcome is Outcome.DRAW else "a win"
    return f"{judgement.move} threw away {lost}, which {judgement.better} would have kept."
