"""What the class has answered, and each pupil's own positions, answers and games."""

from collections.abc import Iterator
from contextlib import suppress
from time import localtime, strftime
from typing import NamedTuple

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Container, Vertical, VerticalScroll
from textual.widgets.option_list import Option

from games.errors import GameError
from games.text import counted, paragraphs, plain, whole_number
from games.timeline import Timeline
from tui.drawing.scene import scene_of
from tui.homework.gradebook import PupilWork, common_wrong_answers
from tui.homework.marks import Answer, Mark
from tui.homework.markup import without_markup
from tui.homework.questions import TASKS, Exercise, Homework, Kind
from tui.remote.guest.club_page import ClubPage, refill
from tui.remote.guest.teacher_forms import AskScreen
from tui.remote.messages import Award, Inspect
from tui.screens.layouts import SplitPage
from tui.table.state import Seat, TableState
from tui.widgets.bars import KeyBar, TitleBar
from tui.widgets.board import Board
from tui.widgets.note import Note
from tui.widgets.rows import Rows

_VERDICTS = {True: "right", False: "wrong", None: ""}


class _Row(NamedTuple):
    """A line of the list, with what is shown beside it."""

    label: Text
    exercise: Exercise
    detail: str
    timeline: Timeline | None


def _after(position: Timeline | None, moves: str) -> Timeline | None:
    with suppress(GameError):
        return position and Timeline.of(position.game, [*position.played, *moves.split()])
    return position


def _beside_own(answer: str, exercise: Exercise) -> str:
    """Return a pupil's answer, and under a written one the teacher's own."""
    if exercise.kind is Kind.WRITTEN and exercise.answer:
        return f"{paragraphs(answer)}\n\nYour own answer: {without_markup(exercise.answer)}"
    return paragraphs(answer)


