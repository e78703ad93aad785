"""Who was winning after each move of a game, and which moves changed that."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from typing import NamedTuple

from ai.analyse import Limits, Question, SearchCache, Want, settled
from ai.analysis import Analysis, Outcome, Rating, outcome_for
from ai.core.slices import Work
from ai.reasons import Wording
from games.game import Move
from games.timeline import Timeline

_SUSPECT_DROP = 0.15
_MARGIN = 0.15
"""An estimated mistake leaves its player this far behind, where another move would have led by as much."""
_EFFORTS = (0.5, 1.0)
"""The share of a position's time that each of the two moves gets in the first check, and in the second."""
_SCORES = {Outcome.WIN: 1.0, Outcome.DRAW: 0.5, Outcome.LOSS: 0.0}
WON_BY = Wording("won-by", "The move that was played, {move}, is proved to win.")
THREW_AWAY = {
    Outcome.WIN: Wording("threw-win", "{move} threw away a win, which {better} would have kept."),
    Outcome.DRAW: Wording("threw-draw", "{move} threw away a draw, which {better} would have kept."),
    None: Wording("gave-lead", "By estimate, {move} gave up the lead, and {better} was better."),
}
THREW_UNKNOWN = Wording("threw-unknown", "{move} threw away a win, though no winning move is known.")
PUNISHED = Wording("punished", "It loses to {reply}.")
Analyses = Mapping[int, Analysis]
"""The analyses of a game's positions, by the number of moves played."""


class Prospect(NamedTuple):
    """How a player stands, from 0 for a loss to 1 for a win, and whether that is proved."""

    score: float
    proved: bool

    @property
    def opposite(self) -> "Prospect":
        return Prospect(1 - self.score, self.proved)


@dataclass(frozen=True)
class Judgement:
    """Whether one move was a mistake, and if so, a better one where that is known."""

    ply: int
    move: Move
    mistake: bool
    proved: bool
    better: Move | None = None


def finished_analysis(timeline: Timeline) -> Analysis | None:
    """The outcome of a game that is over, for the player who would move next."""
    if timeline.winner is None:
        return None
    return Analysis(outcome_for(timeline.to_move, timeline.winner)).classified(timeline.game)


@dataclass(frozen=True)
class Review:
    """A task that yields each ply with its analysis. It works from the end, where proofs are cheap."""

    timeline: Timeline
    limits: Limits
    want: Want = Want.REVIEW
    with_lines: bool = False
    """Whether to follow the better move of each mistake some way."""

    def run(self, cache: SearchCache) -> Iterator[tuple[int, Analysis] | None]:
        later = None
        for ply in reversed(range(len(self.timeline.positions))):
            timeline = self.timeline.at(ply)
            question = Question(timeline, self.want, self.limits)
            analysis = finished_analysis(timeline) or (yield from settled(question, cache))
            if later is not None and question.played is not None:
                analysis = yield from self._compared(
                    timeline, _carried(analysis, question.played, later), later
                )
                analysis = yield from self._with_better_line(timeline, analysis, cache)
            later = analysis = replace(analysis, ratings=analysis.ratings[:2]).classified(timeline.game)
            yield ply, analysis

    def _with_better_line(self, timeline: Timeline, analysis: Analysis, cache: SearchCache) -> Work[Analysis]:
        better = judge(timeline, {timeline.ply: analysis}, timeline.ply + 1).better
        if better is None or not self.with_lines or analysis.line[:1] == (better,):
            return analysis
        want = Want.LINE if analysis.outcome else Want.GLANCE
        after = yield from settled(Question(timeline.play(better), want, self.limits), cache)
        return replace(analysis, line=(better, *after.line))

    def _compared(self, timeline: Timeline, analysis: Analysis, later: Analysis) -> Work[Analysis]:
        """Keep the ratings of the best move and the played one, with chances only from a fair comparison."""
        moves = list(dict.fromkeys(filter(None, (analysis.best, timeline.moves[timeline.ply]))))
        ratings = [replace(analysis.rating(move), chance=None) for move in moves]
        before = prospect(analysis)
        after = prospect(later)
        unproved = any(rating.outcome is None for rating in ratings)
        drop = before.score - after.opposite.score if before and after else 0
        if len(moves) == 2 and unproved and drop >= _SUSPECT_DROP:
            for effort in _EFFORTS:
                for at, rating in enumerate(ratings):
                    if rating.outcome is None:
                        ratings[at] = yield from self._rated(timeline, rating.move, effort)
                if not _is_blunder(*ratings):
                    break
        ratings.sort(key=lambda rating: rating.outcome is not Outcome.WIN)
        if ratings[0].outcome is Outcome.WIN:
            analysis = replace(analysis, outcome=Outcome.WIN, chance=None)
        return replace(analysis, ratings=tuple(ratings))

    def _rated(self, timeline: Timeline, move: Move, effort: float) -> Work[Rating]:
        """Rate a move by a fresh search, since a kept tree would know the move that was played far better."""
        after = timeline.play(move)
        limits = replace(self.limits, seconds=effort * self.limits.seconds)
        reply = finished_analysis(after) or (
            yield from settled(Question(after, self.want, limits), SearchCache())
        )
        return _seen_by_the_mover(move, reply)


