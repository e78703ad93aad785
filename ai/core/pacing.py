"""Running an analyser in slices, within its time."""

from collections.abc import Generator, Iterator
from dataclasses import replace
from time import perf_counter

from ai.analysis import Analysis, Stage
from ai.core.analyser import AnyAnalyser
from ai.core.slices import SLICE_SECONDS, run_slice

_REPORT_SECONDS = 0.2


def pacing(analyser: AnyAnalyser) -> Generator[Analysis | None, None, Analysis]:
    """Run an analyser within its limits. Yields as `analysing` does, but returns the settled report."""
    yield from _prepare(analyser)
    yield from _work(analyser)
    return analyser.report()


def every_report(analyser: AnyAnalyser) -> Iterator[Analysis | None]:
    """Run an analyser as `pacing` does, but yield the settled report too."""
    settled = yield from pacing(analyser)
    yield settled


def _prepare(analyser: AnyAnalyser) -> Iterator[Analysis | None]:
    """Wait for the analyser's kernels, and say so at the first pause."""
    for pauses, _ in enumerate(analyser.prepare()):
        yield replace(analyser.report(), stage=Stage.PREPARING) if pauses == 0 else None


def _work(analyser: AnyAnalyser) -> Iterator[Analysis | None]:
    steps = analyser.work()
    next_report = 0.0
    while analyser.seconds_left > 0 or not analyser.timed:
        began = perf_counter()
        if run_slice(steps, min(SLICE_SECONDS, analyser.seconds_left) if analyser.timed else SLICE_SECONDS):
            return
        report = None
        if began >= next_report:
            report = replace(analyser.report(), stage=Stage.SEARCHING)
            next_report = began + _REPORT_SECONDS
        analyser.seconds_left -= perf_counter() - began
        yield report
