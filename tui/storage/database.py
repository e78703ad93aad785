"""The SQLite file, and all that can go wrong with it. A failure becomes a notice, never an exception."""

import os
import sqlite3
from collections.abc import Callable
from contextlib import closing, suppress
from pathlib import Path, PurePath
from typing import TypeVar
from urllib.parse import quote

from tui.storage.folders import set_aside

T = TypeVar("T")
LOCK_PATIENCE_SECONDS = 1.0

# Entry n takes a database from version n to n + 1. Released entries never change.
MIGRATIONS = (
    (
        """CREATE TABLE games (
            id TEXT PRIMARY KEY,
            revision INTEGER NOT NULL,
            updated REAL NOT NULL,
            game TEXT NOT NULL,
            title TEXT NOT NULL,
            players TEXT NOT NULL,
            opponent TEXT,
            status TEXT NOT NULL,
            plies INTEGER NOT NULL,
            record TEXT NOT NULL
        )""",
        "CREATE INDEX games_by_date ON games (updated)",
        "CREATE TABLE progress (kind TEXT, name TEXT, done REAL NOT NULL, PRIMARY KEY (kind, name))",
    ),
    (
        "CREATE TABLE standings (kind TEXT, name TEXT, value TEXT NOT NULL, PRIMARY KEY (kind, name))",
        "INSERT OR IGNORE INTO progress SELECT DISTINCT 'met', game, 0 FROM games",
    ),
)
_DAMAGE = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)


class _NewerVersionError(Exception):
    pass


class Database:
    def __init__(self, path: Path, notices: list[str]) -> None:
        self.path = path
        self._notices = notices
        self._connection: sqlite3.Connection | None = None
        self._identity: int | None = None
        self._told: set[str] = set()
        self._hands_off = False

    def read(self, query: Callable[[sqlite3.Connection], T]) -> T | None:
        """None if there is no database, or it cannot be read."""
        with suppress(OSError):
            if not self.path.exists():
                return None
        return self._run(query)

    def write(self, change: Callable[[sqlite3.Connection], T]) -> T | None:
        """Make a change in one transaction. None if it could not be stored."""

        def transaction(connection: sqlite3.Connection) -> T:
            with connection:
                connection.execute("BEGIN IMMEDIATE")
                return change(connection)

        return self._run(transaction)

    def close(self) -> None:
        if self._connection is not None:
            with suppress(sqlite3.Error):
                self._connection.close()
            self._connection = None

    def _run(self, work: Callable[[sqlite3.Connection], T], *, retry: bool = True) -> T | None:
        if self._hands_off:
            return None
        try:
            return work(self._connect())
        except _NewerVersionError:
            self._hands_off = True
            self.tell(
                f"{self.path} comes from a newer combi-tui. It is left as it is, and games will not be saved."
            )
        except (sqlite3.Error, OSError) as error:
            self.close()
            if retry and getattr(error, "sqlite_errorcode", 0) & 0xFF in _DAMAGE and self._set_aside():
                return self._run(work, retry=False)
            cause = error.strerror if isinstance(error, OSError) else error
            self.tell(f"Games cannot be saved in {self.path.parent}: {cause}. You can play on.")
        return None

    def tell(self, notice: str) -> None:
        """Say what is wrong with the library, once."""
        if notice not in self._told:
            self._told.add(notice)
            self._notices.append(notice)

    def _inode(self) -> int | None:
        return self.path.stat().st_ino if self.path.exists() else None

    def _set_aside(self) -> bool:
        try:
            # Another running copy may have replaced the file already, and its new one is sound.
            if self._inode() == self._identity:
                kept = set_aside(self.path)
                for suffix in ("-wal", "-shm", "-journal"):
                    with suppress(FileNotFoundError):
                        Path(f"{self.path}{suffix}").rename(f"{kept}{suffix}")
                self._notices.append(f"The library of games was damaged. It has been kept as {kept}.")
        except OSError:
            return False
        return True

    def _connect(self) -> sqlite3.Connection:
        if self._connection is not None and self._inode() == self._identity:
            return self._connection
        self.close()
        self.path.parent.mkdir(parents=True, exist_ok=True)
        _leave_write_ahead_mode(self.path)
        try:
            return self._open(self.path)
        except sqlite3.OperationalError as error:
            if error.sqlite_errorcode & 0xFF not in (sqlite3.SQLITE_READONLY, sqlite3.SQLITE_CANTOPEN):
                raise
        # In a read-only folder, the games that are there can still be read.
        self.close()
        return self._open(f"{uri_of(self.path.absolute())}?immutable=1")

    def _open(self, place: Path | str) -> sqlite3.Connection:
        """`place` is a URI if it is text."""
        connection = sqlite3.connect(
            place, timeout=LOCK_PATIENCE_SECONDS, isolation_level=None, uri=isinstance(place, str)
        )
        self._connection, self._identity = connection, self._inode()
        if _version(connection) > len(MIGRATIONS):
            self.close()
            raise _NewerVersionError
        if _version(connection) < len(MIGRATIONS) and isinstance(place, str):
            connection = self._connection = _migrated_copy(connection)
        elif _version(connection) < len(MIGRATIONS):
            _migrate(connection)
        connection.text_factory = lambda data: data.decode(errors="replace")
        connection.execute("PRAGMA synchronous = NORMAL")
        return connection


def uri_of(path: PurePath) -> str:
    """SQLite refuses a host name, so a Windows share goes into the path: file:////host/share."""
    return "file://" + quote(os.fsencode("/" + path.as_posix().removeprefix("/")))


def _leave_write_ahead_mode(path: Path) -> None:
    """Libraries of version 0.1 have a write-ahead log, which needs shared memory and so a local disk.

    A lone connection can do without. If another copy has the file open, this waits for a later launch.
    """
    with suppress(sqlite3.Error), closing(sqlite3.connect(path, timeout=0)) as connection:
        connection.execute("PRAGMA locking_mode = EXCLUSIVE")
        if _version(connection) <= len(MIGRATIONS):
            connection.execute("PRAGMA journal_mode = DELETE")


def _version(connection: sqlite3.Connection) -> int:
    version: int = connection.execute("PRAGMA user_version").fetchone()[0]
    return version


def _migrate(connection: sqlite3.Connection) -> None:
    with connection:
        connection.execute("BEGIN IMMEDIATE")
        for statements in MIGRATIONS[_version(connection) :]:
            for statement in statements:
                connection.execute(statement)
        connection.execute(f"PRAGMA user_version = {len(MIGRATIONS)}")


def _migrated_copy(source: sqlite3.Connection) -> sqlite3.Connection:
    """An older library that cannot be written to is read through a copy in memory."""
    copy = sqlite3.connect(":memory:", isolation_level=None)
    with closing(source):
        source.backup(copy)
    _migrate(copy)
    copy.execute("PRAGMA query_only = ON")
    return copy
