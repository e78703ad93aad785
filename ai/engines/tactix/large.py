"""Tac-Tix with as many counters as the memory can hold a table for."""

from collections.abc import Iterator
from dataclasses import replace
from typing import TYPE_CHECKING

from ai.analysis import Analysis, Census
from ai.engines.tactix.analyser import MOST_COUNTERS, TacTixAnalyser
from ai.engines.tactix.book import SQUARES
from ai.engines.tactix.groups import TABLES_KEPT, GrundyValues
from ai.engines.tactix.mirror import pairing
from ai.reasons import Wording
from games.grid.tactix import TacTix
from games.timeline import Timeline

if TYPE_CHECKING:
    from ai.engines.tactix.subset_table import SubsetTable


SAFE_COUNT = Wording(
    "safe-count",
    "Of the {positions:,} positions that these counters can form, {n:,} are safe.",
    "Of the {positions:,} positions that these counters can form, 1 is safe.",
)


def table_bytes(counters: int) -> int:
    """Return the size of a table with one bit for each subset of so many counters."""
    return (1 << counters) // 8


def group_bytes(game: TacTix, counters: int) -> int:
    """The most that `ByGroups` holds at once: the kept tables and a new one, each with a row a digit."""
    largest = max(group.bit_count() for group in game.groups(counters))
    return (TABLES_KEPT + 1) * (largest.bit_length() + 2) * table_bytes(largest)


class ByWholeTable(TacTixAnalyser):
    """Builds one table of any size. It also counts the safe positions, so it needs its own cache."""

    _table: "SubsetTable | None" = None
    _safe: int | None = None

    def work(self) -> Iterator[None]:
        self._table = self._tables.quickest_for(self.position.counters)
        yield from self._rate_by_table()
        self._safe = yield from self._table.count_safe()
        yield from self._value_groups()

    def report(self) -> Analysis:
        positions = 1 << self.position.counters.bit_count()
        examined = self._table.subsets_built if self._table else 0
        analysis = replace(super().report(), examined=examined, census=Census(positions, self._safe))
        if self._safe is None:
            return analysis
        return replace(analysis, reasons=(*analysis.reasons, SAFE_COUNT(positions=positions, n=self._safe)))


class _AnyGroups(GrundyValues):
    largest_group = 64


class ByGroups(TacTixAnalyser):
    """Values each group by itself, whatever its size. That serves normal play only."""

    valuer = _AnyGroups

    def work(self) -> Iterator[None]:
        return self._rate_by_groups()


def method_for(timeline: Timeline) -> tuple[type[TacTixAnalyser], int]:
    """Return the analyser that proves a position in least memory, and the bytes that it needs."""
    game = timeline.game
    counters = timeline.position.counters
    assert isinstance(game, TacTix)
    if counters.bit_count() > SQUARES and pairing(game, counters):
        return TacTixAnalyser, 0
    whole = table_bytes(counters.bit_count())
    if not game.misere and counters.bit_count() > MOST_COUNTERS and group_bytes(game, counters) < whole:
        return ByGroups, group_bytes(game, counters)
    return ByWholeTable, whole
