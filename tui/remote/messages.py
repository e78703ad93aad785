"""What passes between the server and a guest's app. Both are our own, joined by a private socket."""

import asyncio
import pickle
from collections.abc import AsyncIterator
from contextlib import suppress
from enum import Enum, auto
from typing import TYPE_CHECKING, NamedTuple

from ai.worker.protocol import LENGTH, Start
from games.game import AnyGame, Move, Side
from games.records.clock import Clock
from games.timeline import Timeline
from tui.remote.standings import Format
from tui.table.state import TableState

LONGEST_NOTICE = 300

if TYPE_CHECKING:
    from tui.homework.gradebook import Student
    from tui.homework.marks import Marks
    from tui.homework.questions import Homework


class Wish(Enum):
    JOIN = auto()
    """Take up an offer, return to one's game, or watch another's."""
    LEAVE = auto()
    WITHDRAW = auto()
    """Take one's own offer back, or decline a challenge."""
    REMATCH = auto()
    RESIGN = auto()
    TAKE_BACK = auto()
    """Ask for a take-back, or grant the one that the opponent has asked for."""
    REFUSE = auto()
    HINTS = auto()
    """Vote for hints, or take the vote back."""


# From a guest's app


class Offer(NamedTuple):
    game: AnyGame
    side: Side | None
    clock: Clock | None = None
    to: str = ""
    """The id of the guest who is challenged, or nothing for anyone."""


class Ask(NamedTuple):
    table: str
    wish: Wish


class Play(NamedTuple):
    table: str
    ply: int
    """How many moves the player had seen, so that a move cannot land in another position."""
    move: Move


class Resume(NamedTuple):
    code: str


class Alone(NamedTuple):
    """A request that cannot pause, and so needs an engine to itself."""

    start: Start


class Crashed(NamedTuple):
    report: str


class Doing(NamedTuple):
    text: str
    board: TableState | None = None
    """Sent only while a teacher is watching."""
    at_board: bool = False
    """Whether a board is on top, so that news of the lobby and the standings can wait."""


class Unaided(NamedTuple):
    """Whether a question without help is open."""

    open: bool


class HandIn(NamedTuple):
    homework: str
    marks: "Marks"


class SitOut(NamedTuple):
    """Stay out of the tournament's next rounds, or come back in."""


Request = Offer | Ask | Play | Doing | Unaided | HandIn | SitOut


# From a teacher's app


class Announce(NamedTuple):
    text: str


class Show(NamedTuple):
    """It goes on to every guest."""

    timeline: Timeline


class AllowHints(NamedTuple):
    allowed: bool


class Rename(NamedTuple):
    guest: str
    name: str


class Remove(NamedTuple):
    """Send a guest away, or let one who was sent away come back."""

    guest: str


class Follow(NamedTuple):
    guest: str


class BeginTournament(NamedTuple):
    format: Format


class EndTournament(NamedTuple):
    pass


Order = Announce | Show | AllowHints | Rename | Remove | Follow | BeginTournament | EndTournament


# From the server


class Listing(NamedTuple):
    table: str
    title: str
    names: tuple[str, ...]
    """One for an offer, and two for a game."""
    mine: bool
    challenged: str = ""
    """The name of the guest whom an offer is for."""


class Person(NamedTuple):
    id: str
    name: str
    doing: str


class Lobby(NamedTuple):
    people: tuple[Person, ...] = ()
    listings: tuple[Listing, ...] = ()
    notice: str = ""
    shown: Show | None = None


class Uncover(NamedTuple):
    """If this table is open under other screens, go back to it."""

    table: str


class SharedView(NamedTuple):
    table: str
    state: TableState
    side: Side | None = None
    """None for a watcher."""
    absent: frozenset[Side] = frozenset()
    asking_back: Side | None = None
    want_hints: frozenset[Side] = frozenset()
    may_vote: bool = False
    event: str = ""
    """The round, if the game is of a tournament."""
    wants_rematch: Side | None = None
    relayed: bool = False
    """Whether it is a student's own board. A teacher follows one at a time."""


class Notice(NamedTuple):
    text: str
    urgent: bool = False


class Access(Enum):
    """What a connection may ask of the engines."""

    ALL = auto()
    PLAY = auto()
    """The host has turned hints off. Opponents, lessons and puzzles remain."""
    HOMEWORK = auto()
    NOTHING = auto()


class Permit(NamedTuple):
    access: Access = Access.ALL
    why: str = ""
    followed: bool = False
    """Whether a teacher is watching this guest's board."""


class Assigned(NamedTuple):
    homework: "tuple[Homework, ...]"


class DeskView(NamedTuple):
    students: "tuple[Student, ...]" = ()
    removed: frozenset[str] = frozenset()
    hints: bool = True


class Link:
    def __init__(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        self._reader, self._writer = reader, writer

    def send(self, message: object) -> None:
        if not self._writer.is_closing():
            body = pickle.dumps(message)
            self._writer.write(LENGTH.pack(len(body)) + body)

    async def messages(self) -> AsyncIterator[object]:
        with suppress(asyncio.IncompleteReadError, ConnectionError):
            while True:
                [length] = LENGTH.unpack(await self._reader.readexactly(LENGTH.size))
                yield pickle.loads(await self._reader.readexactly(length))

    def close(self) -> None:
        self._writer.close()
