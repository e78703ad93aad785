"""What has been achieved, which is kept for good, and standings such as a best score, which change."""

import sqlite3
import time

from tui.storage.database import BRIEF_PATIENCE_SECONDS, Database

Key = tuple[str, str]
"""A kind, such as `lesson`, and a name within it."""


class Progress:
    """The player's achievements and standings.

    A change that cannot be written at once waits for the next `flush`, and is read back meanwhile.
    """

    def __init__(self, database: Database) -> None:
        self._database = database
        self.unsaved_marks: dict[Key, float] = {}
        self.unsaved_standings: dict[Key, str] = {}
        # What was last read, for when the file cannot be read. Starting afresh would overwrite it.
        self._known_marks: dict[str, list[str]] = {}
        self._known_standings: dict[Key, str] = {}

    def mark(self, kind: str, name: str) -> None:
        """Remember that something has been achieved."""
        self.unsaved_marks.setdefault((kind, name), time.time())
        self.flush()

    def done(self, kind: str) -> list[str]:
        """Return the names of all that has been achieved of a kind, the earliest first."""
        query = "SELECT CAST(name AS TEXT) FROM progress WHERE kind = ? AND name NOT NULL ORDER BY done"
        stored = self._database.read(lambda db: [name for (name,) in db.execute(query, (kind,))])
        if stored is not None:
            self._known_marks[kind] = stored
        unsaved = [name for its_kind, name in self.unsaved_marks if its_kind == kind]
        return list(dict.fromkeys([*self._known_marks.get(kind, []), *unsaved]))

    def stand(self, kind: str, name: str, value: str) -> None:
        """Set a standing."""
        self.unsaved_standings[kind, name] = value
        self.flush()

    def standings(self, kind: str) -> dict[str, str]:
        """Return the standings of a kind, by name."""
        query = (
            "SELECT CAST(name AS TEXT), CAST(value AS TEXT) FROM standings WHERE kind = ? AND name NOT NULL"
        )
        for name, value in self._database.read(lambda db: db.execute(query, (kind,)).fetchall()) or []:
            self._known_standings[kind, name] = value
        latest = self._known_standings | self.unsaved_standings
        return {name: value for (its_kind, name), value in latest.items() if its_kind == kind}

    def last_stored(self, key: Key) -> str:
        """Return a standing as it was last seen in the file, or nothing if it was not."""
        return self._known_standings.get(key, "")

    @property
    def has_unsaved(self) -> bool:
        return bool(self.unsaved_marks or self.unsaved_standings)

    def flush(self, patience: float = BRIEF_PATIENCE_SECONDS) -> None:
        """Try to write every change that waits."""
        if self.has_unsaved and self._database.write(self.write_unsaved, patience):
            self._known_standings |= self.unsaved_standings
            self.unsaved_marks.clear()
            self.unsaved_standings.clear()

    def write_unsaved(self, connection: sqlite3.Connection) -> bool:
        """Write the changes that wait into an open transaction, and return True."""
        marks = [(*key, done) for key, done in self.unsaved_marks.items()]
        standings = [(*key, value) for key, value in self.unsaved_standings.items()]
        connection.executemany("INSERT OR IGNORE INTO progress VALUES (?, ?, ?)", marks)
        connection.executemany("INSERT OR REPLACE INTO standings VALUES (?, ?, ?)", standings)
        return True
