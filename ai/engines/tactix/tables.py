"""The subset tables that are kept from one position to the next."""

from typing import TYPE_CHECKING

from games.grid.tactix import TacTix

if TYPE_CHECKING:
    from ai.engines.tactix.subset_table import SubsetTable

_TABLES_KEPT = 2


class KeptTables:
    """The latest tables of one game. A table also serves every position that can follow its own."""

    def __init__(self, game: TacTix) -> None:
        self._game = game
        self._tables: list[SubsetTable] = []

    @property
    def nbytes(self) -> int:
        return sum(table.nbytes for table in self._tables)

    def has_finished(self, counters: int) -> bool:
        return any(table.covers(counters) and not table.words_missing(counters) for table in self._tables)

    def quickest_for(self, counters: int) -> "SubsetTable":
        """Return the table, kept or new, that needs least work to cover these counters."""
        from ai.engines.tactix.subset_table import SubsetTable, words_for

        covering = (table for table in self._tables if table.covers(counters))
        table = min(covering, key=lambda table: table.words_missing(counters), default=None)
        if table is None or table.words_missing(counters) > words_for(counters):
            table = SubsetTable(counters, self._game.takes.values(), misere=self._game.misere)
        self._tables = [*(other for other in self._tables if other is not table), table][-_TABLES_KEPT:]
        return table
