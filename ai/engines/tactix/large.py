"""Tac-Tix with as many counters as the memory can hold a table for."""

from collections.abc import Iterator
from dataclasses import replace
from typing import TYPE_CHECKING

from ai.core.analysis import Analysis
from ai.engines.tactix.analyser import Tables, TacTixAnalyser
from ai.engines.tactix.groups import TABLES_KEPT, groups_of
from games.grid.tactix import TacTix

if TYPE_CHECKING:
    from ai.engines.tactix.subset_table import SubsetTable


def table_bytes(counters: int) -> int:
    """One bit for each subset of so many counters."""
    return (1 << counters) // 8


def group_bytes(game: TacTix, counters: int) -> int:
    """The most that `ByGroups` holds at once: the kept tables and a new one, each with a row a digit."""
    largest = max(group.bit_count() for group in groups_of(game, counters))
    return (TABLES_KEPT + 1) * (largest.bit_length() + 2) * table_bytes(largest)


class ByWholeTable(TacTixAnalyser):
    """Also counts the safe positions, so it must have a `SearchCache` of its own."""

    _table: "SubsetTable | None" = None
    safe_positions: int | None = None

    @property
    def positions(self) -> int:
        return 1 << int(self.position.counters.bit_count())

    def work(self) -> Iterator[None]:
        self._table = self.cache.recall(self.game, Tables).quickest_for(self.position.counters)
        yield from self._rate_by_table()
        self.safe_positions = yield from self._table.count_safe()
        yield from self._value_groups()

    def report(self) -> Analysis:
        analysis = replace(super().report(), examined=self._table.subsets_built if self._table else 0)
        if self.safe_positions is None:
            return analysis
        count = f"Of the {self.positions:,} positions that these counters can form, {self.safe_positions:,}"
        verb = "is" if self.safe_positions == 1 else "are"
        return replace(analysis, reasons=(*analysis.reasons, f"{count} {verb} safe."))


class ByGroups(TacTixAnalyser):
    """For normal play only."""

    largest_group = 64

    def work(self) -> Iterator[None]:
        yield from self._value_groups()
        yield from self._rate_by_groups()
