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
BRIEF_PATIENCE_SECONDS = 0.03
"""For work that is tried again later, and so need not hold the screen up."""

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
    """The SQLite file, opened when it is first needed. With `read_only`, it is never changed or upgraded."""

    def __init__(self, path: Path, notices: list[str], *, read_only: bool = False) -> None:
        self.path = path
        self.is_locked = False
        """Whether the last read or write failed only because another program was using the file."""
        self._notices = notices
        self._read_only = read_only
        self._connection: sqlite3.Connection | None = None
        self._can_write = False
        self._identity: int | None = None
        self._told: set[str] = set()
        self._is_from_newer_version = False

    def read(self, query: Callable[[sqlite3.Connection], T]) -> T | None:
        """Return the answer to a query, or None if there is no database or it cannot be read."""
        with suppress(OSError):
            if not self.path.exists():
                return None
        patience = BRIEF_PATIENCE_SECONDS if self.is_locked else LOCK_PATIENCE_SECONDS
        return self._run(query, patience, writing=False)

    def write(
        self, change: Callable[[sqlite3.Connection], T], patience: float = LOCK_PATIENCE_SECONDS
    ) -> T | None:
        """Make a change in one transaction, waiting `patience` seconds for a lock. None if it failed."""

        def transaction(connection: sqlite3.Connection) -> T:
            with connection:
                connection.execute("BEGIN IMMEDIATE")
                return change(connection)

        return None if self._read_only else self._run(transaction, patience, writing=True)

    def close(self) -> None:
        if self._connection is not None:
            with suppress(sqlite3.Error):
                self._connection.close()
            self._connection = None

    def _run(
        self, work: Callable[[sqlite3.Connection], T], patience: float, *, writing: bool, retry: bool = True
    ) -> T | None:
        """Return what `work` returns, or None after a failure. A damaged file is replaced, once."""
        if self._is_from_newer_version:
            return None
        self.is_locked = False
        try:
            connection = self._connect(patience, writing=writing)
            connection.execute(f"PRAGMA busy_timeout = {round(1000 * patience)}")
            return work(connection)
        except _NewerVersionError:
            self.close()
            self._is_from_newer_version = True
            self.tell(
                f"{self.path} comes from a newer combi-tui. It is left as it is, and games will not be saved."
            )
        except (sqlite3.Error, OSError) as error:
            self.close()
            if retry and _code(error) in _DAMAGE and not self._read_only and self._set_aside():
                return self._run(work, patience, writing=writing, retry=False)
            self._report(error, writing=writing)
        return None

    def _report(self, error: sqlite3.Error | OSError, *, writing: bool) -> None:
        self.is_locked = _code(error) == sqlite3.SQLITE_BUSY
        cause = error.strerror if isinstance(error, OSError) else error
        if not writing:
            self.tell(f"The games in {self.path.parent} cannot be read just now: {cause}.")
        elif not self.is_locked:
            self.tell(f"Games cannot be saved in {self.path.parent}: {cause}. You can play on.")

    def tell(self, notice: str) -> None:
        """Say what is wrong with the library, once."""
        if notice not in self._told:
            self._told.add(notice)
            self._notices.append(notice)

    def _inode(self) -> int | None:
        return self.path.stat().st_ino if self.path.exists() else None

    def _set_aside(self) -> bool:
        """Move a damaged file out of the way, and return whether that worked."""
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

    def _connect(self, patience: float, *, writing: bool) -> sqlite3.Connection:
        """Return a connection, which is a new one if the file has been replaced since the last."""
        is_open = self._connection is not None and self._inode() == self._identity
        if self._connection is not None and is_open and (self._can_write or not writing):
            return self._connection
        self.close()
        if not self._read_only:
            try:
                return self._open_for_writing(patience)
            except sqlite3.OperationalError:
                if writing:
                    raise
        return self._open_for_reading(patience)

    def _open_for_writing(self, patience: float) -> sqlite3.Connection:
        self.path.parent.mkdir(parents=True, exist_ok=True)
        _leave_write_ahead_mode(self.path)
        connection = self._open(self.path, patience)
        if _version(connection) < len(MIGRATIONS):
            _migrate(connection)
        connection.execute("PRAGMA synchronous = NORMAL")
        self._can_write = True
        return connection

    def _open_for_reading(self, patience: float) -> sqlite3.Connection:
        """Open the file without changing it. An older version is read through an upgraded copy in memory."""
        try:
            connection = self._open(self.path, patience)
        except sqlite3.OperationalError as error:
            if _code(error) == sqlite3.SQLITE_BUSY:
                raise
            # A read-only or full folder has no room for the helper files of version 0.1.
            connection = self._open(f"{uri_of(self.path.absolute())}?immutable=1", patience)
        if _version(connection) < len(MIGRATIONS):
            connection = self._connection = _migrated_copy(connection)
        return connection

    def _open(self, place: Path | str, patience: float) -> sqlite3.Connection:
        """Connect to a path, or to a URI if `place` is text, and check the version."""
        self.close()
        connection = sqlite3.connect(
            place, timeout=patience, isolation_level=None, uri=isinstance(place, str)
        )
        connection.text_factory = _lenient_text
        self._connection = connection
        self._identity = self._inode()
        self._can_write = False
        if _version(connection) > len(MIGRATIONS):
            raise _NewerVersionError
        return connection


def _code(error: Exception) -> int:
    """Return SQLite's primary result code for an error, or 0 if it has none."""
    return getattr(error, "sqlite_errorcode", 0) & 0xFF


def _lenient_text(data: bytes) -> str:
    return data.decode(errors="replace")


def uri_of(path: PurePath) -> str:
    """Return a path's URI. SQLite refuses a host name, so a Windows share goes in as file:////host/share."""
    return "file://" + quote(os.fsencode("/" + path.as_posix().removeprefix("/")))


def _leave_write_ahead_mode(path: Path) -> None:
    """Turn off the write-ahead log of a version 0.1 library, which needs a local disk.

    That log needs shared memory, though a lone connection can do without. If another copy has the file
    open, this waits for a later launch.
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
    """Return an upgraded copy in memory, and close the source."""
    copy = sqlite3.connect(":memory:", isolation_level=None)
    copy.text_factory = _lenient_text
    with closing(source):
        # Take the read lock first, with its time limit: `backup` would wait for it for ever.
        source.execute("BEGIN")
        _version(source)
        source.backup(copy)
    _migrate(copy)
    return copy
