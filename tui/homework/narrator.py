"""What is said at a table where one question is answered."""

from functools import partial

from games.text import counted
from tui.drawing.look import Look
from tui.homework.judging import Verdict
from tui.homework.policy import HomeworkPolicy
from tui.homework.questions import TASKS, Kind
from tui.homework.wording import answered, asked, teachers_words
from tui.table.narrator import Narrator
from tui.table.services import HintMode
from tui.table.table import Table
from tui.table.view import Remark

_RIGHT = {Kind.FIND_MOVE: "Yes, {detail} wins.", Kind.VALUE: "Yes, that is the value.", Kind.WIN: "You win!"}
_WRONG = {
    Kind.FIND_MOVE: "{detail} does not win.",
    Kind.VALUE: "That is not the value.",
    Kind.WIN: "Not this time.",
}


def table_for(policy: HomeworkPolicy, look: Look) -> Table:
    """Return a table at which a question is answered. The look gives the names of the colours."""
    narrator = partial(HomeworkNarrator, look=look)
    return Table(policy.begin(), policy=policy, narrator=narrator, opening=policy.posed.timeline)


class HomeworkNarrator(Narrator[HomeworkPolicy]):
    """It states the question, and once that is closed the answer."""

    def __init__(self, policy: HomeworkPolicy, look: Look) -> None:
        super().__init__(policy)
        self._look = look
        self._exercise = policy.exercise

    @property
    def introduces_game(self) -> bool:
        return False

    def heading(self) -> str:
        return self.policy.book.homework.heading_of(self._exercise)

    def status(self) -> str:
        if self.policy.mark.closed:
            return self.policy.mark.result.capitalize()
        return super().status() if self._exercise.is_answered_by_moves else "Your answer"

    def notes(self) -> list[Remark]:
        if self.policy.context.trouble:
            return super().notes()
        return self._answer() if self.policy.mark.closed else self._question()

    def _question(self) -> list[Remark]:
        task, rules = asked(self._exercise, self.policy.posed.timeline, self._look)
        if self.policy.hint_mode is not HintMode.OFF:
            # The hint needs the room, so the task stands under the board meanwhile.
            return []
        terms = [] if self.policy.hints_allowed else ["There is no help here."]
        if (left := self.policy.tries_left) is not None:
            terms.append(counted(left, "You have one try.", "You have {n} tries."))
        if self._exercise.points != 1:
            terms.append(f"It is worth {self._exercise.points} points.")
        return [
            teachers_words(self._exercise),
            Remark(task, bold=True),
            Remark(rules),
            Remark(" ".join(terms), "muted"),
        ]

    def _answer(self) -> list[Remark]:
        answer, reasons = answered(self._exercise, self.policy.posed, self._look)
        if reasons and self.state.timeline != self.policy.posed.timeline:
            reasons = f"Before your move:\n{reasons}"
        return [Remark(answer, bold=True), Remark(reasons)]

    def news(self) -> list[Remark]:
        marking = self._marking()._replace(bold=True)
        if not marking.text and self.policy.hint_mode is not HintMode.OFF:
            marking = Remark(TASKS[self._exercise.kind], bold=True)
        if self._exercise.kind is Kind.WIN and self.state.result is None:
            return [marking, *super().news()]
        return [marking]

    def _marking(self) -> Remark:
        if self.policy.marking is None:
            return Remark()
        verdict, detail = self.policy.marking
        match verdict:
            case Verdict.RIGHT:
                return Remark(
                    _RIGHT.get(self._exercise.kind, "Yes, that is right.").format(detail=detail), "good"
                )
            case Verdict.WRONG:
                words = _WRONG.get(self._exercise.kind, "No, that is not right.").format(detail=detail)
                is_final = self.policy.mark.closed or self._exercise.kind is Kind.WIN
                return Remark(words if is_final else f"{words} Try again.", "bad")
            case Verdict.UNSIMPLIFIED:
                return Remark("That is equal to it. Now give it in its simplest form.", "accent")
            case Verdict.UNNAMED:
                return Remark("That is equal to it. Now give its name, with no braces or switch.", "accent")
            case "checking":
                return Remark("Checking...", "muted")
            case "unreadable":
                return Remark(detail, "bad")

    def prompt(self) -> Remark | None:
        return None if self.policy.turn().open else Remark()

    def typing_prompt(self) -> str:
        if self._exercise.kind is Kind.VALUE:
            return "Type a value, like *2, -1/2, ^* or {1|0}, then Enter."
        return super().typing_prompt()

    def ending(self) -> None:
        return None
