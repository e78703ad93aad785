"""The one way to get an Analysis: choose the game's analyser, pace it and keep its time."""

from collections.abc import Generator, Iterator
from dataclasses import replace
from time import perf_counter
from typing import Any

from ai.core.analyser import AnyAnalyser
from ai.core.analysis import Analysis, Outcome, Rating, Stage
from ai.core.cache import SearchCache
from ai.core.figures import Figure
from ai.core.question import Limits, Question, Want
from ai.core.slices import SLICE_SECONDS, Work, last_result, run_slice, sliced, wait_for_kernels
from ai.engines.registry import analyser_of
from games.game import AnyGame
from games.timeline import Timeline

__all__ = ["Limits", "Question", "SearchCache", "Want", "analyse", "analysing"]

_REPORT_SECONDS = 0.2
_DEFAULT_LIMITS = Limits()


def analyse(
    timeline: Timeline, limits: Limits = _DEFAULT_LIMITS, cache: SearchCache | None = None
) -> Analysis:
    """The settled analysis of the timeline's position."""
    question = Question(timeline, Want.REPORT if limits.every_move else Want.HINT, limits)
    return last_result(analysing(question, cache or SearchCache()))


def analysing(
    question: Question, cache: SearchCache, method: type[AnyAnalyser] | None = None
) -> Iterator[Analysis | None]:
    """Analyse in short slices, each of which yields a report or None. The last report is settled."""
    analysis, timeline = Analysis(), question.timeline
    if timeline.winner is None and question.limits.seconds > 0:
        analysis = yield from pacing((method or analyser_for(timeline))(question, cache))
    if question.want.every_move:
        analysis = yield from sliced(with_every_move(analysis, timeline))
    yield analysis


def settled(
    question: Question, cache: SearchCache, method: type[AnyAnalyser] | None = None
) -> Work[Analysis]:
    """For work that needs only the last report."""
    analysis = Analysis()
    for report in analysing(question, cache, method):
        analysis = report or analysis
        yield
    return analysis


def sketch(game: AnyGame, position: Any) -> tuple[Figure, ...]:
    return analyser_of(game).sketch(game, position)


def analyser_for(timeline: Timeline) -> type[AnyAnalyser]:
    from ai.engines.generic.analyser import GenericSearch

    analyser = analyser_of(timeline.game)
    return analyser if analyser.suits(timeline) else GenericSearch


def pacing(analyser: AnyAnalyser) -> Generator[Analysis | None, None, Analysis]:
    """Run an analyser within its limits. Yields as `analysing` does, but returns the settled report."""
    yield from _prepare(analyser)
    yield from _work(analyser)
    return analyser.report()


def _prepare(analyser: AnyAnalyser) -> Iterator[Analysis | None]:
    if analyser.kernels:
        for pauses, _ in enumerate(wait_for_kernels(analyser.kernels, analyser.cache)):
            yield None if pauses else replace(analyser.report(), stage=Stage.PREPARING)


def _work(analyser: AnyAnalyser) -> Iterator[Analysis | None]:
    steps = analyser.work()
    seconds_left = analyser.limits.seconds if analyser.timed else float("inf")
    next_report = 0.0
    while seconds_left > 0:
        began = perf_counter()
        if run_slice(steps, min(SLICE_SECONDS, seconds_left)):
            return
        report = None
        if began >= next_report:
            report = replace(analyser.report(), stage=Stage.SEARCHING)
            next_report = began + _REPORT_SECONDS
        seconds_left -= perf_counter() - began
        yield report


def with_every_move(analysis: Analysis, timeline: Timeline) -> Work[Analysis]:
    outcome = Outcome.LOSS if analysis.outcome is Outcome.LOSS else None
    ratings = list(analysis.ratings)
    rated = {rating.move for rating in ratings}
    for move in timeline.game.moves(timeline.position):
        if move not in rated:
            ratings.append(Rating(move, outcome))
        yield
    return replace(analysis, ratings=tuple(ratings))
