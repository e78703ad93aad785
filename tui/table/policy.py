"""What is allowed at a table. This policy is that of an ordinary game, and the others derive from it."""

from dataclasses import dataclass
from functools import partial
from typing import Literal

from ai.analysis import Outcome
from ai.outside.names import is_outside
from games.errors import IllegalMoveError
from games.game import Family, Move, Side
from games.timeline import Timeline
from tui.table.actions import Act, Action, Cost, Destination, Response
from tui.table.adviser import Adviser
from tui.table.coaching import Objection
from tui.table.context import TableContext
from tui.table.help import HelpLevel
from tui.table.referee import Referee
from tui.table.services import CoachMode, HintMode
from tui.table.state import Seat, TableState
from tui.table.stepping import stepping_actions
from tui.table.view import QuestionView, Turn

NEXT_LEVEL = {"easy": "medium", "medium": "hard", "hard": "best"}
_HINT_LABELS = {
    HelpLevel.NUDGE: "Hint",
    HelpLevel.MOVE: "Show the move",
    HelpLevel.LINE: "Show best play",
    HelpLevel.NONE: "Put the hint away",
}
VIEWING_ACTS = (Act.HINT, Act.WORKING, Act.EXPLAIN, Act.EARLIER, Act.LATER, Act.RETURN)
"""The actions that change only what is shown."""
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
    may_browse = True
    """Whether the moves so far are listed, and can be stepped through."""
    may_be_coached = True
    """Whether the coach can speak up here at all."""
    is_a_first_level = False
    """Whether the coach speaks up here by default."""
    lesson = ""
    """The key of the lesson that is offered at the end. An empty one stands for the game's own."""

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
            Act.AGAIN: Action("New game" if self.state.result is None else "Rematch", self.play_again),
            Act.HISTORY: self._visit("Review", Destination.HISTORY),
        }
        if self.referee.can_undo:
            actions[Act.UNDO] = Action("Undo", self.referee.undo)
        if self.referee.can_redo:
            actions[Act.REDO] = Action("Redo", self.referee.redo)
        if self.hints_allowed:
            label = "Show hints" if self.context.services.hints is HintMode.OFF else "Hide hints"
            actions[Act.TOGGLE_HINTS] = Action(label, self._toggle_hints)
            actions[Act.TREE] = self._visit("Decision tree", Destination.TREE)
            actions[Act.ANALYSE] = self._visit("Analysis board", Destination.ANALYSIS_BOARD)
        if self.context.browsed is not None:
            actions[Act.PLAY_ON] = Action("Play from here", partial(self._go_back_to, self.context.browsed))
        if self.state.result is None:
            actions |= self._playing_actions() | self.pausing_actions()
        else:
            actions |= self._ending_actions()
        actions |= self.help_actions() | self._coaching_actions()
        return actions | stepping_actions(self.context, may_browse=self.may_browse)

    def _playing_actions(self) -> Actions:
        cost = None if self.referee.untouched else self.cost_of_a_shown_move
        actions = {Act.SWITCH: Action("Switch sides", self.switch_sides, cost)}
        if self.state.humans:
            actions[Act.TYPE] = Action("Type a move", lambda: Destination.TYPING)
            actions[Act.RESIGN] = Action("Resign", self.referee.resign, Cost.GAME)
        return actions

    def _coaching_actions(self) -> Actions:
        if not self._can_be_coached:
            return {}
        actions = {
            Act.TOGGLE_COACH: Action("Coach off" if self.is_coached else "Coach on", self._toggle_coach)
        }
        if self.objection:
            actions[Act.UNDO] = Action("Take it back", self.referee.undo)
            actions[Act.CARRY_ON] = Action("Play on", self.context.coaching.drop_objection)
        return actions

    def _ending_actions(self) -> Actions:
        actions = {Act.LESSON: Action("Lesson", lambda: Destination.LESSON)}
        if self.has_next_level:
            actions[Act.NEXT_LEVEL] = Action("Next level", lambda: Destination.NEXT_TABLE)
        if self.context.report is not None and self.context.report.mistakes:
            actions[Act.RETRY] = Action("Retry my mistakes", lambda: Destination.RETRY)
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
        """Return the one action that gives help in steps, and those that show the working."""
        actions = {}
        if self.may_ask_for_help:
            level = self.adviser.next_level(move_is_shown=self.hint_mode is HintMode.FULL)
            actions[Act.HINT] = Action(
                _HINT_LABELS[level], partial(self._give_help, level), self.cost_of(level)
            )
        if self.explanation == "whole" and self.hint_mode is not HintMode.OFF:
            actions[Act.EXPLAIN] = Action("Explain", lambda: Destination.EXPLANATION)
            actions[Act.WORKING] = Action("The working", self._toggle_working)
        return actions

    def buttons(self) -> list[Act]:
        """Return the actions to offer as buttons, the likeliest first. Only allowed ones are shown."""
        result = self.state.result
        if result is not None and result.side is self.state.me:
            return [Act.NEXT_LEVEL, Act.AGAIN, Act.RETRY, Act.HISTORY, Act.LESSON]
        if result is not None:
            return [Act.AGAIN, Act.RETRY, Act.HISTORY, Act.LESSON, Act.NEXT_LEVEL]
        if self.objection:
            return [Act.UNDO, Act.CARRY_ON, Act.TOGGLE_COACH]
        if self.starts_from_a_loss():
            return [Act.SWITCH]
        return [Act.PAUSE, Act.STAND_IN] if self.state.paused else []

    def play_again(self) -> None:
        self.referee.play_again()

    def switch_sides(self) -> None:
        self._favour_me = False
        self.referee.switch_sides()

    def _visit(self, label: str, destination: Destination) -> Action:
        """Return the action that leaves for a screen which shows good moves."""

        def leave() -> Destination:
            if not self.state.humans and self.state.result is None:
                self.referee.pause(True)
            self.on_move_shown()
            return destination

        return Action(label, leave, self.cost_of_a_shown_move)

    def _go_back_to(self, timeline: Timeline) -> None:
        self.play_on_from(timeline)

    @property
    def has_next_level(self) -> bool:
        me = self.state.me
        return me is not None and self.state.seats[me.other].player in NEXT_LEVEL

    @property
    def reported_sides(self) -> list[Side]:
        """The sides whose moves are judged when the game is over."""
        return self.state.humans or list(Side)

    def next_game(self, act: Act) -> NextGame | None:
        """Return the game that this action leads to, or None to go back to the screen before."""
        first, second = (Seat(NEXT_LEVEL.get(seat.player, seat.player)) for seat in self.state.seats)
        clock = self.state.clock.wound() if self.state.clock else None
        return NextGame(TableState(self.referee.first_position, (first, second), clock=clock), Policy())

    # Moves

    def turn(self) -> Turn:
        """Return the position in play, and whether the player may move in it."""
        return Turn(self.state.timeline, self.state.human_to_move)

    @property
    def question(self) -> QuestionView | None:
        """The question to answer in place of moving, if there is one. Its choices go to `take_text`."""
        return None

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
        """What is shown unasked. With hints hidden, asking for one shows the analysis of this position."""
        if not self.hints_allowed:
            return HintMode.OFF
        chosen = self.context.services.hints
        return HintMode.ANALYSIS if chosen is HintMode.OFF and self.has_asked else chosen

    @property
    def has_asked(self) -> bool:
        """Whether the player has asked for help in this position."""
        return self.adviser.help.level is not HelpLevel.NONE

    @property
    def shows_working(self) -> bool:
        """Whether the working is unfolded. It starts folded only where it would be the values of parts."""
        if (chosen := self.context.services.shows_working) is not None:
            return chosen
        game = self.state.timeline.game
        return game.impartial or game.family is Family.CONNECTION

    @property
    def explanation(self) -> Explanation:
        """How much of the hint the panel may show."""
        return "whole"

    @property
    def shows_refutations(self) -> bool:
        """Whether pointing at a losing move shows what beats it."""
        return self.hint_mode is not HintMode.OFF

    @property
    def may_ask_for_help(self) -> bool:
        return self.hints_allowed and self.state.result is None and bool(self.state.humans)

    @property
    def cost_of_a_shown_move(self) -> Cost | None:
        """What the player would give up by seeing a good move now."""
        return None

    def cost_of(self, level: HelpLevel) -> Cost | None:
        """Return what the player would give up for a level of help."""
        return self.cost_of_a_shown_move if level >= HelpLevel.MOVE else None

    def _give_help(self, level: HelpLevel) -> Response | None:
        if self.context.browsed is not None or not self.is_players_turn:
            return Response.NOT_YOUR_TURN
        if level is not HelpLevel.NONE:
            self.on_help_given()
        self.adviser.give(level)
        return None

    @property
    def is_players_turn(self) -> bool:
        return self.turn().open

    def _toggle_working(self) -> None:
        self.context.services.shows_working = not self.shows_working

    def _toggle_hints(self) -> Response:
        """Hide the hints, or show the analysis. Neither way shows a move."""
        services = self.context.services
        services.hints = HintMode.ANALYSIS if services.hints is HintMode.OFF else HintMode.OFF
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

    # The coach

    @property
    def _can_be_coached(self) -> bool:
        is_against_computer = self.state.me is not None and self.state.result is None
        shows_hints = self.hints_allowed and self.context.services.hints is not HintMode.OFF
        return self.may_be_coached and is_against_computer and shows_hints

    @property
    def is_coached(self) -> bool:
        mode = self.context.services.coach
        is_wanted = mode is CoachMode.ALWAYS or (mode is CoachMode.FIRST_LEVELS and self.is_a_first_level)
        return is_wanted and self._can_be_coached

    @property
    def objection(self) -> Objection | None:
        """The coach's objection to the last move, if the position after that move is in view."""
        return self.context.coaching.objection if self.context.browsed is None else None

    def _toggle_coach(self) -> Response:
        services = self.context.services
        on = CoachMode.FIRST_LEVELS if self.is_a_first_level else CoachMode.ALWAYS
        services.coach = CoachMode.OFF if self.is_coached else on
        services.store_coach(services.coach)
        return Response.COACH_CHANGED

    # Events

    def on_opening_proved(self, winning_side: Side) -> None:
        """Called when it has been proved who wins from the opening position."""
        self._winning_side = winning_side
        if self._favour_me and self.starts_from_a_loss():
            self.referee.switch_sides()
            self.context.notices.append(_SIDE_WAS_GIVEN)

    def on_state_changed(self) -> None:
        """Called after every move, and every other change of the table's state."""

    def on_help_given(self) -> None:
        """Called when the player asks for a level of help, and gets it."""

    def on_move_shown(self) -> None:
        """Called when the player is about to see a good move."""

    def on_close(self) -> None:
        """Called when the table is closed."""
