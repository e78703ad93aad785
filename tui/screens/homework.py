"""A homework's questions, with how I have done at each."""

from functools import partial

from rich.text import Text
from textual import work
from textual.app import ComposeResult
from textual.binding import Binding
from textual.widgets import OptionList
from textual.widgets.option_list import Option

from ai.worker import Channel, EngineError
from games.catalog import game_class
from games.errors import GameError
from games.text import counted
from tui.homework.marks import Mark, Marks, Workbook, points, solved, still_unaided, with_awards
from tui.homework.narrator import table_for
from tui.homework.policy import HomeworkPolicy
from tui.homework.posing import Pose
from tui.homework.questions import TASKS, Exercise, Homework, Kind, Posed
from tui.screens.confirm import ConfirmScreen
from tui.screens.layouts import FormPage
from tui.screens.written import WrittenScreen
from tui.widgets.bars import Buttons, Chip, KeyBar, TitleBar
from tui.widgets.forms import Feedback
from tui.widgets.rows import Rows

_ONE_LINE_WIDTH = 80
_NO_HELP = (
    "This question allows no help. Once you open it, hints, the calculator and the computer stay closed to "
    "you until you answer it or give it up, even if you leave and come back."
)


def _in_words(mark: Mark) -> str:
    words = [mark.result] if mark.result else []
    if mark.awarded is not None:
        words.append(counted(mark.awarded, "1 point", "{n} points"))
    if mark.tries > 1 or (mark.tries and not mark.closed):
        words.append(counted(mark.tries, "1 try", "{n} tries"))
    if mark.helps:
        words.append(mark.help_in_words)
    return ", ".join(words)


def _title_of(exercise: Exercise) -> str:
    is_a_game = exercise.game and not exercise.expression
    return game_class(exercise.game.split()[0].strip("'\"")).title if is_a_game else ""


def _rows(homework: Homework) -> list[str]:
    """Return each question's number, game and task, in columns."""
    titles = [_title_of(exercise) for exercise in homework.exercises]
    width = max(map(len, titles))
    return [
        f"{number:>2}  {title:{width}}  {TASKS[exercise.kind]:34}"
        for number, (title, exercise) in enumerate(zip(titles, homework.exercises, strict=True), 1)
    ]


