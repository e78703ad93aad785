"""The teacher's desk: who is here, how each is doing, and what the class gets wrong."""

from collections.abc import Sequence
from typing import NamedTuple

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding
from textual.widgets.option_list import Option

from tui.homework.gradebook import Student, marks_csv
from tui.homework.marks import Mark, points
from tui.homework.questions import Homework
from tui.remote import messages as said
from tui.remote.guest.club_page import ClubPage, refill
from tui.remote.guest.teacher_forms import AskScreen, NewTournamentScreen, SendPositionScreen
from tui.remote.guest.work_screen import WorkScreen
from tui.remote.guests import LONGEST_NAME
from tui.screens.confirm import ConfirmScreen
from tui.widgets.bars import Buttons, Chip, KeyBar, Line, TitleBar
from tui.widgets.rows import Rows

_NAME_WIDTH = 20
_HARDEST_LISTED = 4
_SIGNS = {
    "+": "at once",
    "2": "tries",
    "h": "with help",
    "s": "answer shown",
    "x": "missed",
    "?": "to mark",
    "d": "draft",
    "p": "part marks",
    ".": "no answer",
}


def _sign(mark: Mark) -> str:
    """Return the one character that stands for a mark. `_SIGNS` is the legend."""
    if mark.is_written and not mark.solved:
        return {None: "?" if mark.handed_in else "d", 0: "x"}.get(mark.awarded, "p")
    if not mark.solved:
        return "x" if mark.wrong_tries or mark.gave_up else "."
    if mark.helps:
        return "s" if mark.was_told else "h"
    if mark.wrong_tries:
        return str(min(mark.tries, 9))
    return "+"


class Difficulty(NamedTuple):
    """How a class has fared with one question."""

    number: int
    wrong_at_first: int
    tried: int


def hardest(homework: Homework, students: Sequence[Student]) -> list[Difficulty]:
    """Return the questions that anyone got wrong at first, with the worst first."""
    questions = []
    for number, exercise in enumerate(homework.exercises, 1):
        marks = [student.marks.get(homework.id, {}).get(exercise.id, Mark()) for student in students]
        wrong_at_first = sum(1 for mark in marks if mark.wrong_tries)
        tried = sum(1 for mark in marks if mark.tries)
        if wrong_at_first:
            questions.append(Difficulty(number, wrong_at_first, tried))
    return sorted(questions, key=lambda question: (-question.wrong_at_first, question.tried))


def _column_heads(questions: int, width: int) -> str:
    """Return the line above the students. A column one cell wide gets its question's last digit."""
    heads = f"{'Pupil':{_NAME_WIDTH}} "
    for number in range(1, questions + 1):
        heads += str(number % 10) if width == 1 else str(number).ljust(width)
    if questions:
        heads += " Points "
    return heads + "Now"