class WorkScreen(SplitPage[None], ClubPage[None]):
    DEFAULT_CSS = """
    WorkScreen {
        Rows { text-wrap: nowrap; text-overflow: ellipsis; }
        VerticalScroll { height: auto; max-height: 60%; padding: 1 1 0 1; }
    }
    """
    AUTO_FOCUS = "Rows"
    BINDINGS = [
        Binding(
            "right",
            "turn(1)",
            "next pupil",
            tooltip="See the next pupil's work; left goes back",
            priority=True,
        ),
        Binding("left", "turn(-1)", show=False, priority=True),
        Binding("enter", "replay", "replay", tooltip="Step through these moves", priority=True),
        Binding("f2", "award", "give points", tooltip="Mark this written answer"),
    ]

    def __init__(self, homework: Homework, pupil: str) -> None:
        """`pupil` is the id of the one to begin with, or nothing for the whole class."""
        super().__init__()
        self._homework = homework
        self._pupil_id = pupil
        self._has_shown_a_pupil = False
        self._rows: list[_Row] = []
        self._title = TitleBar()
        self._list = Rows(compact=True)
        self._detail = Note()
        self._board = Board()

    def compose(self) -> ComposeResult:
        yield self._title
        with Container(classes="split"):
            yield Vertical(self._list, classes="choices")
            yield Vertical(VerticalScroll(self._detail, can_focus=False), self._board)
        yield KeyBar()

    def on_mount(self) -> None:
        self.watch(self.app, "desk", lambda: self.club.tell_server(Inspect(self._homework.id)))
        self.watch(self.app, "class_work", self.on_screen_resume, init=False)

    @property
    def _pupils(self) -> tuple[PupilWork, ...]:
        work = self.club.class_work
        return work.pupils if work.homework == self._homework.id else ()

    @property
    def _pupil(self) -> PupilWork | None:
        return next((pupil for pupil in self._pupils if pupil.id == self._pupil_id), None)

    @property
    def _row(self) -> _Row | None:
        at = self._list.highlighted
        return self._rows[at] if at is not None and at < len(self._rows) else None

    def show_news(self) -> None:
        pupil = self._pupil
        self._title.heading = f"{pupil.name if pupil else 'The class'}: {self._homework.title}"
        self._rows = []
        for number, exercise in enumerate(self._homework.exercises, 1):
            self._rows += (
                self._of_pupil(pupil, number, exercise) if pupil else self._of_class(number, exercise)
            )
        refill(self._list, [Option(row.label, str(at)) for at, row in enumerate(self._rows)], "")
        if pupil and not self._has_shown_a_pupil:
            self._has_shown_a_pupil = True
            marks = (
                (exercise, pupil.marks.get(exercise.id, Mark())) for exercise in self._homework.exercises
            )
            if waiting := next(
                (exercise for exercise, mark in marks if mark.is_written and mark.awarded is None), None
            ):
                self._go_to(waiting)
        self.on_option_list_option_highlighted()

    def _question(self, exercise: Exercise) -> str:
        return "\n".join(filter(None, [without_markup(exercise.text), TASKS[exercise.kind]]))

    def _set_position(self, exercise: Exercise) -> Timeline | None:
        posed = self._homework.proved.get(exercise.id)
        return posed.timeline if posed and not exercise.is_recipe else None

    def _of_class(self, number: int, exercise: Exercise) -> Iterator[_Row]:
        marks = [pupil.marks.get(exercise.id, Mark()) for pupil in self._pupils]
        tried = sum(bool(mark.result) for mark in marks)
        done = (
            f"{sum(mark.solved for mark in marks)} of {tried} solved it" if tried else "nobody has tried it"
        )
        if exercise.kind is Kind.WRITTEN:
            done = f"{sum(mark.is_written and mark.awarded is None for mark in marks)} to mark"
        position, detail = self._set_position(exercise), self._question(exercise)
        if exercise.is_recipe:
            detail += "\nEach pupil has a position of their own, so their answers cannot be compared."
        yield _Row(Text(f"Q{number}  {done}", "bold"), exercise, detail, position)
        for answer, names in common_wrong_answers(exercise, self._pupils):
            times = counted(len(names), "1 pupil", "{n} pupils")
            label = Text.assemble((f"    wrong, {times}: ", self.arcade.look.palette.bad), plain(answer))
            timeline = _after(position, answer) if exercise.is_answered_by_moves else position
            yield _Row(label, exercise, f"{plain(answer)}\nFrom: {', '.join(names)}", timeline)

    def _of_pupil(self, pupil: PupilWork, number: int, exercise: Exercise) -> Iterator[_Row]:
        mark = pupil.marks.get(exercise.id, Mark())
        position = pupil.positions.get(exercise.id) or self._set_position(exercise)
        label = f"Q{number}  {mark.points(exercise)} of {exercise.points}  {mark.result or 'not begun'}"
        if mark.is_written and mark.awarded is None:
            label = f"Q{number}  {mark.result}, not marked yet"
        if mark.helps:
            label += f", {mark.help_in_words}"
        yield _Row(Text(label, "bold"), exercise, self._question(exercise), position)
        for answer in pupil.answers.get(exercise.id, ()):
            timeline = _after(position, answer.text) if exercise.is_answered_by_moves else position
            yield _Row(self._answer_label(answer), exercise, _beside_own(answer.text, exercise), timeline)
        if mark.drafted and not mark.handed_in:
            draft = pupil.drafts.get(exercise.id, "")
            yield _Row(
                Text(f"    not handed in: {plain(draft)}"), exercise, _beside_own(draft, exercise), position
            )
        game = pupil.games.get(exercise.id)
        if game and position and game.ply > position.ply and not mark.closed:
            yield _Row(Text("    a game under way"), exercise, " ".join(game.played[position.ply :]), game)

    def _answer_label(self, answer: Answer) -> Text:
        palette = self.arcade.look.palette
        when = strftime("    %d %b %H:%M:%S ", localtime(answer.time))
        verdict = f"{_VERDICTS[answer.is_right]} ".lstrip(), palette.good if answer.is_right else palette.bad
        return Text.assemble((when, palette.muted), verdict, plain(answer.text))

    def on_option_list_option_highlighted(self) -> None:
        row = self._row
        self._detail.text = Text(row.detail if row else "")
        self._board.display = bool(row and row.timeline)
        if row and row.timeline:
            self._board.scene = scene_of(row.timeline)
        self.refresh_bindings()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        row, pupil = self._row, self._pupil
        is_written = bool(row and pupil and pupil.marks.get(row.exercise.id, Mark()).is_written)
        return {"replay": bool(row and row.timeline and row.timeline.ply), "award": is_written}.get(
            action, True
        )

    def action_turn(self, step: int) -> None:
        ids = ["", *(pupil.id for pupil in self._pupils)]
        at = ids.index(self._pupil_id) if self._pupil_id in ids else 0
        self._pupil_id = ids[(at + step) % len(ids)]
        row = self._row
        self.show_news()
        if row:
            self._go_to(row.exercise)

    def _go_to(self, exercise: Exercise) -> None:
        """Highlight the last answer to a question."""
        self._list.highlighted = max(at for at, row in enumerate(self._rows) if row.exercise is exercise)

    def action_replay(self) -> None:
        if self._row and self._row.timeline:
            self.arcade.show_history(TableState(self._row.timeline, (Seat(), Seat())), self.arcade.play_from)

    def action_award(self) -> None:
        if (row := self._row) is None or (pupil := self._pupil) is None:
            return

        exercise = row.exercise

        def fault_of(text: str) -> str:
            points = whole_number(text.strip())
            is_allowed = points is not None and 0 <= points <= exercise.points
            return "" if is_allowed else f"Give a whole number of points from 0 to {exercise.points}."

        def award(text: str | None) -> None:
            if text is not None and (points := whole_number(text.strip())) is not None:
                self.club.tell_server(Award(pupil.id, self._homework.id, exercise.id, points))

        answers = pupil.answers.get(exercise.id, ())
        written = answers[-1].text if answers else pupil.drafts.get(exercise.id, "")
        about = f"{without_markup(exercise.text)}\n\n{pupil.name}: {_beside_own(written, exercise)}"
        title, label = f"Points for {pupil.name}", f"0 to {exercise.points}"
        self.app.push_screen(AskScreen(title, label, "", 4, about=about, fault_of=fault_of), award)
