"""A table at which one question is answered. Every try and every request for help is marked."""

from collections.abc import Callable
from typing import Literal

from ai.worker import Channel, EngineError
from games.errors import GameError
from games.game import Move, Side
from tui.drawing.look import Look
from tui.homework.judging import JudgeValue, Verdict
from tui.homework.marks import Workbook
from tui.homework.questions import Exercise, Kind, Posed
from tui.homework.wording import answered, asked
from tui.table.house import HintMode
from tui.table.policy import Act, Policy, Remark, Turn
from tui.table.state import TableState, me_against
from tui.table.table import Table

_VERDICTS = {
    Verdict.RIGHT: Remark("Yes, that is the value.", "good"),
    Verdict.WRONG: Remark("That is not the value. Try again.", "bad"),
    Verdict.UNSIMPLIFIED: Remark("That is equal to it. Now give it in its simplest form.", "accent"),
    Verdict.UNNAMED: Remark("That is equal to it. Now give its name, with no braces or switch.", "accent"),
}


class HomeworkPolicy(Policy):
    keeps_games = shows_play = introduces_game = False

    def __init__(
        self, book: Workbook, exercise: Exercise, posed: Posed, look: Look, unaided: Callable[[bool], None]
    ) -> None:
        """`unaided` hears when a question without help is begun, and when it is left or done."""
        super().__init__()
        self._book, self._exercise, self._posed, self._look = book, exercise, posed, look
        self._unaided, self._kind = unaided, exercise.kind
        self._verdict, self._mark = Remark(), book.mark(exercise)
        self._asked = self._lost = False
        self.goes_on = False
        """Whether the student has asked for the next question."""

    def lay_table(self) -> Table:
        start = self._posed.timeline
        played = self._book.recalled("play", self._exercise) if self._kind is Kind.WIN else None
        state = TableState(
            played or start, me_against("best", start.to_move), paused=self._kind is not Kind.WIN
        )
        self._unaided(not (self._exercise.help or self._mark.closed))
        return Table(state, policy=self, opening=start)

    def leave(self) -> None:
        self._unaided(False)

    def _record(self, verdict: Remark, *, right: bool) -> None:
        wrong_tries = self._book.mark(self._exercise).wrong_tries
        if not right:
            wrong_tries += 1
        failed = self._kind is Kind.WHO_WINS and not right
        self._book.change(self._exercise, solved=right, wrong_tries=wrong_tries, failed=failed)
        self._mark = self._book.mark(self._exercise)
        if self._mark.closed:
            self._unaided(False)
            self.table.helper.forget()
        self._say(verdict)

    def _say(self, verdict: Remark) -> None:
        self._verdict = verdict._replace(bold=True)
        self.table.refresh()

    # Answering

    def acts(self) -> set[Act]:
        if self._mark.closed:
            return {Act.ONWARD}
        state = self.table.state
        acts = {Act.SAY_MOVER, Act.SAY_OTHER} if self._kind is Kind.WHO_WINS else {Act.TYPE}
        acts |= {Act.EXPLAIN} if self.hint_mode is not HintMode.OFF else set()
        acts |= {Act.REVEAL} if self.hints_allowed else set()
        acts |= {Act.PAUSE} if self.table.trouble else set()
        again = {Act.AGAIN} if state.timeline.ply > self._posed.timeline.ply else set()
        return again | (acts if state.result is None else set())

    def perform(self, act: Act) -> None:
        match act:
            case Act.SAY_MOVER | Act.SAY_OTHER:
                self._judge_winner(says_mover=act is Act.SAY_MOVER)
            case Act.AGAIN:
                self._start_again()
            case _:
                super().perform(act)

    def _judge_winner(self, *, says_mover: bool) -> None:
        if says_mover == self._posed.mover_wins:
            self._record(Remark("Yes, that is right.", "good"), right=True)
        else:
            self._record(Remark("No, that is not right.", "bad"), right=False)

    def _start_again(self) -> None:
        """Giving a game up counts as a try, as losing it has already."""
        if not self._lost:
            self._record(Remark(), right=False)
        self._verdict = Remark()
        self._lost = self._asked = False
        self.table.play_again()

    def successor(self, act: Act) -> None:
        self.goes_on = True

    def turn(self) -> Turn:
        state, by_moves = self.table.state, self._kind in (Kind.FIND_MOVE, Kind.WIN)
        return Turn(state.timeline, by_moves and state.human_to_move and not self._mark.closed)

    def submit(self, move: Move) -> None:
        if self._kind is Kind.WIN:
            super().submit(move)
        elif move in self._posed.winning_moves:
            self._record(Remark(f"Yes, {move} wins.", "good"), right=True)
            super().submit(move)
        else:
            self._record(Remark(f"{move} does not win. Try again.", "bad"), right=False)

    def follow(self) -> None:
        state = self.table.state
        if self._kind is not Kind.WIN or self._mark.closed or self._lost:
            return
        won = state.result is not None and state.result.side is state.me
        self._lost = state.result is not None and not won
        self._book.keep("play", self._exercise, self._posed.timeline if self._lost else state.timeline)
        if state.result is not None:
            self._record(Remark("You win!", "good") if won else Remark("Not this time.", "bad"), right=won)

    def typing_prompt(self) -> str:
        is_value = self._kind is Kind.VALUE
        return (
            "Type a value, like *2, -1/2, ^* or {1|0}, then Enter." if is_value else super().typing_prompt()
        )

    def take_typed(self, text: str) -> None:
        if self._kind is Kind.VALUE:
            self.table.errand("judge", self._judge_value(text))
        else:
            super().take_typed(text)

    async def _judge_value(self, text: str) -> None:
        task = JudgeValue(self._posed.timeline.game, self._posed.value, text)
        self._say(Remark("Checking...", "muted"))
        try:
            async for verdict in self.table.house.engine.stream(Channel.MOVE, task):
                if isinstance(verdict, GameError):
                    raise verdict
                if verdict in (Verdict.UNSIMPLIFIED, Verdict.UNNAMED):
                    self._say(_VERDICTS[verdict])
                else:
                    self._record(_VERDICTS[verdict], right=verdict is Verdict.RIGHT)
        except (GameError, EngineError) as error:
            self._say(Remark(str(error), "bad"))

    # Help

    @property
    def hints_allowed(self) -> bool:
        return self._exercise.help and super().hints_allowed

    @property
    def hint_mode(self) -> HintMode:
        shown = self._asked and self.hints_allowed and not self._mark.closed
        return HintMode.ANALYSIS if shown else HintMode.OFF

    @property
    def explanation(self) -> Literal["whole", "figures", "none"]:
        return "none" if self.hint_mode is HintMode.OFF or self._lost else "whole"

    @property
    def shows_refutations(self) -> bool:
        return False

    def grant_help(self) -> str:
        if not self.table.state.human_to_move:
            return "Help is given only on your own turn."
        self._asked = True
        self._book.change(self._exercise, helps=self._book.mark(self._exercise).helps + 1)
        return ""

    def learn_winning_side(self, side: Side) -> None:
        """That is the student's to find out."""

    # What is said

    @property
    def heading(self) -> str:
        homework = self._book.homework
        number = homework.exercises.index(self._exercise) + 1
        return f"{homework.title} ({number} of {len(homework.exercises)})"

    def status(self) -> str:
        if self._mark.closed:
            return self._mark.result.title()
        return super().status() if self._kind in (Kind.FIND_MOVE, Kind.WIN) else "Your answer"

    def note(self) -> list[Remark]:
        if self.table.trouble:
            return super().note()
        if self._mark.closed:
            answer, reasons = answered(self._exercise, self._posed, self._look)
            if reasons and self.table.state.timeline != self._posed.timeline:
                reasons = f"Before your move:\n{reasons}"
            return [Remark(answer, bold=True), Remark(reasons)]
        *words, task, rules = asked(self._exercise, self._posed.timeline, self._look)
        if self.hint_mode is not HintMode.OFF:
            return [Remark(task, bold=True)]
        terms = "Help is recorded." if self.hints_allowed else "There is no help here."
        if self._kind is Kind.WHO_WINS:
            terms += " You have one try."
        return [*map(Remark, words), Remark(task, bold=True), Remark(rules), Remark(terms, "muted")]

    def ending(self) -> None:
        return None

    def news(self) -> list[Remark]:
        playing = self._kind is Kind.WIN and self.table.state.result is None
        return [self._verdict, *(super().news() if playing else [])]

    def prompt(self) -> Remark | None:
        return None if self.turn().open else Remark()

    def offers(self) -> dict[Act, str]:
        labels = {Act.ONWARD: "Next", Act.SAY_MOVER: "The one to move", Act.SAY_OTHER: "The other"}
        labels |= {Act.TYPE: "Give the value"} if self._kind is Kind.VALUE else {}
        labels |= {Act.AGAIN: "Try again"} if self._lost else {Act.REVEAL: "Help me"}
        labels |= super().offers() if self.table.trouble else {}
        return {act: label for act, label in labels.items() if act in self.acts()}
