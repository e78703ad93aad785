"""What is allowed at a table, and what is said there. This policy is that of an ordinary game."""

from enum import StrEnum, auto
from typing import TYPE_CHECKING, Literal, NamedTuple

from ai.outside.names import is_outside
from games.game import Move, Side
from games.timeline import Timeline
from tui.table import narration
from tui.table.ending import Ending, ending_of
from tui.table.house import HintMode
from tui.table.state import Seat, TableState

if TYPE_CHECKING:
    from tui.table.table import Table


NEXT_LEVEL = {"easy": "medium", "medium": "hard", "hard": "best"}


class Act(StrEnum):
    """What a person may do at a table, other than move."""

    UNDO = auto()
    REDO = auto()
    PAUSE = auto()
    RESIGN = auto()
    SWITCH = auto()
    AGAIN = auto()
    NEXT_LEVEL = auto()
    TYPE = auto()
    REVEAL = auto()
    EXPLAIN = auto()
    HINTS = auto()
    HISTORY = auto()
    TREE = auto()
    ANALYSE = auto()
    STAND_IN = auto()
    RESTART = auto()
    ONWARD = auto()
    TAKE_BACK = auto()
    REFUSE = auto()
    VOTE = auto()
    REMATCH = auto()
    SAY_MOVER = auto()
    SAY_OTHER = auto()


class Remark(NamedTuple):
    text: str = ""
    tone: Literal["text", "muted", "accent", "good", "bad"] = "text"
    bold: bool = False


class Turn(NamedTuple):
    timeline: Timeline
    open: bool
    """Whether a person at this screen may move."""