class DeskScreen(ClubPage[None]):
    """A row for each student, with their marks and what they are doing."""

    DEFAULT_CSS = """
    DeskScreen {
        & > Buttons { margin: 1 1; }
        & > Line, & > Rows { margin: 0 1; }
        #legend { text-overflow: clip; }
        Rows { text-wrap: nowrap; text-overflow: ellipsis; }
    }
    """
    AUTO_FOCUS = "Rows"
    BINDINGS = [
        Binding("enter", "follow", "watch", tooltip="Watch this pupil's board", priority=True),
        Binding("m", "work(False)", "marks", tooltip="See this pupil's answers, and mark written ones"),
        Binding("A", "work(True)", "answers", tooltip="See which wrong answers were common"),
        Binding("f2", "rename", "rename", tooltip="Give this pupil another name"),
        Binding("delete,backspace", "remove", "remove", tooltip="Send this pupil away, or let them back"),
        Binding("y", "copy", "copy marks", tooltip="Copy the marks as CSV"),
        Binding(
            "right", "turn(1)", "next homework", tooltip="Show the marks of the next homework", priority=True
        ),
        Binding("left", "turn(-1)", show=False, priority=True),
        Binding("M", "announce", "notice", tooltip="Send a notice to everyone"),
        Binding("f7", "send", "send a position", tooltip="Set up a position for everyone"),
        Binding("h", "hints", "hints", tooltip="Turn everyone's hints off or on"),
        Binding("n", "tournament", "new tournament", tooltip="Begin a tournament"),
    ]

    def __init__(self) -> None:
        super().__init__()
        self._title = TitleBar()
        self._buttons = Buttons(loud=0)
        self._list = Rows(compact=True)
        self._heading = Line()
        self._hardest = Line()
        self._legend = Line(id="legend")
        self._page = 0

    def compose(self) -> ComposeResult:
        yield from (
            self._title,
            self._buttons,
            self._heading,
            self._list,
            self._hardest,
            self._legend,
            KeyBar(),
        )

    @property
    def _homework(self) -> Homework | None:
        homework = self.arcade.homework
        return homework[self._page % len(homework)] if homework else None

    @property
    def _student(self) -> Student | None:
        option = self._list.highlighted_option
        return next(
            (student for student in self.club.desk.students if option and student.id == option.id), None
        )

    def show_news(self) -> None:
        desk = self.club.desk
        homework = self._homework
        doing = {person.id: person.doing or "here" for person in self.club.lobby.people}
        present = [student for student in desk.students if student.id in doing]
        self._title.heading = f"Teacher's desk: {homework.title}" if homework else "Teacher's desk"
        self._title.status = Text(f"{len(present)} here")
        self._show_buttons()
        self._show_students(homework, doing)
        self._show_hardest_and_legend(homework)

    def _show_buttons(self) -> None:
        self._buttons.chips = (
            *([Chip("m", "Marks"), Chip("A", "Answers")] if self._homework else []),
            Chip("M", "Notice"),
            Chip("f7", "Send a position"),
            Chip("h", "Turn hints off" if self.club.desk.hints else "Turn hints on"),
            Chip("n", "New tournament") if self.check_action("tournament", ()) else Chip("f6", "Standings"),
        )

    def _show_students(self, homework: Homework | None, doing: dict[str, str]) -> None:
        desk = self.club.desk
        muted = self.arcade.look.palette.muted
        questions = len(homework.exercises) if homework else 0
        width = 3 if 3 * questions + _NAME_WIDTH + len("  Points not here ") <= self.size.width else 1
        self._heading.text = Text(_column_heads(questions, width), muted)
        rows = []
        for student in desk.students:
            name = Text(student.name)
            name.truncate(_NAME_WIDTH, overflow="ellipsis", pad=True)
            marks = self._marks(student, homework, width) if homework else ""
            now = "removed" if student.id in desk.removed else doing.get(student.id, "not here")
            style = "" if student.id in doing else muted
            rows.append(Option(Text.assemble(name, " ", marks, (now, style)), student.id))
        refill(self._list, rows, "No pupil has come yet.")

    def _show_hardest_and_legend(self, homework: Homework | None) -> None:
        muted = self.arcade.look.palette.muted
        self._hardest.display = self._legend.display = homework is not None
        worst = hardest(homework, self.club.desk.students)[:_HARDEST_LISTED] if homework else []
        listed = ", ".join(f"Q{number} ({wrong} of {tried})" for number, wrong, tried in worst)
        self._hardest.text = Text.assemble(("Wrong at first try: ", "bold"), listed or "none so far")
        lines = [Text()]
        for sign, words in _SIGNS.items():
            entry = Text.assemble((sign, self._style(sign)), (f" {words}  ", muted))
            if len(lines[-1]) + len(entry) > self.app.size.width:
                lines.append(Text())
            lines[-1].append_text(entry)
        self._legend.text = Text("\n").join(lines)
        self._legend.styles.height = len(lines)

    def _style(self, sign: str) -> str:
        palette = self.arcade.look.palette
        styles = {"+": f"bold {palette.good}", "x": f"bold {palette.bad}", ".": palette.muted}
        return styles.get(sign, palette.accent)

    def _marks(self, student: Student, homework: Homework, width: int) -> Text:
        marks = student.marks.get(homework.id, {})
        signs = (_sign(marks.get(exercise.id, Mark())) for exercise in homework.exercises)
        return Text.assemble(
            *((sign.ljust(width), self._style(sign)) for sign in signs), f" {points(homework, marks):<7}"
        )

    def on_option_list_option_highlighted(self) -> None:
        self.refresh_bindings()

    def on_option_list_option_selected(self) -> None:
        self.action_follow()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        allowed = dict.fromkeys(("follow", "rename", "remove"), self._student is not None) | {
            "work": bool(self.arcade.homework),
            "copy": bool(self.arcade.homework),
            "turn": len(self.arcade.homework) > 1,
            "tournament": self.club.standings is None or self.club.standings.over,
        }
        return allowed.get(action, True)

    def action_turn(self, step: int) -> None:
        self._page += step
        self.show_news()

    def action_follow(self) -> None:
        if student := self._student:
            self.club.tell_server(said.Follow(student.id))

    def action_work(self, of_the_class: bool) -> None:
        if homework := self._homework:
            student = None if of_the_class else self._student
            self.app.push_screen(WorkScreen(homework, student.id if student else ""))

    def action_rename(self) -> None:
        if student := self._student:
            screen = AskScreen(
                f"Rename {student.name}", "New name", student.name.partition(" #")[0], LONGEST_NAME
            )
            self.app.push_screen(screen, lambda name: self._order(name, said.Rename(student.id, name or "")))

    def action_remove(self) -> None:
        if (student := self._student) and student.id in self.club.desk.removed:
            self.club.tell_server(said.Remove(student.id))
        elif student:
            question = f"Remove {student.name}? Their work is kept. To let them back, press Delete again."
            screen = ConfirmScreen(question, "Remove", "Cancel")
            self.app.push_screen(screen, lambda agreed: self._order(agreed, said.Remove(student.id)))

    def action_announce(self) -> None:
        screen = AskScreen("A notice to everyone", "Notice", self.club.lobby.notice, said.LONGEST_NOTICE)
        self.app.push_screen(screen, lambda text: self._order(text is not None, said.Announce(text or "")))

    def _order(self, agreed: object, order: said.Order) -> None:
        """Send an order to the server, if the teacher agreed to it in a dialog."""
        if agreed:
            self.club.tell_server(order)

    def action_hints(self) -> None:
        self.club.tell_server(said.AllowHints(not self.club.desk.hints))

    def action_copy(self) -> None:
        marks = marks_csv(self.arcade.homework, self.club.desk.students)
        if self.arcade.DOWNLOADS:
            # Excel reads accented names properly only after a byte-order mark.
            self.arcade.download(f"\N{BYTE ORDER MARK}{marks}", "marks.csv")
        self.arcade.copy(marks)

    def action_send(self) -> None:
        self.app.push_screen(SendPositionScreen())

    def action_tournament(self) -> None:
        self.app.push_screen(NewTournamentScreen())
