"""Saved games. Each row holds a whole record, and beside it what the list of games shows."""

import sqlite3
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from hashlib import sha256
from typing import Any, NamedTuple
from uuid import uuid4

from games.catalog import GAMES
from games.game import Result, Side
from games.records import Record, RecordError, read_record, write_record
from tui.storage.database import BRIEF_PATIENCE_SECONDS, Database
from tui.table.records import state_of


class MissingGameError(RecordError):
    """The library has no game with that id."""


class Status(StrEnum):
    """How a saved game stands. `WON` and `LOST` are from the side of the library's owner."""

    UNFINISHED = "unfinished"
    WON = "won"
    LOST = "lost"
    DRAWN = "drawn"
    FIRST_WON = "first won"
    SECOND_WON = "second won"
    ANALYSIS = "analysis"


@dataclass(eq=False)
class Slot:
    """Where a game is stored. The library updates it each time that the game is written there."""

    id: str = field(default_factory=lambda: uuid4().hex)
    revision: int = 0
    """How often the game has been written. Another running copy's change shows as another revision."""


class Entry(NamedTuple):
    """One line in the list of games."""

    id: str
    updated: float
    title: str
    players: str
    status: str
    plies: int
    game: str = ""


class Tally(NamedTuple):
    """The owner's results at one game against one opponent."""

    game: str
    opponent: str
    won: int
    lost: int
    drawn: int


class GameRow(NamedTuple):
    """The columns of the table `games`, after `id` and `revision`."""

    updated: float
    game: str
    title: str
    players: str
    opponent: str | None
    status: str
    plies: int
    record: str


Row = tuple[Any, ...]
"""All the columns of the table `games`."""
ORDERS: dict[str, Callable[[Entry], Any]] = {
    "newest": lambda entry: -entry.updated,
    "oldest": lambda entry: entry.updated,
    "players": lambda entry: entry.players.casefold(),
    "game": lambda entry: (entry.game, len(entry.title), entry.title),
    "longest": lambda entry: -entry.plies,
}
_FULL = "Sorry, your library is full. Delete some games, and new ones are saved again."
_IMPORTED = "import-"
_ANALYSIS_OF = "analysis-of-"
"""What comes before an imported game's id in the id of its analysis."""
_INSERT = "INSERT OR IGNORE INTO games VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)"
# SQLite lets any column hold any value, so one that another program has edited may hold anything.
_DATED = "updated BETWEEN 0 AND 3e10"
_SOUND = f"""{_DATED} AND typeof(plies) = 'integer'
    AND typeof(id) || typeof(title) || typeof(players) || typeof(status) = 'texttexttexttext'"""


