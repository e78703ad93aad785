"""The teacher's desk: who is here, how each is doing, and what the class gets wrong."""

from collections.abc import Sequence

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding
from textual.widgets.option_list import Option

from tui.homework.gradebook import Student, marks_csv
from tui.homework.marks import Mark, solved
from tui.homework.questions import Homework
from tui.remote import messages as said
from tui.remote.guest.club_page import ClubPage, refill
from tui.remote.guest.teacher_forms import AskScreen, NewTournamentScreen, SendPositionScreen
from tui.remote.guests import LONGEST_NAME
from tui.screens.confirm import ConfirmScreen
from tui.widgets.bars import Buttons, Chip, KeyBar, Line, TitleBar
from tui.widgets.rows import Rows

_NAME_WIDTH, _HARDEST_LISTED = 20, 4
_SIGNS = {"+": "at once", "2": "tries", "h": "with help", "x": "wrong so far", ".": "not answered"}


def _sign(mark: Mark) -> str:
    if mark.solved:
        return "h" if mark.helps else str(min(mark.tries, 9)) if mark.wrong_tries else "+"
    return "x" if mark.wrong_tries else "."


def hardest(homework: Homework, students: Sequence[Student]) -> list[tuple[int, int, int]]:
    """Each question's number, how many got it wrong at first and how many have tried; the worst first."""
    tallies = []
    for number, exercise in enumerate(homework.exercises, 1):
        marks = [it.marks.get(homework.id, {}).get(exercise.id, Mark()) for it in students]
        tallies.append(
            (number, sum(bool(it.wrong_tries) for it in marks), sum(bool(it.tries) for it in marks))
        )
    return sorted((it for it in tallies if it[1]), key=lambda it: (-it[1], it[2]))


class DeskScreen(ClubPage[None]):
    DEFAULT_CSS = """
    DeskScreen {
        & > Buttons { margin: 1 1; }
        & > Line, & > Rows { margin: 0 1; }
        Rows { text-wrap: nowrap; text-overflow: ellipsis; }
    }
    """
    AUTO_FOCUS = "Rows"
    BINDINGS = [
        Binding("enter", "follow", "watch", tooltip="Watch this student's board", priority=True),
        Binding("f2", "rename", "rename", tooltip="Give this student another name"),
        Binding("delete,backspace", "remove", "remove", tooltip="Send this student away, or let them back"),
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
        self._title, self._buttons, self._list = TitleBar(), Buttons(loud=0), Rows(compact=True)
        self._heading, self._hardest, self._legend = Line(), Line(), Line()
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
        return next((it for it in self.club.desk.students if option and it.id == option.id), None)

    def show_news(self) -> None:
        desk, homework, palette = self.club.desk, self._homework, self.arcade.look.palette
        doing = {it.id: it.doing or "free" for it in self.club.lobby.people}
        self._title.heading = "Teacher's desk" + (f": {homework.title}" if homework else "")
        self._title.status = Text(f"{sum(it.id in doing for it in desk.students)} here")
        self._buttons.chips = (
            Chip("M", "Notice"),
            Chip("f7", "Send a position"),
            Chip("h", "Turn hints off" if desk.hints else "Turn hints on"),
            Chip("n", "New tournament") if self.check_action("tournament", ()) else Chip("f6", "Standings"),
        )
        self.query_one(KeyBar).shown_elsewhere = frozenset(it.key for it in self._buttons.chips)
        count = len(homework.exercises) if homework else 0
        width = 3 if 3 * count + _NAME_WIDTH + 30 <= self.size.width else 1
        numbers = "".join(str(it if width > 1 else it % 10).ljust(width) for it in range(1, count + 1))
        self._heading.text = Text(
            f"{'Student':{_NAME_WIDTH}} " + f"{numbers} Solved " * bool(count) + "Now", palette.muted
        )
        rows = []
        for student in desk.students:
            row = Text(student.name)
            row.truncate(_NAME_WIDTH, overflow="ellipsis", pad=True)
            now = "removed" if student.id in desk.removed else doing.get(student.id, "not here")
            marks = self._marks(student, homework, width) if homework else ""
            rows.append(
                Option(
                    Text.assemble(row, " ", marks, (now, palette.muted * (student.id not in doing))),
                    student.id,
                )
            )
        refill(self._list, rows, "No student has come yet.")
        self._hardest.display = self._legend.display = homework is not None
        worst = hardest(homework, desk.students)[:_HARDEST_LISTED] if homework else []
        listed = ", ".join(f"Q{number} ({wrong} of {tried})" for number, wrong, tried in worst)
        self._hardest.text = Text.assemble(("Wrong at first try: ", "bold"), listed or "none so far")
        self._legend.text = Text("  ").join(
            Text.assemble((sign, self._style(sign)), (f" {words}", palette.muted))
            for sign, words in _SIGNS.items()
        )

    def _style(self, sign: str) -> str:
        palette = self.arcade.look.palette
        return {"+": f"bold {palette.good}", "x": f"bold {palette.bad}", ".": palette.muted}.get(
            sign, palette.accent
        )

    def _marks(self, student: Student, homework: Homework, width: int) -> Text:
        marks = student.marks.get(homework.id, {})
        signs = (_sign(marks.get(it.id, Mark())) for it in homework.exercises)
        return Text.assemble(
            *((it.ljust(width), self._style(it)) for it in signs), f" {solved(homework, marks):<7}"
        )

    def on_option_list_option_highlighted(self) -> None:
        self.refresh_bindings()

    def on_option_list_option_selected(self) -> None:
        self.action_follow()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        allowed = dict.fromkeys(("follow", "rename", "remove"), self._student is not None) | {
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
        if agreed:
            self.club.tell_server(order)

    def action_hints(self) -> None:
        self.club.tell_server(said.AllowHints(not self.club.desk.hints))

    def action_copy(self) -> None:
        self.arcade.copy(marks_csv(self.arcade.homework, self.club.desk.students))

    def action_send(self) -> None:
        self.app.push_screen(SendPositionScreen())

    def action_tournament(self) -> None:
        self.app.push_screen(NewTournamentScreen())
