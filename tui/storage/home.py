"""Everything that is kept for one player."""

import sqlite3
from contextlib import suppress
from functools import cached_property
from pathlib import Path
from uuid import uuid4

from games.records import read_record, write_record
from tui.storage.database import Database
from tui.storage.library import Library
from tui.storage.progress import Progress
from tui.storage.progress_text import unsaved_as_text
from tui.storage.settings import SettingsFile

_PATIENCE_AT_EXIT = 1.0
_NOT_SAVED = "These games could not be saved. To keep one, copy its lines and import them in the library."
_PROGRESS_NOT_SAVED = "Your progress, with any answers to homework, could not be saved."
_TO_KEEP_PROGRESS = "To keep it, copy the lines below and import them in the library."


class Home:
    """A data folder. With `read_only`, its games and progress can be read, and nothing in it changes.

    Changes that still wait when it is closed go to a spare database, which the next launch takes over.
    """

    def __init__(
        self,
        folder: Path,
        *,
        ascii_by_default: bool = False,
        most_games: int | None = None,
        read_only: bool = False,
    ) -> None:
        self._folder = folder
        self._ascii_by_default = ascii_by_default
        self._spares_taken_over: list[Path] = []
        self.notices: list[str] = []
        """Things to tell the player. Whoever tells them removes them."""
        self.database = Database(folder / "games.sqlite3", self.notices, read_only=read_only)
        self.library = Library(self.database, most_games)
        self.progress = Progress(self.database)

    @cached_property
    def settings(self) -> SettingsFile:
        return SettingsFile(self._folder, self.notices, ascii_by_default=self._ascii_by_default)

    @property
    def has_unsaved(self) -> bool:
        """Whether any game or progress waits to be written."""
        return self.library.has_unsaved or self.progress.has_unsaved

    @property
    def has_failed_writes(self) -> bool:
        """Whether anything waits for a reason other than the limit on the library."""
        return self.progress.has_unsaved or (self.library.has_unsaved and not self.library.lacks_room)

    def flush(self) -> None:
        """Try again to write every change that waits."""
        self.settings.flush()
        self.library.flush()
        self.progress.flush()
        if not self.has_unsaved:
            self._remove_spares()

    def take_over_spares(self) -> None:
        """Bring in what earlier runs could not write to the library."""
        for path in sorted(self._folder.glob("unsaved-*.sqlite3")):
            spare = Database(path, self.notices, read_only=True)
            if spare.read(self._take_over):
                self._spares_taken_over.append(path)
            spare.close()
        self.flush()

    def _take_over(self, spare: sqlite3.Connection) -> bool:
        self.library.take_over(spare.execute("SELECT * FROM games").fetchall())
        for kind, name, done in spare.execute("SELECT * FROM progress"):
            self.progress.unsaved_marks[kind, name] = done
        for kind, name, value in spare.execute("SELECT * FROM standings"):
            self.progress.unsaved_standings[kind, name] = value
        return True

    def _remove_spares(self) -> None:
        while self._spares_taken_over:
            with suppress(OSError):
                self._spares_taken_over.pop().unlink()

    def close(self, *, prints_progress: bool = True) -> str:
        """Write all that waits, for the last time. Return what was not kept, as text for the terminal."""
        self.settings.flush()
        self.library.flush(_PATIENCE_AT_EXIT)
        self.progress.flush(_PATIENCE_AT_EXIT)
        self.database.close()
        if not self.has_unsaved or (self.database.is_locked and self._write_spare()):
            self._remove_spares()
            return ""
        paragraphs = []
        if rows := self.library.unsaved_rows():
            paragraphs = [_NOT_SAVED, *(_to_copy(row[-1]) for row in rows)]
        if self.progress.has_unsaved and prints_progress:
            paragraphs += [f"{_PROGRESS_NOT_SAVED} {_TO_KEEP_PROGRESS}", unsaved_as_text(self.progress)]
        elif self.progress.has_unsaved:
            paragraphs.append(_PROGRESS_NOT_SAVED)
        return "\n\n".join(paragraphs)

    def _write_spare(self) -> bool:
        spare = Database(self._folder / f"unsaved-{uuid4().hex}.sqlite3", [])
        games_are_kept = Library(spare).keep_imported(self.library.unsaved_rows()) is not None
        progress_is_kept = spare.write(self.progress.write_unsaved) is not None
        spare.close()
        return games_are_kept and progress_is_kept


def _to_copy(stored: str) -> str:
    """Return a stored game as a move list, unless only its JSON holds all of it."""
    record = read_record(stored)
    return (write_record(record, "moves") if record.notes is None else stored).strip()
