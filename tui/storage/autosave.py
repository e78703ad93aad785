"""Stores a table's game at every change, before any screen shows that change."""

from games.records import Record
from tui.storage.library import Library, Slot
from tui.table.records import record_of
from tui.table.referee import Referee
from tui.table.state import TableState


class Autosave:
    def __init__(self, library: Library, table: Referee, slot: Slot | None = None) -> None:
        """`slot` is where the table's game is already stored, if it is."""
        self._library, self._slot = library, slot
        self._number = table.state.number
        self._latest = record_of(table.state)
        self._unsaved = False
        self._finished: tuple[Record, Slot | None] | None = None
        table.watchers.insert(0, self._follow)

    def _follow(self, state: TableState) -> None:
        record, before = record_of(state), self._latest
        if state.number != self._number:
            self.flush()
            self._number, self._slot, self._finished = state.number, None, None
            self._latest, self._unsaved = record, False
            return
        if record == before:
            return
        if before.timeline.winner is not None and record.timeline != before.timeline:
            # Going back into a finished game starts another, so that the result is not lost.
            self.flush()
            self._finished, self._slot = (before, self._slot), None
        self._latest = record
        if self._finished is not None and self._finished[0] == record:
            self._drop()
            self._slot = self._finished[1]
        elif record.timeline.moves or record.resigned is not None:
            self._unsaved = True
            self.flush()
        else:
            self._drop()

    def _drop(self) -> None:
        if self._slot is not None:
            self._library.discard(self._slot)
        self._slot, self._unsaved = None, False

    def flush(self) -> None:
        """Store the game if it has changed, or if the last try failed."""
        if self._unsaved and (slot := self._library.save(self._latest, self._slot)):
            self._slot, self._unsaved = slot, False
