"""Normal-play Tac-Tix as a sum of groups that no move can join."""

from functools import reduce
from operator import or_
from typing import TYPE_CHECKING

from ai.core.slices import Work
from ai.values import nimber
from games.bitsets import bits
from games.grid.tactix import TacTix

if TYPE_CHECKING:
    from ai.engines.tactix.grundy_table import GrundyTable

KERNELS = "ai.engines.tactix.grundy_table"
LARGEST_GROUP = 25
_MOST_VALUES, _BYTES_A_VALUE = 50_000, 100
TABLES_KEPT = 3
_MOST_SPARE = 5
"""A table with more counters than this to spare is slower to finish than a new one is to build."""


def groups_of(game: TacTix, counters: int) -> list[int]:
    """Counters are in one group when a chain of moves links them. With gaps, a shared line is enough."""
    groups = [1 << square for square in bits(counters)]
    for take in game.takes.values():
        if take.bit_count() == 2 and not take & ~counters:
            joined = reduce(or_, (group for group in groups if group & take))
            groups = [*(group for group in groups if not group & take), joined]
    return groups


def star(value: int) -> str:
    return repr(nimber(value))


def grundy_reason(groups: int, total: int) -> str:
    if groups == 1:
        heap = f"a Nim heap of {total}" if total else "an empty Nim heap"
        return f"The Grundy value is {total}: the group plays like {heap}."
    verdict = f"{total}, not 0, so whoever moves wins" if total else "0, so whoever moves loses"
    return f"Each group plays like a Nim heap, and their XOR is {verdict}."


class GrundyValues:
    """The values of one game's groups, and the largest tables, which also serve what follows from them."""

    def __init__(self, game: TacTix) -> None:
        self._game = game
        self._values: dict[int, int] = {}
        self._tables: list[GrundyTable] = []

    @property
    def nbytes(self) -> int:
        return _BYTES_A_VALUE * len(self._values) + sum(table.nbytes for table in self._tables)

    def of(self, counters: int) -> Work[int]:
        """The value of counters that are few enough for a table. KERNELS must have been loaded."""
        if (value := self._values.get(counters)) is None:
            value = yield from self._table_for(counters).value(counters)
            if len(self._values) >= _MOST_VALUES:
                self._values.clear()
            self._values[counters] = value
        return value

    def _table_for(self, counters: int) -> "GrundyTable":
        from ai.engines.tactix.grundy_table import GrundyTable

        for table in self._tables:
            spare = (table.counters ^ counters).bit_count()
            if table.covers(counters) and (spare <= _MOST_SPARE or table.known(counters) is not None):
                return table
        table = GrundyTable(counters, self._game.takes.values())
        largest = sorted(self._tables, key=lambda kept: -kept.counters.bit_count())
        self._tables = [table, *largest[: TABLES_KEPT - 1]]
        return table
