"""The one way to get an Analysis: choose the game's analyser, pace it and keep its time."""

from collections.abc import Iterator
from dataclasses import replace

from ai.analysis import Analysis, Outcome, Rating, Stage
from ai.coach import coached
from ai.core.analyser import AnyAnalyser
from ai.core.cache import SearchCache
from ai.core.pacing import every_report
from ai.core.question import Limits, Question, Want
from ai.core.search_reasons import without_estimates
from ai.core.slices import Work, last_result, sliced
from ai.engines.best_play import needs_play, with_play
from ai.engines.registry import analyser_of
from games.timeline import Timeline

__all__ = ["Limits", "Question", "SearchCache", "Want", "analyse", "analysing"]

_DEFAULT_LIMITS = Limits()


def analyse(
    timeline: Timeline, limits: Limits = _DEFAULT_LIMITS, cache: SearchCache | None = None
) -> Analysis:
    """The settled analysis of the timeline's position."""
    question = Question(timeline, Want.HINT, limits)
    return replace(last_result(analysing(question, cache or SearchCache())), timeline=timeline)


def analysing(
    question: Question, cache: SearchCache, method: type[AnyAnalyser] | None = None
) -> Iterator[Analysis | None]:
    """Analyse in short slices, each of which yields a report or None. The last report is settled."""
    analysis = Analysis()
    timeline = question.timeline
    if timeline.winner is None and question.limits.seconds > 0:
        method = method or analyser_of(timeline.game)
        analyser = method(question, cache)
        for report in every_report(analyser):
            if report is None:
                yield None
                continue
            analysis = _presented(report, analyser)
            if report.stage is not Stage.SETTLED:
                yield _in_words(question, analysis)
    if question.every_move:
        analysis = yield from sliced(with_every_move(analysis, timeline))
    if analysis.outcome and needs_play(question, analysis):
        analysis = _in_words(question, analysis)
        yield replace(analysis, stage=Stage.SEARCHING)
        analysis = yield from sliced(with_play(analysis, question, cache, analyser.seconds_left))
    yield _in_words(question, analysis)


def _in_words(question: Question, analysis: Analysis) -> Analysis:
    """Add the coach's words to a report that a person will read."""
    if question.want not in (Want.HINT, Want.GLANCE) or question.timeline.winner is not None:
        return analysis
    worded = coached(question.timeline, analysis)
    # Advice on the second half of a move may not be for the best move, of which the coach speaks.
    return replace(worded, why=(), nudge=None) if analysis.by_pick and analysis.advice else worded


def _presented(analysis: Analysis, analyser: AnyAnalyser) -> Analysis:
    """Finish a report for a reader: add its class, and drop estimates that mean nothing."""
    analysis = analysis.classified(analyser.game)
    if analyser.want.one_win or analyser.want is Want.ESTIMATE:
        return analysis
    if not analyser.estimates(analyser.game):
        analysis = without_estimates(analysis)
    return analysis


def settled(
    question: Question, cache: SearchCache, method: type[AnyAnalyser] | None = None
) -> Work[Analysis]:
    """Return the last report of `analysing`, as work that can pause."""
    analysis = Analysis()
    for report in analysing(question, cache, method):
        analysis = report or analysis
        yield
    return analysis


def with_every_move(analysis: Analysis, timeline: Timeline) -> Work[Analysis]:
    """Return the analysis with a rating added for each legal move that had none."""
    outcome = Outcome.LOSS if analysis.outcome is Outcome.LOSS else None
    ratings = list(analysis.ratings)
    rated = {rating.move for rating in ratings}
    for move in timeline.game.moves(timeline.position):
        if move not in rated:
            ratings.append(Rating(move, outcome))
        yield
    return replace(analysis, ratings=tuple(ratings))
