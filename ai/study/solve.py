"""Analysis without a time limit: choose a method that fits the memory, and go on until there is a proof."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from time import perf_counter

from ai.analyse import with_every_move
from ai.analysis import Analysis, Stage
from ai.core.analyser import AnyAnalyser
from ai.core.cache import SearchCache
from ai.core.pacing import every_report
from ai.core.question import Question, Want
from ai.core.search_reasons import without_estimates
from ai.core.slices import finish
from ai.engines.best_play import with_play
from ai.engines.generic.analyser import GenericSearch
from ai.engines.registry import analyser_of
from games.errors import GameError
from games.timeline import Timeline

WORKING_BYTES = 400 << 20
"""Numba, and the bounded trees and tables of any ordinary analyser."""
_MOST_PROOF_BYTES = 2 << 30
_UNITS = ("MiB", "GiB", "TiB", "PiB", "EiB")


@dataclass(frozen=True)
class Progress:
    """How far a proof has come."""

    stage: Stage
    examined: int
    total: int | None
    """How many positions must be examined, where that is known beforehand."""


class Solving:
    """One attempt at a proof. It can be abandoned at any moment, and then tells what it knows so far."""

    def __init__(self, question: Question, free_bytes: int | None) -> None:
        """Choose a method, or raise GameError if it needs more than `free_bytes`."""
        self._timeline = timeline = question.timeline
        self._analysis = Analysis()
        self._analyser: AnyAnalyser | None = None
        if timeline.winner is None:
            method, needed = _method_for(timeline)
            if free_bytes is not None and needed > free_bytes:
                raise GameError(_refusal(method(question, SearchCache()), needed, free_bytes))
            spare = WORKING_BYTES if free_bytes is None else (free_bytes - needed) // 2
            limits = replace(question.limits, spare_bytes=min(spare, _MOST_PROOF_BYTES))
            self._analyser = method(replace(question, limits=limits), SearchCache())
            self._analysis = Analysis(census=self._analyser.report().census)
        self._question = question
        self._limits = question.limits

    def run(self) -> Iterator[Progress]:
        """Work until there is a proof or the time is up, and yield the progress now and then."""
        if self._analyser is None or not self._limits.seconds:
            return
        began = perf_counter()
        yield from self._follow(self._analyser)
        # Loading is counted here, so an analyser that has used up its time is never followed by another.
        seconds_left = self._limits.seconds - (perf_counter() - began)
        if not self.proved and seconds_left > 0:
            # A tree search can run out of room. The plain solver is slow, but never gives up.
            limits = replace(self._limits, seconds=seconds_left)
            yield from self._follow(GenericSearch(replace(self._question, limits=limits), SearchCache()))

    def _follow(self, analyser: AnyAnalyser) -> Iterator[Progress]:

        latest = None
        try:
            for report in every_report(analyser):
                if report and (report.outcome or not self._analysis.outcome):
                    self._analysis = report
                # Compiling reports only once, and the clock must go on meanwhile.
                if latest := report or latest:
                    yield Progress(
                        latest.stage, latest.examined, latest.census.positions if latest.census else None
                    )
        except MemoryError:
            raise GameError("The system refused the memory that this position needs.") from None

    @property
    def analysis(self) -> Analysis:
        """What is known so far, with a rating for every move."""
        game = self._timeline.game
        analysis = self._analysis.classified(game)
        if not analyser_of(game).estimates(game):
            analysis = without_estimates(analysis)
        return finish(with_every_move(analysis, self._timeline))

    def with_play(self) -> Analysis:
        """Return `analysis` with a line of best play, and the replies that can be found quickly."""
        if self._analyser is None or self._analysis.outcome is None:
            return self.analysis
        limits = replace(self._question.limits, every_move=True)
        question = replace(self._question, want=Want.HINT, limits=limits)
        return finish(with_play(self.analysis, question, self._analyser.cache, question.limits.seconds))

    @property
    def proved(self) -> bool:
        """Whether all that was asked for is proved. A finished game needs no proof."""
        if self._analyser is None:
            return True
        if self._question.want.one_win:
            return self._analysis.outcome is not None
        return all(rating.outcome for rating in self.analysis.ratings)


def _method_for(timeline: Timeline) -> tuple[type[AnyAnalyser], int]:
    """An analyser, and the bytes that it needs."""
    method, needed = analyser_of(timeline.game).for_proof(timeline) or (analyser_of(timeline.game), 0)
    if method.timed:
        # Only a closed form is untimed, and it needs neither Numba nor tables.
        needed += WORKING_BYTES
    return method, needed


def _refusal(analyser: AnyAnalyser, needed: int, free: int) -> str:
    shortage = f"Solving this position needs {size_text(needed)} of memory, and {size_text(free)} is free."
    most = (max(free - WORKING_BYTES, 0) * 8).bit_length() - 1
    if analyser.report().census and most > 0:
        return f"{shortage} That is enough for {most} counters."
    return f"{shortage} For an estimate, use combi-tui analyze."


def size_text(size: int) -> str:
    """Return a number of bytes in MiB or a larger unit."""
    power = min(max((size.bit_length() - 1) // 10 - 2, 0), len(_UNITS) - 1)
    return f"{size / 1024 ** (power + 2):,.{1 if power else 0}f} {_UNITS[power]}"
