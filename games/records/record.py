"""One game as a file holds it."""

from dataclasses import dataclass, field, replace
from enum import StrEnum

from games.errors import GameError
from games.game import Result, Side
from games.records.clock import Clock
from games.text import paragraphs, plain
from games.timeline import Timeline
from games.variations import MAX_TEXT, Tree

HUMAN = "human"
MAX_NAME = 60
MAX_COMMENT = 2000
"""The most of a game's note that is shown as one line."""


class RecordError(GameError):
    """A record cannot be read or written."""


class NoGameNamedError(RecordError):
    """The text holds moves, and does not say of which game."""


class Defeat(StrEnum):
    """How a game was lost before the board decided it."""

    RESIGNATION = "resignation"
    TIME = "time"
    FORFEIT = "forfeit"
    UNSTATED = "unstated"


@dataclass(frozen=True)
class Participant:
    """Who played one side."""

    player: str = HUMAN
    """`human`, or the name of a computer player."""
    name: str = ""


TWO_PEOPLE = (Participant(), Participant())


@dataclass(frozen=True)
class Record:
    """A game as a file holds it."""

    timeline: Timeline
    players: tuple[Participant, Participant] = TWO_PEOPLE
    resigned: Side | None = None
    comment: str = ""
    omissions: tuple[str, ...] = field(default=(), compare=False)
    """A sentence on each thing in the file that was not read, or that had to be guessed."""
    notes: Tree | None = field(default=None, compare=False, repr=False)
    """The variations, comments and properties, if there are any."""
    defeat: Defeat = field(default=Defeat.RESIGNATION, compare=False)
    """How the side in `resigned` lost."""
    clock: Clock | None = None

    @property
    def tree(self) -> Tree:
        """The whole game, with the timeline as its main line."""
        return Tree.of(self.timeline) if self.notes is None else self.notes.along(self.timeline)

    @property
    def result(self) -> Result | None:
        """How the game ended, on the board or off it, or None if it has not."""
        return self.timeline.winner if self.resigned is None else Result.won_by(self.resigned.other)


def check_notes(characters: int) -> None:
    """Raise `RecordError` if a game has more notes than a tree can hold."""
    if characters > MAX_TEXT:
        raise RecordError(f"A game's note, comments and marks may have {MAX_TEXT:,} characters at most.")


def tidied(record: Record) -> Record:
    """Return an untrusted record with its text made safe to show. The board outranks a resignation."""
    first, second = (
        Participant(plain(who.player, MAX_NAME), plain(who.name, MAX_NAME)) for who in record.players
    )
    resigned = None if record.timeline.winner else record.resigned
    comment = paragraphs(record.comment)
    check_notes(len(comment))
    return replace(record, players=(first, second), resigned=resigned, comment=comment)
