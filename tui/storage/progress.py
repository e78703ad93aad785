"""The lessons finished and the puzzles solved."""

import time

from tui.storage.database import Database


class Progress:
    def __init__(self, database: Database) -> None:
        self._database = database

    def mark(self, kind: str, name: str) -> None:
        row = (kind, name, time.time())
        self._database.write(lambda db: db.execute("INSERT OR IGNORE INTO progress VALUES (?, ?, ?)", row))

    def done(self, kind: str) -> list[str]:
        query = "SELECT CAST(name AS TEXT) FROM progress WHERE kind = ? AND name NOT NULL ORDER BY done"
        return self._database.read(lambda db: [name for (name,) in db.execute(query, (kind,))]) or []
