"""Everything that a player sees of a table at one moment, as immutable data."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from ai.analysis import Analysis
from ai.reasons import Reason
from games.game import Move, Pick, Picks, Step
from games.timeline import Timeline
from tui.table.actions import Act
from tui.table.ending import Ending
from tui.table.help import Help
from tui.table.hint import Hint, Offer
from tui.table.report import Report
from tui.table.state import TableState

ALL_MOVES = 10_000
"""A number of moves to mark that stands for all of them."""


class Remark(NamedTuple):
    """Words for the player. The tone is the name of a colour in the palette."""

    text: str = ""
    tone: Literal["text", "muted", "accent", "good", "bad"] = "text"
    bold: bool = False
    reasons: tuple[Reason, ...] = ()
    """Sentences that follow the text, in the usual colour."""
    spans: tuple[tuple[int, int, str], ...] = ()
    """Where the text is `bold` or `italic`: a start, an end and the style."""


class Turn(NamedTuple):
    """The position on the board."""

    timeline: Timeline
    open: bool
    """Whether a person at this screen may move."""


@dataclass(frozen=True)
class Entry:
    """How far the player has come in entering a move."""

    picks: Picks = ()
    step: Step | None = None
    """What may be picked next."""
    previewed: Move | None = None
    """The move that a click would complete."""
    refusal: str = ""
    """Why the last pick was refused."""
    pointed: Pick | None = None
    is_tapped: bool = False
    """Whether a finger has previewed the move, so that a second tap makes it."""


@dataclass(frozen=True)
class BoardView:
    """A position, and what is to be marked on it."""

    turn: Turn
    analysis: Analysis | None = None
    """None if no hints are drawn."""
    moves_shown: int = 0
    """How many of the best moves to mark."""
    help: Help = field(default_factory=Help)
    annotations: tuple[tuple[Pick, str], ...] = ()
    """A person's own marks and labels."""
    shows_working: bool = True
    """Whether the marks that go with the working are drawn, such as the letters of a proof."""
    reply: Move | None = None
    """A move that would punish the last one. It takes the place of all other marks."""
    is_still: bool = False
    """Whether moves are shown without motion, whatever the settings say."""


class QuestionView(NamedTuple):
    """A question that is answered by choosing."""

    prompt: Reason
    labels: tuple[str, ...]
    marked: frozenset[str]
    takes_many: bool
    feedback: Remark
    """What was said of the last answer."""


class Title(NamedTuple):
    heading: str
    status: str
    turn_of: Timeline | None = None
    """If it is given, the sign of its player to move stands before the status."""


class Button(NamedTuple):
    act: Act
    label: str


class Messages(NamedTuple):
    """The two lines under the board."""

    news: tuple[Remark, ...]
    prompt: Remark
    last_move: Timeline | None = None
    """If it is given, the news is of its last move, and begins with that move's mark."""
    buttons: tuple[Button, ...] = ()
    pick_button: str = ""
    """The label of a pick that is not on the board. It takes the place of the buttons."""


class PlayedMoves(NamedTuple):
    """The list of the game's moves."""

    timeline: Timeline
    """Its cursor is at the last move that was played."""
    in_view: int
    """The number of the move after which the board stands."""
    report: Report | None = None


@dataclass(frozen=True)
class TableView:
    state: TableState
    title: Title
    board: BoardView
    hint: Hint | None
    notes: tuple[Remark, ...]
    """The paragraphs above the hint."""
    messages: Messages
    ending: Ending | None
    moves: PlayedMoves
    actions: Mapping[Act, Offer]
    """Everything that may be done now."""
    question: QuestionView | None = None
