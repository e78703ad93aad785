"""Who was winning after each move of a game, and which moves changed that."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from typing import NamedTuple

from ai.analyse import Limits, Question, SearchCache, Want, settled
from ai.analysis import Analysis, Outcome, Rating, outcome_for
from ai.coach import coach_for, coached, comment_on
from ai.core.slices import Work
from ai.engines.registry import analyser_of
from ai.reasons import Reason, Wording
from games.game import Move
from games.timeline import Timeline

_SUSPECT_DROP = 0.15
_MARGIN = 0.15
"""An estimated mistake leaves its player this far behind, where another move would have led by as much."""
_EFFORTS = (0.5, 1.0)
"""The share of a position's time that each of the two moves gets in the first check, and in the second."""
_PATIENCE = 4
"""How many times longer than usual a counted search may take, on a slow or busy machine."""
_SCORES = {Outcome.WIN: 1.0, Outcome.DRAW: 0.5, Outcome.LOSS: 0.0}
WON_BY = Wording("won-by", "The move that was played, {move}, is proved to win.")
THREW_AWAY = {
    Outcome.WIN: Wording("threw-win", "{move} threw away a win."),
    Outcome.DRAW: Wording("threw-draw", "{move} threw away a draw."),
    None: Wording("gave-lead", "By estimate, {move} gave up the lead."),
}
THREW_UNKNOWN = Wording("threw-unknown", "{move} threw away a win, though no winning move is known.")
PUNISHED = Wording("punished", "The other side can then win, with this reply: {instruction}")
BETTER = Wording("better", "The better move: {instruction}")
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
            yield ply, analysis if timeline.winner else coached(timeline, analysis)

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
            ratings = yield from self._looked_into(timeline, *ratings)
        ratings.sort(key=lambda rating: rating.outcome is not Outcome.WIN)
        if ratings[0].outcome is Outcome.WIN:
            analysis = replace(analysis, outcome=Outcome.WIN, chance=None)
        return replace(analysis, ratings=tuple(ratings))

    def _looked_into(self, timeline: Timeline, better: Rating, played: Rating) -> Work[list[Rating]]:
        """Try to prove both moves. Failing that, give them chances only if every check shows a blunder."""
        ratings = []
        for rating in (better, played):
            if rating.outcome is None:
                rating = yield from _rated(timeline, rating.move, self.want, self.limits)
            ratings.append(replace(rating, chance=None))
        better, played = ratings
        if better.outcome is Outcome.LOSS or (better.outcome and played.outcome):
            return ratings
        for seed, effort in enumerate(_EFFORTS):
            # A proof against the played move is no yardstick for an estimate of the other, which may well
            # lose in the same way. So the played move is always estimated too.
            could = (
                better
                if better.outcome
                else (yield from self._estimated(timeline, better.move, effort, seed))
            )
            did = yield from self._estimated(timeline, played.move, effort, seed)
            if not _is_blunder(could, did):
                return ratings
        return [could, played if played.outcome else did]

    def _estimated(self, timeline: Timeline, move: Move, effort: float, seed: int) -> Work[Rating]:
        """Estimate a move by a counted and seeded search, so that every run finds much the same."""
        seconds = effort * self.limits.seconds
        simulations = max(round(seconds * analyser_of(timeline.game).simulations_a_second), 1)
        return _rated(timeline, move, Want.ESTIMATE, Limits(_PATIENCE * seconds, simulations, seed=seed))


def _rated(timeline: Timeline, move: Move, want: Want, limits: Limits) -> Work[Rating]:
    """Rate a move by a fresh search, since a kept tree would know the move that was played far better."""
    after = timeline.play(move)
    reply = finished_analysis(after) or (yield from settled(Question(after, want, limits), SearchCache()))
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


class Explanation(NamedTuple):
    """Why a move was a mistake, and what the better one does. Each is a paragraph."""

    mistake: tuple[Reason, ...]
    better: tuple[Reason, ...]

    def __str__(self) -> str:
        return " ".join((*self.mistake, *self.better))


def explain(timeline: Timeline, judgement: Judgement, earlier: Analysis) -> Explanation:
    """Explain a mistake in a game, given the analysis of the position before it."""
    before = timeline.at(judgement.ply - 1)
    game, move, better = timeline.game, judgement.move, judgement.better
    wording = THREW_AWAY[earlier.outcome if judgement.proved else None] if better else THREW_UNKNOWN
    mistake = [wording(move=move), *coach_for(before, earlier).objection(move)]
    if reply := earlier.rating(move).reply:
        mistake.append(PUNISHED(instruction=game.describe(timeline.positions[judgement.ply], reply)))
    if better is None:
        return Explanation(tuple(mistake), ())
    instruction = BETTER(instruction=game.describe(before.position, better))
    return Explanation(tuple(mistake), (instruction, *comment_on(before, better, earlier)))
