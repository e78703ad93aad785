"""Analysis without a time limit: choose a method that fits the memory, and go on until there is a proof."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from time import perf_counter

from ai.analyse import analyser_for, pacing, with_every_move
from ai.core.analyser import AnyAnalyser, Limits
from ai.core.analysis import Analysis, Stage
from ai.core.cache import SearchCache
from ai.core.slices import finish
from ai.engines.generic.analyser import GenericSearch
from ai.engines.tactix.analyser import MOST_COUNTERS
from ai.engines.tactix.large import ByGroups, ByWholeTable, group_bytes, table_bytes
from games.errors import GameError
from games.grid.tactix import TacTix
from games.timeline import Timeline

WORKING_BYTES = 400 << 20
"""Numba, and the bounded trees and tables of any ordinary analyser."""
_MOST_PROOF_BYTES = 2 << 30
_UNITS = ("MiB", "GiB", "TiB", "PiB", "EiB")


@dataclass(frozen=True)
class Progress:
    stage: Stage
    examined: int
    total: int | None
    """How many positions must be examined, where that is known beforehand."""


class Solving:
    """One attempt at a proof. It can be abandoned at any moment, and then tells what it knows so far."""

    def __init__(self, timeline: Timeline, limits: Limits, free_bytes: int | None) -> None:
        """Without `limits.any_win`, every move must be proved. Refuses if the memory is not there."""
        self._timeline = timeline
        self._analysis = Analysis()
        self._analyser: AnyAnalyser | None = None
        if timeline.winner is None:
            method, needed = _method_for(timeline)
            if free_bytes is not None and needed > free_bytes:
                raise GameError(_refusal(method, needed, free_bytes))
            spare = WORKING_BYTES if free_bytes is None else (free_bytes - needed) // 2
            limits = replace(limits, every_move=True, proof_bytes=max(min(spare, _MOST_PROOF_BYTES), 1))
            self._analyser = method(timeline, limits, SearchCache())
        self._limits = limits

    def run(self) -> Iterator[Progress]:
        if self._analyser is None or not self._limits.seconds:
            return
        began = perf_counter()
        yield from self._follow(self._analyser)
        # Loading is counted here, so an analyser that has used up its time is never followed by another.
        seconds_left = self._limits.seconds - (perf_counter() - began)
        if not self.proved and seconds_left > 0:
            # A tree search can run out of room. The plain solver is slow, but never gives up.
            limits = replace(self._limits, seconds=seconds_left)
            yield from self._follow(GenericSearch(self._timeline, limits, SearchCache()))

    def _follow(self, analyser: AnyAnalyser) -> Iterator[Progress]:
        def reports() -> Iterator[Analysis | None]:
            settled = yield from pacing(analyser)
            yield settled

        latest = None
        try:
            for report in reports():
                if report and (report.outcome or not self._analysis.outcome):
                    self._analysis = report
                # Compiling reports only once, and the clock must go on meanwhile.
                if latest := report or latest:
                    yield Progress(latest.stage, latest.examined, self.positions)
        except MemoryError:
            raise GameError("The system refused the memory that this position needs.") from None

    @property
    def analysis(self) -> Analysis:
        return finish(with_every_move(self._analysis, self._timeline))

    @property
    def proved(self) -> bool:
        """Whether all that was asked for is proved. A finished game needs no proof."""
        if self._analyser is None:
            return True
        if self._limits.any_win:
            return self._analysis.outcome is not None
        return all(rating.outcome for rating in self.analysis.ratings)

    @property
    def positions(self) -> int | None:
        """The size of the table, if there is one of every position."""
        return self._analyser.positions if isinstance(self._analyser, ByWholeTable) else None

    @property
    def safe_positions(self) -> int | None:
        return self._analyser.safe_positions if isinstance(self._analyser, ByWholeTable) else None


def _method_for(timeline: Timeline) -> tuple[type[AnyAnalyser], int]:
    """An analyser, and the bytes that it needs."""
    game = timeline.game
    if not isinstance(game, TacTix):
        method = analyser_for(timeline)
        return method, WORKING_BYTES if method.timed else 0
    counters: int = timeline.position.counters
    whole = table_bytes(counters.bit_count())
    if not game.misere and counters.bit_count() > MOST_COUNTERS and group_bytes(game, counters) < whole:
        return ByGroups, WORKING_BYTES + group_bytes(game, counters)
    return ByWholeTable, WORKING_BYTES + whole


def _refusal(method: type[AnyAnalyser], needed: int, free: int) -> str:
    shortage = f"Solving this position needs {size_text(needed)} of memory, and {size_text(free)} is free."
    most = (max(free - WORKING_BYTES, 0) * 8).bit_length() - 1
    if method is ByWholeTable and most > 0:
        return f"{shortage} That is enough for {most} counters."
    return f"{shortage} For an estimate, use combi-tui analyze."


def size_text(size: int) -> str:
    power = min(max((size.bit_length() - 1) // 10 - 2, 0), len(_UNITS) - 1)
    return f"{size / 1024 ** (power + 2):,.{1 if power else 0}f} {_UNITS[power]}"
