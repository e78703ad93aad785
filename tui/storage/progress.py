"""What has been achieved, which is kept for good, and standings such as a best score, which change."""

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

    def standings(self, kind: str) -> dict[str, str]:
        query = (
            "SELECT CAST(name AS TEXT), CAST(value AS TEXT) FROM standings WHERE kind = ? AND name NOT NULL"
        )
        return self._database.read(lambda db: dict(db.execute(query, (kind,)))) or {}

    def stand(self, kind: str, name: str, value: str) -> None:
        row = (kind, name, value)
        self._database.write(lambda db: db.execute("INSERT OR REPLACE INTO standings VALUES (?, ?, ?)", row))
