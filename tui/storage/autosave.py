"""Stores a table's game at every change, before any screen shows that change."""

from games.records import Record
from tui.storage.library import Library, Slot
from tui.table.records import record_of
from tui.table.referee import Referee
from tui.table.state import TableState


class Autosave:
    """Watches a table, and keeps its game in the library."""

    def __init__(self, library: Library, table: Referee, slot: Slot | None = None) -> None:
        """`slot` is where the table's game is already stored, if it is."""
        self._library = library
        self._slot = slot or Slot()
        self._number = table.state.number
        self._latest = record_of(table.state)
        self._original: tuple[Record, Slot] | None = None
        """A game that is kept as it is, while changes go to a copy. The copy goes if they are undone."""
        if slot is not None and slot.revision == 0 and not library.is_waiting(slot):
            self._original = (self._latest, Slot())
        table.watchers.insert(0, self._follow)

    def _follow(self, state: TableState) -> None:
        before = self._latest
        record = self._latest = record_of(state)
        if state.number != self._number:
            self._number = state.number
            self._slot = Slot()
            self._original = None
            return
        if record == before:
            return
        if before.timeline.winner is not None and record.timeline != before.timeline:
            # Going back into a finished game starts another, so that the result is not lost.
            self._original = (before, self._slot)
            self._slot = Slot()
        if self._original is not None and self._original[0] == record:
            self._library.discard(self._slot)
            self._slot = self._original[1]
        elif record.timeline.moves or record.resigned is not None:
            self._library.save(record, self._slot)
        else:
            self._library.discard(self._slot)
            self._slot = Slot()
