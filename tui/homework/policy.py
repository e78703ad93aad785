"""What is allowed at a table where one question is answered. Each try and request for help is marked."""

from collections.abc import Callable
from typing import Literal, NamedTuple

from ai.reasons import Wording
from ai.worker import Channel, EngineError
from games.errors import GameError
from games.game import Move, Side
from tui.homework.judging import JudgeValue, Verdict
from tui.homework.marks import Workbook
from tui.homework.questions import CHOICES, Exercise, Kind, Posed
from tui.table.actions import Act, Action, Cost, Destination
from tui.table.help import HelpLevel
from tui.table.policy import VIEWING_ACTS, Actions, Explanation, Policy, only
from tui.table.services import HintMode
from tui.table.state import TableState, me_against
from tui.table.view import QuestionView, Remark, Turn

_CHOOSE = Wording("choose", "Choose one:")


class Marking(NamedTuple):
    """What has been found of the student's last answer."""

    verdict: Verdict | Literal["checking", "unreadable"]
    detail: str = ""
    """The move that was tried, or why the answer could not be judged."""


class HomeworkPolicy(Policy):
    keeps_games = False
    may_be_coached = False
    may_browse = False

    def __init__(
        self, book: Workbook, exercise: Exercise, posed: Posed, set_unaided: Callable[[bool], None]
    ) -> None:
        """`set_unaided` is told when a question without help is begun, and when it is left or done."""
        super().__init__()
        self.book = book
        self.exercise = exercise
        self.posed = posed
        self.mark = book.mark(exercise)
        self.marking: Marking | None = None
        self.goes_on = False
        """Whether the student has asked for the next question."""
        self._set_unaided = set_unaided
        self._has_had_help = False
        self._has_lost = False

    def begin(self) -> TableState:
        """Return the state to start from. A game to win goes on from where it was left."""
        self._set_unaided(not (self.exercise.help or self.mark.closed))
        self.book.open(self.exercise)
        start = self.posed.timeline
        seats = me_against("best", start.to_move)
        if self.exercise.kind is Kind.WIN:
            return TableState(self.book.recalled("play", self.exercise) or start, seats)
        return TableState(start, seats, paused=True)

    @property
    def question(self) -> QuestionView | None:
        if self.exercise.kind not in CHOICES or self.mark.closed:
            return None
        return QuestionView(
            _CHOOSE(), tuple(CHOICES[self.exercise.kind].values()), frozenset(), False, Remark()
        )

    @property
    def tries_left(self) -> int | None:
        return max(self.exercise.tries - self.mark.wrong_tries, 1) if self.exercise.tries else None

    # Actions

    def actions(self) -> Actions:
        if self.mark.closed:
            return {Act.ONWARD: Action("Next", self._go_on)}
        actions = {}
        if not self.exercise.help:
            actions[Act.RESIGN] = Action("Give up", self._give_up, Cost.QUESTION)
        if self.state.timeline.ply > self.posed.timeline.ply:
            actions[Act.AGAIN] = Action("Try again", self.play_again)
        if self.state.result is not None:
            return actions
        if self.context.trouble:
            actions |= self.pausing_actions()
        return actions | self._answering_actions() | only(super().actions(), *VIEWING_ACTS)

    def _answering_actions(self) -> Actions:
        if self.exercise.kind is Kind.WHO_WINS:
            return {
                Act.SAY_MOVER: Action(
                    "The one to move", lambda: self._record("the one to move", right=self.posed.mover_wins)
                ),
                Act.SAY_OTHER: Action(
                    "The other", lambda: self._record("the other", right=not self.posed.mover_wins)
                ),
            }
        if self.exercise.kind in CHOICES:
            return {}
        label = "Give the value" if self.exercise.kind is Kind.VALUE else "Type a move"
        return {Act.TYPE: Action(label, lambda: Destination.TYPING)}

    def buttons(self) -> list[Act]:
        buttons = [Act.ONWARD, Act.SAY_MOVER, Act.SAY_OTHER]
        if self.exercise.kind is Kind.VALUE:
            buttons.append(Act.TYPE)
        return [*buttons, Act.AGAIN if self._has_lost else Act.PAUSE, Act.RESIGN]

    def _go_on(self) -> Destination:
        self.goes_on = True
        return Destination.BACK

    def _give_up(self) -> None:
        self.book.change(self.exercise, gave_up=True)
        self._follow_mark()
        self.context.changed()

    @property
    def _moves_made(self) -> str:
        return " ".join(self.state.timeline.played[self.posed.timeline.ply :])

    def play_again(self) -> None:
        """Start the game again. Giving it up counts as a try, as losing it has already."""
        if not self._has_lost:
            self._record(self._moves_made, right=False)
        if self.mark.closed:
            return
        self.marking = None
        self._has_lost = False
        self._has_had_help = False
        super().play_again()

    # Answers

    def turn(self) -> Turn:
        may_move = self.exercise.is_answered_by_moves and self.state.human_to_move and not self.mark.closed
        return Turn(self.state.timeline, may_move)

    def take_text(self, text: str) -> None:
        if self.exercise.kind is Kind.VALUE:
            self.context.tasks.start("judge", self._judge_value(text))
        elif choices := CHOICES.get(self.exercise.kind):
            self._record(text, right=text == choices[str(self.posed.analysis.outcome_class)])
        else:
            super().take_text(text)

    def take_move(self, move: Move) -> None:
        if self.exercise.kind is Kind.FIND_MOVE:
            wins = move in self.posed.winning_moves
            self._record(move, right=wins)
            if not self.mark.solved:
                return
        super().take_move(move)

    async def _judge_value(self, text: str) -> None:
        task = JudgeValue(self.posed.timeline.game, self.posed.value, text)
        self._show(Marking("checking"))
        try:
            async for verdict in self.context.services.engine.stream(Channel.MOVE, task):
                if isinstance(verdict, GameError):
                    raise verdict
                if verdict in (Verdict.RIGHT, Verdict.WRONG):
                    self._record("".join(text.split()), right=verdict is Verdict.RIGHT)
                else:
                    self._show(Marking(verdict))
        except (GameError, EngineError) as error:
            self._show(Marking("unreadable", str(error)))

    def _record(self, answer: str, *, right: bool) -> None:
        """Mark one try in the workbook, unless it comes too late."""
        if late := self.book.homework.lateness():
            self._show(Marking("unreadable", late))
            return
        wrong_tries = self.book.mark(self.exercise).wrong_tries + (0 if right else 1)
        failed = not right and 0 < self.exercise.tries <= wrong_tries
        self.book.note_answer(self.exercise, answer, right)
        self.book.change(self.exercise, solved=right, wrong_tries=wrong_tries, failed=failed)
        self._follow_mark()
        self._show(Marking(Verdict.RIGHT if right else Verdict.WRONG, answer))

    def _follow_mark(self) -> None:
        self.mark = self.book.mark(self.exercise)
        if self.mark.closed:
            self._set_unaided(False)
            self.adviser.withdraw_help()

    def _show(self, marking: Marking) -> None:
        self.marking = marking
        self.context.changed()

    # Hints

    @property
    def hints_allowed(self) -> bool:
        return self.exercise.help and super().hints_allowed

    @property
    def hint_mode(self) -> HintMode:
        is_shown = self._has_had_help and self.hints_allowed and not self.mark.closed
        return HintMode.ANALYSIS if is_shown else HintMode.OFF

    @property
    def explanation(self) -> Explanation:
        return "none" if self.hint_mode is HintMode.OFF or self._has_lost else "whole"

    @property
    def shows_refutations(self) -> bool:
        return False

    @property
    def is_players_turn(self) -> bool:
        """Help is also given for questions that are not answered by a move."""
        return self.state.human_to_move

    def cost_of(self, level: HelpLevel) -> Cost | None:
        if level is HelpLevel.NONE:
            return None
        gives_answer = level >= HelpLevel.MOVE or not self.exercise.is_answered_by_moves
        has_points_to_lose = self.exercise.points > 0 and not self.book.mark(self.exercise).was_told
        return Cost.POINTS if gives_answer and has_points_to_lose else Cost.RECORDED

    # Events

    def on_help_given(self) -> None:
        self._has_had_help = True
        self.book.change(self.exercise, helps=self.book.mark(self.exercise).helps + 1)
        if not self.exercise.is_answered_by_moves:
            self.on_move_shown()

    def on_move_shown(self) -> None:
        if not self.book.mark(self.exercise).was_told:
            self.book.change(self.exercise, was_told=True)

    def on_opening_proved(self, winning_side: Side) -> None:
        """Do nothing, since that is for the student to find out."""

    def on_state_changed(self) -> None:
        """Keep a game to win after every move, and mark it when it ends."""
        if self.exercise.kind is not Kind.WIN or self.mark.closed or self._has_lost:
            return
        result = self.state.result
        self._has_lost = result is not None and result.side is not self.state.me
        self.book.keep("play", self.exercise, self.posed.timeline if self._has_lost else self.state.timeline)
        if result is not None:
            self._record(self._moves_made, right=not self._has_lost)

    def on_close(self) -> None:
        self._set_unaided(False)
