"""Saved games. Each row holds a whole record, and beside it what the list of games shows."""

import sqlite3
import time
from enum import StrEnum
from typing import NamedTuple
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


_INSERT = "INSERT OR IGNORE INTO games VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)"
# SQLite lets any column hold any value, so one that another program has edited may hold anything.
_DATED = "updated BETWEEN 0 AND 3e10"
_SOUND = f"""{_DATED} AND typeof(plies) = 'integer'
    AND typeof(id) || typeof(title) || typeof(players) || typeof(status) = 'texttexttexttext'"""


class Library:
    def __init__(self, database: Database, most_games: int | None = None) -> None:
        self._database, self._most_games = database, most_games

    def save(self, record: Record, slot: Slot | None = None, *, mine: bool = True) -> Slot | None:
        """Store a game, and return where; None if it could not be stored.

        If another running copy has changed the slot since, this game gets a new one and both are kept.
        A game that is not `mine`, such as an imported one, does not count towards my record.
        """
        row = _row(record, state_of(record).me if mine else None)

        def store(connection: sqlite3.Connection) -> Slot | None:
            ours = slot is not None and _remove(connection, slot)
            if not ours and self._is_full(connection):
                self._database.tell(
                    "Sorry, your library is full. Delete some games, and new ones are saved again."
                )
                return None
            new = Slot(slot.id, slot.revision + 1) if slot and ours else Slot(uuid4().hex, 1)
            connection.execute(_INSERT, (*new, *row))
            return new

        return self._database.write(store)

    def _is_full(self, connection: sqlite3.Connection) -> bool:
        most = self._most_games
        return most is not None and connection.execute("SELECT COUNT(*) FROM games").fetchone()[0] >= most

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

    def entries(self, game: str = "", status: str = "", limit: int = -1) -> list[Entry]:
        """The latest first. An empty filter lets everything through."""
        query = f"""
            SELECT CAST(id AS TEXT), IIF({_DATED}, updated, 0) AS date, CAST(title AS TEXT),
                CAST(players AS TEXT), CAST(status AS TEXT), CAST(plies AS INTEGER),
                CAST(game AS TEXT), {_SOUND}
            FROM games WHERE :game IN ('', game) AND :status IN ('', status) ORDER BY date DESC LIMIT :limit
        """
        filters = {"game": game, "status": status, "limit": limit}
        rows = self._database.read(lambda db: db.execute(query, filters).fetchall()) or []
        if not all(row[-1] for row in rows):
            self._database.tell("A game in the library has a damaged entry. The others are not affected.")
        return [Entry._make(row[:-1]) for row in rows if row[0] is not None]

    def to_continue(self) -> Entry | None:
        return next(iter(self.entries(status=Status.UNFINISHED, limit=1)), None)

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


def _row(record: Record, me: Side | None) -> tuple[object, ...]:
    state, game = state_of(record), record.timeline.game
    result = state.result
    if result is None or result is Result.DRAW:
        status = Status.UNFINISHED if result is None else Status.DRAWN
    elif me is None:
        status = Status.FIRST_WON if result is Result.FIRST else Status.SECOND_WON
    else:
        status = Status.WON if result.side is me else Status.LOST
    names = [seat.name if seat.human else seat.player for seat in state.seats]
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
