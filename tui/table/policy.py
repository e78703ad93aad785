"""What is allowed at a table. This policy is that of an ordinary game, and the others derive from it."""

from dataclasses import dataclass
from functools import partial
from typing import Literal

from ai.analysis import Outcome
from ai.outside.names import is_outside
from games.errors import IllegalMoveError
from games.game import Family, Move, Side
from games.timeline import Timeline
from tui.table.actions import Act, Action, Destination, Response
from tui.table.adviser import Adviser
from tui.table.context import TableContext
from tui.table.referee import Referee
from tui.table.services import HintMode
from tui.table.state import Seat, TableState
from tui.table.view import Turn

NEXT_LEVEL = {"easy": "medium", "medium": "hard", "hard": "best"}
Actions = dict[Act, Action]
Explanation = Literal["whole", "figures", "none"]
_SIDE_WAS_GIVEN = "You have been given the side that can win. The other loses to best play."


@dataclass(frozen=True)
class NextGame:
    """The game that takes a table's place."""

    state: TableState
    policy: "Policy"


def only(actions: Actions, *acts: Act) -> Actions:
    """Return those of the actions that are named."""
    return {act: action for act, action in actions.items() if act in acts}


class Policy:
    context: TableContext
    """Set by the table that takes this policy."""

    keeps_games = True
    """Whether the game is stored in the library."""
    keeps_clock = True
    """Whether this table runs the clock, and not a server."""
    resigning_is_final = False

    def __init__(self, *, favour_me: bool = False) -> None:
        """With `favour_me`, the person is given the winning side if that is proved before they move."""
        self._favour_me = favour_me
        self._winning_side: Side | None = None

    @property
    def referee(self) -> Referee:
        return self.context.referee

    @property
    def state(self) -> TableState:
        return self.context.referee.state

    @property
    def adviser(self) -> Adviser:
        return self.context.adviser

    # Actions

    def actions(self) -> Actions:
        """Return everything that may be done now, each with its label and its handler."""
        actions = {
            Act.AGAIN: Action("Rematch", self.play_again),
            Act.HISTORY: Action("Review", partial(self._study, Destination.HISTORY)),
            Act.EXPLAIN: Action("Explain", lambda: Destination.EXPLANATION),
        }
        if self.referee.can_undo:
            actions[Act.UNDO] = Action("Undo", self.referee.undo)
        if self.referee.can_redo:
            actions[Act.REDO] = Action("Redo", self.referee.redo)
        if self.state.timeline.game.family is Family.CONNECTION:
            actions[Act.PATHS] = Action("Paths", self._toggle_paths)
        if self.hints_allowed:
            actions[Act.HINTS] = Action("Hints", self._change_hints)
            actions[Act.TREE] = Action("Decision tree", partial(self._study, Destination.TREE))
            actions[Act.ANALYSE] = Action("Analysis board", partial(self._study, Destination.ANALYSIS_BOARD))
        if self.state.result is None:
            actions |= self._playing_actions() | self.pausing_actions() | self.help_actions()
        elif self.has_next_level:
            actions[Act.NEXT_LEVEL] = Action("Next level", lambda: Destination.NEXT_TABLE)
        return actions

    def _playing_actions(self) -> Actions:
        actions = {Act.SWITCH: Action("Switch sides", self.switch_sides)}
        if self.state.humans:
            actions[Act.TYPE] = Action("Type a move", lambda: Destination.TYPING)
            actions[Act.RESIGN] = Action("Resign", self.referee.resign)
        return actions

    def pausing_actions(self) -> Actions:
        """Return the actions that pause a game between computers, or get a paused game going."""
        mover = self.state.timeline.to_move
        resume = partial(self.referee.resume, self.context.services.outside)
        if self.context.trouble and is_outside(self.state.seats[mover].player):
            return {
                Act.PAUSE: Action("Start the engine", resume),
                Act.STAND_IN: Action("Let best play on", partial(self.referee.seat, mover, "best")),
            }
        if self.state.paused:
            return {Act.PAUSE: Action("Resume", resume)}
        if not self.state.humans:
            return {Act.PAUSE: Action("Pause", partial(self.referee.pause, True))}
        return {}

    def help_actions(self) -> Actions:
        """Return the actions that give help, if hints are allowed."""
        if not self.hints_allowed:
            return {}
        actions = {
            Act.REVEAL: Action("Help me", self._give_help),
            Act.LINE_ON: Action("On", self._follow_line),
        }
        if self.adviser.help.line is not None:
            actions[Act.LINE_BACK] = Action("Back", partial(self.adviser.step_along_line, -1))
        return actions

    def buttons(self) -> list[Act]:
        """Return the actions to offer as buttons, the likeliest first. Only allowed ones are shown."""
        result = self.state.result
        if result is not None and result.side is self.state.me:
            return [Act.NEXT_LEVEL, Act.AGAIN, Act.HISTORY]
        if result is not None:
            return [Act.AGAIN, Act.HISTORY, Act.NEXT_LEVEL]
        if self.starts_from_a_loss():
            return [Act.SWITCH]
        return [Act.PAUSE, Act.STAND_IN] if self.state.paused else []

    def play_again(self) -> None:
        self.referee.play_again()

    def switch_sides(self) -> None:
        self._favour_me = False
        self.referee.switch_sides()

    def _study(self, destination: Destination) -> Destination:
        """Leave for a screen that shows good moves. A game between computers waits meanwhile."""
        if not self.state.humans and destination is not Destination.TREE:
            self.referee.pause(True)
        self.on_move_shown()
        return destination

    @property
    def has_next_level(self) -> bool:
        me = self.state.me
        return me is not None and self.state.seats[me.other].player in NEXT_LEVEL

    def next_game(self, act: Act) -> NextGame | None:
        """Return the game that this action leads to, or None to go back to the screen before."""
        first, second = (Seat(NEXT_LEVEL.get(seat.player, seat.player)) for seat in self.state.seats)
        clock = self.state.clock.wound() if self.state.clock else None
        return NextGame(TableState(self.referee.first_position, (first, second), clock=clock), Policy())

    # Moves

    def turn(self) -> Turn:
        """Return the position in play, and whether the player may move in it."""
        return Turn(self.state.timeline, self.state.human_to_move)

    def take_text(self, text: str) -> None:
        """Take what the player has typed or picked. Raise `GameError` if it is no legal move."""
        timeline, is_open = self.turn()
        if not is_open:
            raise IllegalMoveError("It is not your turn.")
        self.take_move(timeline.game.read_move(timeline.position, text))

    def take_move(self, move: Move) -> None:
        """Take a legal move that the player has entered."""
        self.referee.play(self.state.timeline.to_move, move)

    def play_on_from(self, timeline: Timeline) -> bool:
        """Go on from another position. Return False if that needs a table of its own."""
        self.referee.play_on_from(timeline)
        return True

    # Hints

    @property
    def hints_allowed(self) -> bool:
        return self.context.services.hints_allowed

    @property
    def hint_mode(self) -> HintMode:
        return self.context.services.hints if self.hints_allowed else HintMode.OFF

    @property
    def explanation(self) -> Explanation:
        """How much of the hint the panel may show."""
        return "whole"

    @property
    def shows_refutations(self) -> bool:
        """Whether pointing at a losing move shows what beats it."""
        return self.hint_mode is not HintMode.OFF

    def request_help(self) -> Response | None:
        """Note that the player asks for help. Return the refusal, if there is one."""
        if self.hint_mode is HintMode.OFF:
            return Response.NO_HINTS
        return None if self.turn().open else Response.NOT_YOUR_TURN

    def _give_help(self) -> Response | None:
        refusal = self.request_help()
        if refusal is None:
            self.adviser.go_further(move_is_shown=self.hint_mode is HintMode.FULL)
        return refusal

    def _follow_line(self) -> Response | None:
        if self.adviser.help.line is not None:
            self.adviser.step_along_line(1)
            return None
        if refusal := self.request_help():
            return refusal
        return None if self.adviser.begin_line() else Response.NO_LINE

    def _toggle_paths(self) -> Response | None:
        if self.hint_mode is HintMode.OFF:
            return Response.NO_PATHS
        self.adviser.toggle_paths()
        return None

    def _change_hints(self) -> Response:
        services = self.context.services
        modes = list(HintMode)
        services.hints = modes[(modes.index(services.hints) + 1) % len(modes)]
        services.store_hints(services.hints)
        return Response.HINTS_CHANGED

    def starts_from_a_loss(self) -> bool:
        """Whether the player has yet to move, on the side that is proved to lose."""
        state, analysis = self.state, self.adviser.analysis
        if self._winning_side is None or state.me is not self._winning_side.other:
            return False
        # The computer may have thrown the win away with its opening move.
        if state.human_to_move and analysis is not None and analysis.outcome is Outcome.WIN:
            return False
        return self.referee.untouched and state.result is None and not self.context.entry.picks

    # Events

    def on_opening_proved(self, winning_side: Side) -> None:
        """Called when it has been proved who wins from the opening position."""
        self._winning_side = winning_side
        if self._favour_me and self.starts_from_a_loss():
            self.referee.switch_sides()
            self.context.notices.append(_SIDE_WAS_GIVEN)

    def on_state_changed(self) -> None:
        """Called after every move, and every other change of the table's state."""

    def on_move_shown(self) -> None:
        """Called when the player is about to see a good move."""

    def on_close(self) -> None:
        """Called when the table is closed."""