class Library:
    """The saved games. A change that cannot be written waits for a `flush`, and is read back meanwhile."""

    def __init__(self, database: Database, most_games: int | None = None) -> None:
        self._database = database
        self._most_games = most_games
        self._to_save: dict[Slot, GameRow] = {}
        self._to_discard: set[Slot] = set()
        self._to_delete: set[str] = set()
        self.lacks_room = False
        """Whether the games that still wait do so only because the library is at its limit."""

    # Writing

    def save(self, record: Record, slot: Slot | None = None, *, analysis: bool = False) -> Slot:
        """Store a game in its slot, or in a new one, and return the slot.

        If another running copy has changed the slot since, the slot moves and both games are kept.
        """
        slot = slot or Slot()
        me = None if analysis else state_of(record).me
        self._to_save[slot] = _row(record, me, analysis=analysis)
        self.flush()
        return slot

    def discard(self, slot: Slot) -> None:
        """Remove a game, unless another running copy has changed it."""
        self._to_save.pop(slot, None)
        if slot.revision > 0:
            self._to_discard.add(slot)
            self.flush()

    def delete(self, id: str) -> None:
        """Remove a game, whatever another running copy has done to it."""
        self._to_save = {slot: row for slot, row in self._to_save.items() if slot.id != id}
        self._to_delete.add(id)
        self.flush()

    def keep_imported(self, rows: Sequence[Row]) -> int | None:
        """Store rows from `imported_row`, and return how many were new, or None if not all could be."""

        def store(connection: sqlite3.Connection) -> int | None:
            added = 0
            for row in rows:
                if self._is_full(connection):
                    self._database.tell(_FULL)
                    return None
                added += connection.execute(_INSERT, row).rowcount
            return added

        self.flush()
        added = self._database.write(store, BRIEF_PATIENCE_SECONDS)
        if added is None and self._database.is_locked:
            return self.take_over(rows)
        return added

    def take_over(self, rows: Sequence[Row]) -> int:
        """Have whole rows written at the next `flush`, and return how many of them are new."""
        known = {entry.id for entry in self.entries()}
        new = {id: GameRow(*columns) for id, _, *columns in rows if id not in known}
        for id, row in new.items():
            self._to_save[Slot(id)] = row
        return len(new)

    def keep_shared(self, id: str, record: Record, me: Side) -> bool:
        """Store a game that was played against another guest. Storing it again changes nothing."""
        return bool(self._database.write(lambda db: db.execute(_INSERT, (id, 1, *_row(record, me)))))

    @property
    def has_unsaved(self) -> bool:
        return bool(self._to_save or self._to_discard or self._to_delete)

    def is_waiting(self, slot: Slot) -> bool:
        return slot in self._to_save

    def unsaved_rows(self) -> list[Row]:
        """Return the games that wait to be written, each under an id that no stored game has."""
        return [
            (slot.id if _has_own_id(slot) else uuid4().hex, 1, *row) for slot, row in self._to_save.items()
        ]

    def flush(self, patience: float = BRIEF_PATIENCE_SECONDS) -> None:
        """Try to write every change that waits."""
        if not self.has_unsaved:
            self.lacks_room = False
            return
        written = self._database.write(self._write_changes, patience)
        self.lacks_room = written is not None and len(written) < len(self._to_save)
        if written is None:
            return
        self._to_discard.clear()
        self._to_delete.clear()
        for slot, place in written.items():
            slot.id = place.id
            slot.revision = place.revision
            del self._to_save[slot]

    def _write_changes(self, connection: sqlite3.Connection) -> dict[Slot, Slot]:
        """Return where each game went. One for which the library has no room goes on waiting."""
        connection.executemany("DELETE FROM games WHERE id = ?", [(id,) for id in self._to_delete])
        for slot in self._to_discard:
            _remove(connection, slot)
        written = {}
        for slot, row in self._to_save.items():
            if slot.revision > 0 and _remove(connection, slot):
                place = Slot(slot.id, slot.revision + 1)
            elif self._is_full(connection):
                self._database.tell(_FULL)
                continue
            elif _has_own_id(slot) or not (slot.revision or _holds(connection, slot.id)):
                place = Slot(slot.id, 1)
            else:
                place = Slot(revision=1)
            connection.execute(_INSERT, (place.id, place.revision, *row))
            written[slot] = place
        return written

    def _is_full(self, connection: sqlite3.Connection) -> bool:
        most = self._most_games
        return most is not None and connection.execute("SELECT COUNT(*) FROM games").fetchone()[0] >= most

    # Reading

    def stored_text(self, id: str) -> tuple[str, Slot]:
        """Return a game's JSON, and the slot for changes to it. An imported game's changes go to a copy."""
        for slot, waiting in self._to_save.items():
            if slot.id == id:
                return waiting.record, Slot() if id.startswith(_IMPORTED) else slot
        query = "SELECT CAST(record AS TEXT), CAST(revision AS INTEGER) FROM games WHERE id = ?"
        row = self._database.read(lambda db: db.execute(query, (id,)).fetchone())
        if row is None and self._database.is_locked:
            raise RecordError("Another program is using the library. Try again in a moment.")
        if row is None:
            raise MissingGameError("That game is no longer in the library.")
        text, revision = row
        if id.startswith(_IMPORTED) or revision < 1:
            return text, Slot()
        return text, Slot(id, revision)

    def load(self, id: str) -> tuple[Record, Slot]:
        """Return a game, and the slot for changes to it."""
        text, slot = self.stored_text(id)
        return read_record(text), slot

    def has_analysis(self, id: str) -> bool:
        return any(entry.id == _ANALYSIS_OF + id for entry in self.entries(status=Status.ANALYSIS))

    def analysis_of(self, id: str, record: Record) -> tuple[Record, Slot]:
        """Return what to analyse a stored game in. An imported game has one analysis, which grows."""
        if not id.startswith(_IMPORTED):
            return record, Slot()
        try:
            return self.load(_ANALYSIS_OF + id)
        except MissingGameError:
            return record, Slot(_ANALYSIS_OF + id)

    def entries(
        self, game: str = "", status: str = "", limit: int = -1, *, imported: bool = True
    ) -> list[Entry]:
        """List the games, the latest first. An empty filter lets everything through."""
        outdated = self._to_delete | {slot.id for slot in (*self._to_discard, *self._to_save)}
        query = f"""
            SELECT CAST(id AS TEXT), CASE WHEN {_DATED} THEN updated ELSE 0 END AS date, CAST(title AS TEXT),
                CAST(players AS TEXT), CAST(status AS TEXT), CAST(plies AS INTEGER),
                CAST(game AS TEXT), {_SOUND}
            FROM games WHERE :game IN ('', game) AND :status IN ('', status)
                AND (:imported OR id NOT LIKE '{_IMPORTED}%')
            ORDER BY date DESC LIMIT :limit
        """
        enough = -1 if outdated else limit
        filters = {"game": game, "status": status, "limit": enough, "imported": imported}
        rows = self._database.read(lambda db: db.execute(query, filters).fetchall()) or []
        if not all(row[-1] for row in rows):
            self._database.tell("A game in the library has a damaged entry. The others are not affected.")
        entries = [Entry._make(row[:-1]) for row in rows if row[0] is not None and row[0] not in outdated]
        entries += [
            Entry(slot.id, row.updated, row.title, row.players, row.status, row.plies, row.game)
            for slot, row in self._to_save.items()
            if game in ("", row.game)
            and status in ("", row.status)
            and (imported or not slot.id.startswith(_IMPORTED))
        ]
        entries.sort(key=ORDERS["newest"])
        return entries if limit < 0 else entries[:limit]

    def to_continue(self, game: str = "") -> Entry | None:
        """Return the latest unfinished game, other than one that was only imported or lacks its plug-in."""
        unfinished = self.entries(game, status=Status.UNFINISHED, imported=False)
        return next((entry for entry in unfinished if entry.game in GAMES), None)

    def tallies(self) -> list[Tally]:
        """Return the counts of the owner's finished games, by game and opponent."""
        query = """
            SELECT CAST(game AS TEXT), CAST(opponent AS TEXT),
                SUM(status = 'won'), SUM(status = 'lost'), SUM(status = 'drawn') FROM games
            WHERE opponent IS NOT NULL AND status != 'unfinished' GROUP BY game, opponent
        """
        return self._database.read(lambda db: list(map(Tally._make, db.execute(query)))) or []