class Policy:
    table: "Table"
    keeps_games = keeps_clock = True
    resigning_is_final = False
    shows_play = True
    """Whether the players and the latest moves are listed beside the board."""
    introduces_game = True
    """Whether someone new to the game is told how to move and how to win."""

    def __init__(self, *, favour_me: bool = False) -> None:
        """With `favour_me`, the person is given the winning side if that is proved before they move."""
        self._favour_me = favour_me
        self._winning_side: Side | None = None

    # What is allowed

    def acts(self) -> set[Act]:
        table, state = self.table, self.table.state
        playing, hints = state.result is None, self.hints_allowed
        allowed = {
            Act.UNDO: table.can_undo,
            Act.REDO: table.can_redo,
            Act.PAUSE: playing and (state.paused or not state.humans),
            Act.STAND_IN: self._engine_has_failed,
            Act.TYPE: playing and state.humans,
            Act.RESIGN: playing and state.humans,
            Act.SWITCH: playing,
            Act.REVEAL: playing and hints,
            Act.TREE: hints,
            Act.ANALYSE: hints,
            Act.HINTS: hints,
            Act.NEXT_LEVEL: not playing and self.has_next_level,
        }
        return {Act.AGAIN, Act.HISTORY, Act.EXPLAIN, *filter(allowed.get, allowed)}

    @property
    def _engine_has_failed(self) -> bool:
        state = self.table.state
        return bool(self.table.trouble) and is_outside(state.seats[state.timeline.to_move].player)

    def perform(self, act: Act) -> None:
        table = self.table
        self._favour_me &= act is not Act.SWITCH
        deeds = {
            Act.UNDO: table.undo,
            Act.REDO: table.redo,
            Act.PAUSE: table.resume if table.state.paused else lambda: table.pause(True),
            Act.STAND_IN: lambda: table.seat(table.state.timeline.to_move, "best"),
            Act.RESIGN: table.resign,
            Act.SWITCH: table.switch_sides,
            Act.AGAIN: table.play_again,
        }
        deeds[act]()

    def turn(self) -> Turn:
        return Turn(self.table.state.timeline, self.table.state.human_to_move)

    def submit(self, move: Move) -> None:
        """A person has entered a legal move."""
        self.table.play(self.table.state.timeline.to_move, move)

    def typing_prompt(self) -> str:
        timeline = self.table.state.timeline
        return f"Type a move, like {next(timeline.game.moves(timeline.position))}, then Enter."

    def take_typed(self, text: str) -> None:
        self.table.submit(text)

    def play_on_from(self, timeline: Timeline) -> bool:
        """Go on from another position, unless that needs a table of its own."""
        self.table.play_on_from(timeline)
        return True

    def successor(self, act: Act) -> "Table | None":
        """The table that takes this one's place, on starting again or going onward."""
        first, second = (Seat(NEXT_LEVEL.get(seat.player, seat.player)) for seat in self.table.state.seats)
        clock = self.table.state.clock and self.table.state.clock.wound()
        state = TableState(self.table.first_position, (first, second), clock=clock)
        return type(self.table)(state, self.table.thinking)

    @property
    def has_next_level(self) -> bool:
        state = self.table.state
        return state.me is not None and state.seats[state.me.other].player in NEXT_LEVEL

    def follow(self) -> None:
        """The table's state has changed."""

    def watch(self) -> None:
        """Something new is about to be shown."""

    def note_help(self) -> None:
        """The player is leaving for a screen that shows good moves."""

    def leave(self) -> None:
        """The table is being closed."""

    # Hints

    @property
    def hints_allowed(self) -> bool:
        return self.table.house.hints_allowed

    @property
    def hint_mode(self) -> HintMode:
        return self.table.house.hints if self.hints_allowed else HintMode.OFF

    @property
    def explanation(self) -> Literal["whole", "figures", "none"]:
        return "whole"

    def no_hints_note(self) -> str:
        return (
            "Hints are off. Press h to turn them on." if self.hints_allowed else self.table.house.why_no_hints
        )

    @property
    def shows_refutations(self) -> bool:
        return self.hint_mode is not HintMode.OFF

    def grant_help(self) -> str:
        """Why there is no help now, if there is none."""
        if self.hint_mode is HintMode.OFF:
            return self.no_hints_note()
        return "" if self.turn().open else "Help is given only on your own turn."

    def learn_winning_side(self, side: Side) -> None:
        """It has been proved who wins from the opening position."""
        self._winning_side = side
        if self._favour_me and self._on_the_losing_side():
            self.table.switch_sides()
            self.table.notices.append(
                "You have been given the side that can win. The other loses to best play."
            )

    def _on_the_losing_side(self) -> bool:
        table, state = self.table, self.table.state
        if state.human_to_move and table.analysis is not None and table.analysis.outcome == "win":
            return False
        lost = self._winning_side is not None and state.me is self._winning_side.other
        return lost and table.untouched and state.result is None and not table.picks

    # What is said

    @property
    def heading(self) -> str:
        return self.table.state.timeline.game.name

    @property
    def activity(self) -> str:
        """What a lobby says that the player is doing."""
        return self.heading

    def status(self) -> str:
        return narration.status(self.table.state)

    def note(self) -> list[Remark]:
        """The paragraphs above the hint."""
        if self.table.trouble:
            return [
                Remark(self.table.trouble, "bad", bold=True),
                Remark("The game waits, and nothing is lost."),
            ]
        return []

    def ending(self) -> Ending | None:
        state = self.table.state
        return None if state.result is None else ending_of(state, self.table.turning_point)

    def news(self) -> list[Remark]:
        state = self.table.state
        if state.result is None:
            return [Remark(narration.last_move(state))]
        return [Remark(narration.status(state), "accent", bold=True), Remark(narration.score(state))]

    def prompt(self) -> Remark | None:
        """What to say in place of the game's own prompt."""
        state = self.table.state
        if state.result is not None:
            return Remark("" if state.resigned is not None else narration.last_move(state), "muted")
        return (
            Remark("Your side starts from a lost position.", "accent") if self._on_the_losing_side() else None
        )

    def offers(self) -> dict[Act, str]:
        """The buttons under the board."""
        if self.table.state.result is not None:
            onward = {Act.NEXT_LEVEL: "Next level"} if self.has_next_level else {}
            again = {Act.AGAIN: "Rematch", Act.HISTORY: "Review"}
            return onward | again if self.table.state.result.side is self.table.state.me else again | onward
        if self._on_the_losing_side():
            return {Act.SWITCH: "Switch sides"}
        if self._engine_has_failed:
            return {Act.PAUSE: "Start the engine", Act.STAND_IN: "Let best play on"}
        return {Act.PAUSE: "Resume"} if self.table.state.paused else {}