class HomeworkScreen(FormPage[None]):
    AUTO_FOCUS = "Rows"
    BINDINGS = [
        Binding("enter", "open", "open", tooltip="Open this question", priority=True),
        Binding("y", "copy", "copy", tooltip="Copy your results, to hand them in"),
    ]

    def __init__(self, homework: Homework) -> None:
        super().__init__()
        self.homework = homework
        self._book = Workbook(homework, self.arcade.home.progress, partial(self.arcade.hand_in, homework.id))
        self._title = TitleBar(homework.title)
        self._list = Rows(compact=True)
        self._feedback = Feedback()
        self._policy: HomeworkPolicy | None = None

    def compose(self) -> ComposeResult:
        yield self._title
        yield self._list
        yield self._feedback
        yield Buttons(Chip("enter", "Open"), Chip("y", "Copy my results"), loud=1)
        yield KeyBar()

    def on_mount(self) -> None:
        self.watch(self.app, "unsaved", self._say_how_it_stands, init=False)
        self.watch(self.app, "awards", self.on_screen_resume, init=False)

    def _marks(self) -> Marks:
        return with_awards(self.homework, self._book.marks(), self.arcade.awards.get(self.homework.id, {}))

    def _say_how_it_stands(self) -> None:
        marks = self._marks()
        if self.arcade.home.progress.has_unsaved:
            self._feedback.say("Your latest work is not saved yet. It will be as soon as it can be.")
        elif all(marks.get(exercise.id, Mark()).closed for exercise in self.homework.exercises):
            self._feedback.say("You have finished.")
        elif late := self.homework.lateness():
            self._feedback.say(late)
        else:
            due = f" It is due at {self.homework.due_in_words}." if self.homework.due else ""
            self._feedback.say(f"Your work is saved as you go, so you can stop and come back.{due}")

    def on_screen_resume(self) -> None:
        exercises, palette = self.homework.exercises, self.arcade.look.palette
        marks = self._marks()
        current = self._list.highlighted or 0
        tones = {"solved": palette.good, "wrong": palette.bad}
        mine = [marks.get(exercise.id, Mark()) for exercise in exercises]
        # On a phone, a mark goes under its question.
        is_narrow = self.app.size.width < _ONE_LINE_WIDTH
        rows = [f"{row.rstrip()}\n    " if is_narrow else row for row in _rows(self.homework)]
        self._list.set_options(
            Option(Text.assemble(row, (_in_words(mark), tones.get(mark.result, palette.muted))))
            for row, mark in zip(rows, mine, strict=True)
        )
        score = f"{solved(self.homework, marks)} of {len(exercises)} solved"
        if any(exercise.points != 1 for exercise in exercises):
            score = f"{points(self.homework, marks)} of {self.homework.points} points"
        self._title.status = Text(score)
        from_here_round = (*range(current, len(mine)), *range(current))
        still_open = [index for index in from_here_round if not mine[index].closed]
        self._list.highlighted = next(iter(still_open), current)
        self._say_how_it_stands()
        left, self._policy = self._policy, None
        if left and left.goes_on and still_open:
            self.action_open()

    def action_open(self) -> None:
        self._list.action_select()

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        exercise = self.homework.exercises[event.option_index]
        mark = self._book.mark(exercise)
        if refusal := self._refusal(exercise, mark):
            self._feedback.say(GameError(refusal))
        elif self.arcade.has_lobby and not (exercise.help or mark.opened or mark.closed):
            screen = ConfirmScreen(_NO_HELP, "Open it", "Not yet")
            self.app.push_screen(screen, partial(self._open_if_agreed, exercise))
        else:
            self._open(exercise)

    def _open_if_agreed(self, exercise: Exercise, agreed: bool | None) -> None:
        if agreed:
            self._open(exercise)

    def _refusal(self, exercise: Exercise, mark: Mark) -> str:
        """Return why a question cannot be opened just now, or nothing if it can."""
        if not mark.closed and (late := self.homework.lateness()):
            return late
        waiting = still_unaided(self.homework, self._book.marks()) if self.arcade.has_lobby else []
        if waiting and exercise not in waiting:
            return f"Answer question {self.homework.exercises.index(waiting[0]) + 1} first, or give it up."
        services = self.arcade.services
        if services.analysis_ban and exercise.id not in services.open_questions:
            return f"Homework has to wait, since marking it takes analysis. {services.analysis_ban}"
        return ""

    @work(exclusive=True)
    async def _open(self, exercise: Exercise) -> None:
        if not exercise.game:
            self.app.push_screen(WrittenScreen(self._book, exercise, None))
            return
        self._feedback.say("Setting the question and proving it. The first of a game can take a while.")
        try:
            posed = await self._posed(exercise)
        except (GameError, EngineError) as error:
            self._feedback.say(GameError(f"The question on line {exercise.line} cannot be set. {error}"))
            return
        if posed is not None and self.is_active:
            if exercise.is_recipe:
                self._book.keep("position", exercise, posed.timeline)
            if exercise.kind is Kind.WRITTEN:
                self.app.push_screen(WrittenScreen(self._book, exercise, posed.timeline))
                return
            self._policy = HomeworkPolicy(self._book, exercise, posed, self.arcade.work_unaided)
            self.arcade.sit_at(table_for(self._policy, self.arcade.look))

    async def _posed(self, exercise: Exercise) -> Posed | None:
        known, given = self.homework.proved.get(exercise.id), self._book.recalled("position", exercise)
        if known and (not exercise.is_recipe or given == known.timeline):
            return known
        async for posed in self.arcade.engine.stream(Channel.MOVE, Pose(exercise, self._book.student, given)):
            if not isinstance(posed, GameError):
                return posed
            if known is None or given:
                raise posed
            return known
        return None

    def action_copy(self) -> None:
        marks = self._marks()
        rows = (
            row + _in_words(marks.get(exercise.id, Mark()))
            for row, exercise in zip(_rows(self.homework), self.homework.exercises, strict=True)
        )
        self.arcade.copy("\n".join([self.homework.title, *rows]))
