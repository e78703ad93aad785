"""The one way to get an Analysis: choose the game's analyser, pace it and keep its time."""

from collections.abc import Generator, Iterator
from dataclasses import replace
from pkgutil import resolve_name
from time import perf_counter

from ai.core.analyser import AnyAnalyser, Limits
from ai.core.analysis import Analysis, Outcome, Rating, Stage
from ai.core.cache import SearchCache
from ai.core.slices import SLICE_SECONDS, Work, last_result, run_slice, sliced, wait_for_kernels
from ai.engines.generic.analyser import GenericSearch
from games.timeline import Timeline

__all__ = ["Limits", "SearchCache", "analyse", "analysing"]

_REPORT_SECONDS = 0.2
_DEFAULT_LIMITS = Limits()
_ANALYSERS = {
    "nim": "ai.engines.heaps.nim:NimAnalyser",
    "coins": "ai.engines.heaps.coins:CoinsAnalyser",
    "sigma": "ai.engines.heaps.sigma:SigmaAnalyser",
    "tactix": "ai.engines.tactix.analyser:TacTixAnalyser",
    "clobber": "ai.engines.clobber.analyser:ClobberAnalyser",
    **dict.fromkeys(
        ("hex", "y", "havannah", "pex", "atoll", "nex"), "ai.engines.connection.analyser:ConnectionAnalyser"
    ),
}


def analyse(
    timeline: Timeline, limits: Limits = _DEFAULT_LIMITS, cache: SearchCache | None = None
) -> Analysis:
    """The settled analysis of the timeline's position."""
    return last_result(analysing(timeline, limits, cache or SearchCache()))


def analysing(
    timeline: Timeline, limits: Limits, cache: SearchCache, *, generic: bool = False
) -> Iterator[Analysis | None]:
    """Analyse in short slices, each of which yields a report or None. The last report is settled."""
    analysis = Analysis()
    if timeline.winner is None and limits.seconds > 0:
        analyser = (GenericSearch if generic else analyser_for(timeline))(timeline, limits, cache)
        analysis = yield from pacing(analyser)
    if limits.every_move:
        analysis = yield from sliced(with_every_move(analysis, timeline))
    yield analysis


def analyser_for(timeline: Timeline) -> type[AnyAnalyser]:
    name = _ANALYSERS.get(timeline.game.key)
    analyser: type[AnyAnalyser] = resolve_name(name) if name else GenericSearch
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
