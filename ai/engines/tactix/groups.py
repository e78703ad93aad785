"""Normal-play Tac-Tix as a sum of groups that no move can join."""

from typing import TYPE_CHECKING

from ai.core.slices import Work
from ai.theory import nimber
from ai.theory.value import TooLargeError, Value
from ai.theory.valuer import Valuer
from games.grid.tactix import Counters, TacTix

if TYPE_CHECKING:
    from ai.engines.tactix.grundy_table import GrundyTable

KERNELS = "ai.engines.tactix.grundy_table"
LARGEST_GROUP = 25
_MOST_VALUES = 50_000
_BYTES_A_VALUE = 100
TABLES_KEPT = 3
_MOST_SPARE = 5
"""A table with more counters than this to spare is slower to finish than a new one is to build."""


class GrundyValues(Valuer):
    """The values of one game's groups, and the largest tables, which also serve what follows from them."""

    kernels = KERNELS
    largest_group = LARGEST_GROUP

    def __init__(self, game: TacTix) -> None:
        super().__init__(game)
        self._values: dict[int, int] = {}
        self._tables: list[GrundyTable] = []

    @property
    def nbytes(self) -> int:
        return _BYTES_A_VALUE * len(self._values) + sum(table.nbytes for table in self._tables)

    def is_quick(self, part: Counters) -> bool:
        return part.counters.bit_count() <= self.largest_group

    def of_part(self, part: Counters, most_parts: int = 0) -> Work[Value]:
        counters = part.counters
        if not self.is_quick(part):
            raise TooLargeError(
                f"A Tac-Tix group of {counters.bit_count()} counters is too large to value; "
                f"the limit is {self.largest_group}."
            )
        if (value := self._values.get(counters)) is None:
            value = yield from self._table_for(counters).value(counters)
            if len(self._values) >= _MOST_VALUES:
                self._values.clear()
            self._values[counters] = value
        return nimber(value)

    def _table_for(self, counters: int) -> "GrundyTable":
        from ai.engines.tactix.grundy_table import GrundyTable

        for table in self._tables:
            spare = (table.counters ^ counters).bit_count()
            if table.covers(counters) and (spare <= _MOST_SPARE or table.known(counters) is not None):
                return table
        table = GrundyTable(counters, self.game.takes.values())
        largest = sorted(self._tables, key=lambda kept: -kept.counters.bit_count())
        self._tables = [table, *largest[: TABLES_KEPT - 1]]
        return table
