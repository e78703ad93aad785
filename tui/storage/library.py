"""Saved games. Each row holds a whole record, and beside it what the list of games shows."""

import sqlite3
import time
from collections.abc import Callable, Sequence
from enum import StrEnum
from typing import Any, NamedTuple
from uuid import uuid4

from games import records
from games.game import Result, Side
from games.records import Record, RecordError
from tui.storage.database import Database
from tui.table.records import state_of


class Status(StrEnum):
    UNFINISHED = "unfinished"
    WON = "won"
    LOST = "lost"
    DRAWN = "drawn"
    FIRST_WON = "first won"
    SECOND_WON = "second won"
    ANALYSIS = "analysis"


class Slot(NamedTuple):
    """Where a game is stored, and how often it had been stored there."""

    id: str
    revision: int


class Entry(NamedTuple):
    id: str
    updated: float
    title: str
    players: str
    status: str
    plies: int
    game: str = ""


class Tally(NamedTuple):
    game: str
    opponent: str
    won: int
    lost: int
    drawn: int


Row = tuple[object, ...]
ORDERS: dict[str, Callable[[Entry], Any]] = {
    "newest": lambda entry: -entry.updated,
    "oldest": lambda entry: entry.updated,
    "players": lambda entry: entry.players.casefold(),
    "game": lambda entry: (entry.game, len(entry.title), entry.title),
    "longest": lambda entry: -entry.plies,
}
_FULL = "Sorry, your library is full. Delete some games, and new ones are saved again."
_IMPORTED = "import-"
_INSERT = "INSERT OR IGNORE INTO games VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)"
# SQLite lets any column hold any value, so one that another program has edited may hold anything.
_DATED = "updated BETWEEN 0 AND 3e10"
_SOUND = f"""{_DATED} AND typeof(plies) = 'integer'
    AND typeof(id) || typeof(title) || typeof(players) || typeof(status) = 'texttexttexttext'"""


class Library:
    def __init__(self, database: Database, most_games: int | None = None) -> None:
        self._database, self._most_games = database, most_games

    def save(
        self, record: Record, slot: Slot | None = None, *, mine: bool = True, analysis: bool = False
    ) -> Slot | None:
        """Store a game, and return where; None if it could not be stored.

        If another running copy has changed the slot since, this game gets a new one and both are kept.
        A game that is not `mine`, such as an imported one, does not count towards my record.
        """
        row = _row(record, state_of(record).me if mine and not analysis else None, analysis=analysis)

        def store(connection: sqlite3.Connection) -> Slot | None:
            ours = slot is not None and _remove(connection, slot)
            if not ours and self._is_full(connection):
                self._database.tell(_FULL)
                return None
            new = (
                Slot(slot.id, slot.revision + 1)
                if slot and ours and not slot.id.startswith(_IMPORTED)
                else Slot(uuid4().hex, 1)
            )
            connection.execute(_INSERT, (*new, *row))
            return new

        return self._database.write(store)

    def _is_full(self, connection: sqlite3.Connection) -> bool:
        most = self._most_games
        return most is not None and connection.execute("SELECT COUNT(*) FROM games").fetchone()[0] >= most

    def keep_imported(self, rows: Sequence[Row]) -> int | None:
        """Store rows from `imported_row`, and say how many were new; None if not all could be stored."""

        def store(connection: sqlite3.Connection) -> int | None:
            added = 0
            for row in rows:
                if self._is_full(connection):
                    self._database.tell(_FULL)
                    return None
                added += connection.execute(_INSERT, row).rowcount
            return added

        return self._database.write(store)

    def keep_shared(self, id: str, record: Record, me: Side) -> bool:
        """Store a game that was played against another guest. Storing it again changes nothing."""
        return bool(self._database.write(lambda db: db.execute(_INSERT, (id, 1, *_row(record, me)))))

    def discard(self, slot: Slot) -> None:
        """Remove a game, unless another running copy has changed it."""
        self._database.write(lambda connection: _remove(connection, slot))

    def delete(self, id: str) -> bool:
        return bool(self._database.write(lambda db: db.execute("DELETE FROM games WHERE id = ?", (id,))))

    def load(self, id: str) -> tuple[Record, Slot]:
        query = "SELECT record, CAST(revision AS INTEGER) FROM games WHERE id = ?"
        if (row := self._database.read(lambda db: db.execute(query, (id,)).fetchone())) is None:
            raise RecordError("That game is no longer in the library.")
        return records.read_record(row[0]), Slot(id, row[1])

    def entries(
        self, game: str = "", status: str = "", limit: int = -1, *, imported: bool = True
    ) -> list[Entry]:
        """The latest first. An empty filter lets everything through."""
        query = f"""
            SELECT CAST(id AS TEXT), IIF({_DATED}, updated, 0) AS date, CAST(title AS TEXT),
                CAST(players AS TEXT), CAST(status AS TEXT), CAST(plies AS INTEGER),
                CAST(game AS TEXT), {_SOUND}
            FROM games WHERE :game IN ('', game) AND :status IN ('', status)
                AND (:imported OR id NOT LIKE '{_IMPORTED}%')
            ORDER BY date DESC LIMIT :limit
        """
        filters = {"game": game, "status": status, "limit": limit, "imported": imported}
        rows = self._database.read(lambda db: db.execute(query, filters).fetchall()) or []
        if not all(row[-1] for row in rows):
            self._database.tell("A game in the library has a damaged entry. The others are not affected.")
        return [Entry._make(row[:-1]) for row in rows if row[0] is not None]

    def to_continue(self) -> Entry | None:
        """The latest unfinished game, other than one that was only imported."""
        return next(iter(self.entries(status=Status.UNFINISHED, limit=1, imported=False)), None)

    def tallies(self) -> list[Tally]:
        """My finished games, by game and opponent."""
        query = """
            SELECT CAST(game AS TEXT), CAST(opponent AS TEXT),
                SUM(status = 'won'), SUM(status = 'lost'), SUM(status = 'drawn') FROM games
            WHERE opponent IS NOT NULL AND status != 'unfinished' GROUP BY game, opponent
        """
        return self._database.read(lambda db: list(map(Tally._make, db.execute(query)))) or []


def _remove(connection: sqlite3.Connection, slot: Slot) -> bool:
    return connection.execute("DELETE FROM games WHERE id = ? AND revision = ?", slot).rowcount == 1


def imported_row(record: Record) -> Row:
    """It is named by what it holds, so that importing it again adds nothing."""
    from hashlib import sha256

    row = _row(record, None)
    return (_IMPORTED + sha256(str(row[-1]).encode(errors="replace")).hexdigest()[:32], 1, *row)


def _row(record: Record, me: Side | None, *, analysis: bool = False) -> Row:
    state, game = state_of(record), record.timeline.game
    result = state.result
    if analysis:
        status = Status.ANALYSIS
    elif result is None or result is Result.DRAW:
        status = Status.UNFINISHED if result is None else Status.DRAWN
    elif me is None:
        status = Status.FIRST_WON if result is Result.FIRST else Status.SECOND_WON
    else:
        status = Status.WON if result.side is me else Status.LOST
    names = [seat.name if seat.human else str(seat.player) for seat in state.seats]
    players, opponent = " - ".join(names), None if me is None else names[me.other]
    return (
        time.time(),
        game.key,
        game.name,
        players,
        opponent,
        status,
        record.timeline.ply,
        records.write_record(record, "json"),
    )