def _seen_by_the_mover(move: Move, later: Analysis) -> Rating:
    """Turn the analysis of the position after a move into a rating of that move."""
    if later.outcome is None:
        return Rating(move, chance=None if later.chance is None else 1 - later.chance)
    refuted = later.outcome is Outcome.WIN and later.best_is_proved
    return Rating(move, later.outcome.opposite, reply=later.best if refuted else None)


def _carried(analysis: Analysis, played: Move, later: Analysis) -> Analysis:
    """Return the analysis with what is proved of the next position added to the move that led there."""
    rating = _seen_by_the_mover(played, later)
    if rating.outcome is None:
        return analysis
    others = [other for other in analysis.ratings if other.move != played]
    if rating.outcome is Outcome.WIN and analysis.outcome is None:
        return Analysis(Outcome.WIN, ratings=(rating,), reasons=(WON_BY(move=played),))
    first = analysis.best == played and (analysis.outcome is not None or not others)
    return replace(analysis, ratings=(rating, *others) if first else (*others, rating))


def _score(rating: Rating) -> float | None:
    return rating.chance if rating.outcome is None else _SCORES[rating.outcome]


def _is_blunder(better: Rating, played: Rating) -> bool:
    could = _score(better)
    did = _score(played)
    return could is not None and did is not None and could >= 0.5 + _MARGIN and did <= 0.5 - _MARGIN


def prospect(analysis: Analysis | None) -> Prospect | None:
    """Return how the player to move stands, or None if the analysis does not say."""
    if analysis is None:
        return None
    if analysis.outcome is not None:
        return Prospect(_SCORES[analysis.outcome], proved=True)
    if analysis.chance is not None:
        return Prospect(analysis.chance, proved=False)
    return None


def judge(timeline: Timeline, analyses: Analyses, ply: int) -> Judgement:
    """Whether move number `ply` threw away a win, or a draw."""
    move = timeline.moves[ply - 1]
    earlier = analyses.get(ply - 1, Analysis())
    played = earlier.rating(move)
    if earlier.outcome is Outcome.LOSS or played.outcome is Outcome.WIN:
        return Judgement(ply, move, mistake=False, proved=True)
    proved = earlier.outcome is not None and played.outcome is not None
    if proved:
        mistake = played.outcome is not earlier.outcome
    else:
        mistake = earlier.best not in (None, move) and _is_blunder(earlier.ratings[0], played)
    known = mistake and (earlier.best_is_proved or not proved)
    return Judgement(ply, move, mistake, proved, earlier.best if known else None)


def explain(judgement: Judgement, earlier: Analysis) -> str:
    """What a mistake threw away, given the analysis of the position before it."""
    thrown_away = earlier.outcome if judgement.proved else None
    wording = THREW_AWAY[thrown_away] if judgement.better else THREW_UNKNOWN
    said = [wording(move=judgement.move, better=judgement.better)]
    if reply := earlier.rating(judgement.move).reply:
        said.append(PUNISHED(reply=reply))
    return " ".join(said)
