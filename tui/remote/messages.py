"""The messages between the server and a guest's app. `link.py` carries them.

A "table" in a message is the id of an offer or of a game between guests.
"""

from enum import Enum, auto
from typing import TYPE_CHECKING, Any, NamedTuple

from ai.worker.protocol import Channel, Task
from games.game import AnyGame, Move, Side
from games.records.clock import Clock
from games.timeline import Timeline
from tui.homework.marks import Marks
from tui.homework.questions import Homework
from tui.remote.standings import Format
from tui.storage.library import GameRow
from tui.table.state import TableState

if TYPE_CHECKING:
    from tui.homework.gradebook import PupilWork, Student

LONGEST_NOTICE = 300


class Wish(Enum):
    """What a guest can ask of a table."""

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


# From a guest's app. The server checks each field against its annotation, which must not be in quotes.


class Offer(NamedTuple):
    """Offers a game in the lobby. With no `side`, the sides are drawn by lot."""

    game: AnyGame
    side: Side | None
    clock: Clock | None = None
    to: str = ""
    """The id of the guest who is challenged, or nothing for anyone."""


class Ask(NamedTuple):
    """Asks for something at a table, other than to move."""

    table: str
    wish: Wish


class Play(NamedTuple):
    """Makes a move in a game between guests."""

    table: str
    ply: int
    """How many moves the player had seen, so that a move cannot land in another position."""
    move: Move


class Resume(NamedTuple):
    """Asks to go on as the keyless guest who was given this resume code."""

    code: str


class RunTask(NamedTuple):
    """Asks the server's engines to run a task. They reply with each `Answer`, and then an `End`."""

    request: int
    channel: Channel
    task: Task[Any]


class Crashed(NamedTuple):
    """Gives the server a traceback for its log."""

    report: str


class Unsaved(NamedTuple):
    """Gives the server all that the app cannot write just now, in case the guest leaves before it can."""

    games: tuple[GameRow, ...] = ()
    progress: str = ""
    """As `unsaved_as_text` writes it."""
    library_is_full: bool = False

    @property
    def has_work(self) -> bool:
        return bool(self.games or self.progress)


class PageAct(Enum):
    """What a guest's app can ask of the browser in which it is shown."""

    COPY = "copy"
    DOWNLOAD = "download"
    TYPING = "typing"
    """A field has the focus, so a phone should offer its keyboard."""
    NOT_TYPING = "not-typing"


class ToPage(NamedTuple):
    """Asks the guest's own browser to do something. `name` is that of a file to download."""

    what: PageAct
    text: str = ""
    name: str = ""


class Doing(NamedTuple):
    """Says what the guest is playing, for the lobby and the teacher's desk."""

    text: str
    board: TableState | None = None
    """Sent only while a teacher is watching."""
    at_board: bool = False
    """Whether a board is on top, so that news of the lobby and the standings can wait."""


class Unaided(NamedTuple):
    """Says whether the guest has a homework question open that allows no help."""

    open: bool


class HandIn(NamedTuple):
    """Gives the teacher's desk this guest's marks for one homework."""

    homework: str
    marks: Marks


class SitOut(NamedTuple):
    """Stay out of the tournament's next rounds, or come back in."""


Request = Offer | Ask | Play | Doing | Unaided | HandIn | SitOut


# From a teacher's app


class Announce(NamedTuple):
    """Sets the teacher's notice, or with no text removes it."""

    text: str


class Show(NamedTuple):
    """Sends a position to everyone. The server passes this same message on to each guest."""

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
    """Asks to watch a student's board."""

    guest: str


class BeginTournament(NamedTuple):
    format: Format


class EndTournament(NamedTuple):
    pass


class HoldTournament(NamedTuple):
    """Keeps the next round from being paired, or lets it be."""

    held: bool


class CorrectResult(NamedTuple):
    """Gives a finished game of the tournament another score. The three numbers count from 0."""

    round: int
    board: int
    number: int
    score: float


class Inspect(NamedTuple):
    """Asks for the class's work on one homework."""

    homework: str


class Award(NamedTuple):
    """Gives points for a written answer."""

    guest: str
    homework: str
    question: str
    points: int


TournamentOrder = BeginTournament | EndTournament | HoldTournament | CorrectResult
Order = Announce | Show | AllowHints | Rename | Remove | Follow | Inspect | Award | TournamentOrder


# From the server


class Listing(NamedTuple):
    """One row in the lobby's list of offers and games."""

    table: str
    title: str
    names: tuple[str, ...]
    """One for an offer, and two for a game."""
    mine: bool
    challenged: str = ""
    """The name of the guest whom an offer is for."""


class Person(NamedTuple):
    """One guest in the lobby's list of who is here."""

    id: str
    name: str
    doing: str


class Lobby(NamedTuple):
    """All that the lobby shows to one guest."""

    people: tuple[Person, ...] = ()
    listings: tuple[Listing, ...] = ()
    notice: str = ""
    shown: Show | None = None


class Uncover(NamedTuple):
    """Tells the app to go back to this table, if it is open under other screens."""

    table: str


class SharedView(NamedTuple):
    """A game between guests, or a student's board, as one guest is to see it."""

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
    """A message to pop up. An urgent one stays longer and rings the bell."""

    text: str
    urgent: bool = False


class Access(Enum):
    """What a connection may ask of the engines."""

    ALL = auto()
    PLAY = auto()
    """The host has turned hints off. Opponents, lessons and puzzles remain."""
    HOMEWORK = auto()
    """A question without help is on the screen, and needs its opponent and its marking."""
    QUESTION = auto()
    """Such a question has been left unanswered. It can be opened again, and nothing else is allowed."""
    NOTHING = auto()


class Permit(NamedTuple):
    """What the server allows a connection just now, and the reason to give for a refusal."""

    access: Access = Access.ALL
    why: str = ""
    followed: bool = False
    """Whether a teacher is watching this guest's board."""
    crowded: bool = False
    """Whether the server is so full that motion and most updates of a hint should be left out."""
    questions: frozenset[str] = frozenset()
    """The ids of the questions that may be opened again."""


class Assigned(NamedTuple):
    """The homework that the host has set, if any. It is the first thing that an app is told."""

    homework: tuple[Homework, ...]


class Awards(NamedTuple):
    """The points that the teacher has given this guest, by homework and question."""

    points: dict[str, dict[str, int]]


class ClassWork(NamedTuple):
    """The answer to `Inspect`."""

    homework: str = ""
    pupils: "tuple[PupilWork, ...]" = ()


class DeskView(NamedTuple):
    """All that the teacher's desk shows."""

    students: "tuple[Student, ...]" = ()
    removed: frozenset[str] = frozenset()
    hints: bool = True