def _remove(connection: sqlite3.Connection, slot: Slot) -> bool:
    """Delete a slot's game if it is still at that revision, and return whether it was."""
    statement = "DELETE FROM games WHERE id = ? AND revision = ?"
    return connection.execute(statement, (slot.id, slot.revision)).rowcount == 1


def _has_own_id(slot: Slot) -> bool:
    """Whether a slot is new, with an id that no other game can have.

    That is not so for an imported game's analysis, which two running copies may both begin.
    """
    return slot.revision == 0 and not slot.id.startswith(_ANALYSIS_OF)


def _holds(connection: sqlite3.Connection, id: str) -> bool:
    return connection.execute("SELECT 1 FROM games WHERE id = ?", (id,)).fetchone() is not None


def imported_row(record: Record) -> Row:
    """Return the row for an imported game. Its id is a digest, so importing it again adds nothing."""
    row = _row(record, None)
    return (_IMPORTED + sha256(row.record.encode(errors="replace")).hexdigest()[:32], 1, *row)


def _status(result: Result | None, me: Side | None) -> Status:
    if result is None:
        return Status.UNFINISHED
    if result is Result.DRAW:
        return Status.DRAWN
    if me is None:
        return Status.FIRST_WON if result is Result.FIRST else Status.SECOND_WON
    return Status.WON if result.side is me else Status.LOST


def _row(record: Record, me: Side | None, *, analysis: bool = False) -> GameRow:
    """Return a game's columns. `me` is the owner's side, if the owner played just one."""
    state = state_of(record)
    game = record.timeline.game
    status = Status.ANALYSIS if analysis else _status(state.result, me)
    names = [seat.name if seat.human else str(seat.player) for seat in state.seats]
    players = " - ".join(names)
    opponent = None if me is None else names[me.other]
    return GameRow(
        time.time(),
        game.key,
        game.name,
        players,
        opponent,
        status,
        record.timeline.ply,
        write_record(record, "json"),
    )
