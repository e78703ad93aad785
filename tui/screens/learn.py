"""The Learn menu: lessons, puzzles and the tools for a class."""

from collections.abc import Iterator
from itertools import groupby
from textwrap import shorten

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Container, Vertical
from textual.widgets import OptionList
from textual.widgets.option_list import Option

from games.catalog import create
from games.text import whole_number
from games.timeline import Timeline
from tui.drawing.scene import scene_of
from tui.lessons import Lesson, lessons
from tui.screens.calculator import CalculatorScreen
from tui.screens.grundy import GrundyScreen
from tui.screens.lab import LabScreen
from tui.screens.layouts import SplitPage
from tui.screens.puzzles import PuzzlesScreen
from tui.widgets.bars import KeyBar, TitleBar
from tui.widgets.board import Board
from tui.widgets.note import Note
from tui.widgets.rows import Rows

_TOOLS = {
    "puzzles": ("Puzzles", "Find the winning move. There is a new one every day.", "tactix"),
    "homework": ("Homework", "Questions that a teacher has set, each of them proved.", "subtraction"),
    "calculator": ("Calculator", "The value of any game or sum, with the working.", "hackenbush"),
    "tables": ("Grundy tables", "The values of any subtraction or octal game, with their period.", "kayles"),
    "tree": ("Decision tree", "Every line of Nim 2-3. In any game, d opens its tree.", "nim"),
    "lab": ("Strategy lab", "Let the strategies play each other, and compare them.", "clobber"),
}
_NEED_HINTS = ("calculator", "tree", "tables")


class LearnScreen(SplitPage[None]):
    DEFAULT_CSS = (
        "LearnScreen { Note { padding: 1 2 0 2; max-height: 8; } &.-cramped Note { display: none; } }"
    )
    BINDINGS = [Binding("enter", "open", "open", tooltip="Open what the cursor is on", priority=True)]

    def __init__(self) -> None:
        super().__init__()
        self._title = TitleBar("Learn")
        self._list = Rows(compact=True)
        self._about = Note()
        self._board = Board()

    def compose(self) -> ComposeResult:
        yield self._title
        with Container(classes="split"):
            yield Vertical(self._list, classes="choices")
            yield Vertical(self._about, self._board)
        yield KeyBar()

    def on_screen_resume(self) -> None:
        done = self.arcade.home.progress.done("lesson")
        finished = [lesson for lesson in lessons() if lesson.key in done]
        self._title.status = Text(f"{len(finished)} of {len(lessons())} lessons done")
        before = self._list.highlighted_option
        self._list.set_options([*self._course(done), *self._tools()])
        if before is not None and before.id is not None and before.id not in done:
            key = before.id
        else:
            key = next((lesson.key for lesson in lessons() if lesson.key not in done), "puzzles")
        self._list.highlighted = self._list.get_option_index(key)

    def _heading(self, words: str) -> Option:
        return Option(Text(words, f"bold {self.arcade.look.palette.sides[0]}"), disabled=True)

    def _course(self, done: list[str]) -> Iterator[Option]:
        palette = self.arcade.look.palette
        for number, (chapter, members) in enumerate(groupby(lessons(), lambda lesson: lesson.chapter), 1):
            yield self._heading(f"{number:<2} {chapter}")
            for lesson in members:
                row = Text(f"   {lesson.title:32}")
                if lesson.key in done:
                    row.append("done", palette.good)
                elif step := self._step_to_resume(lesson):
                    row.append(f"step {step + 1}", palette.accent)
                yield Option(row, lesson.key)

    def _tools(self) -> Iterator[Option]:
        yield self._heading("Practice and study")
        for key, (name, *_) in _TOOLS.items():
            yield Option(Text(f"   {name}"), key, disabled=key in _NEED_HINTS and not self.hints_allowed)

    def _step_to_resume(self, lesson: Lesson) -> int:
        """Return the index of the step at which a lesson was left. A finished one begins again."""
        progress = self.arcade.home.progress
        step = whole_number(progress.standings("step").get(lesson.key, "")) or 0
        return 0 if lesson.key in progress.done("lesson") or step >= len(lesson.steps) else step

    def on_option_list_option_highlighted(self, event: OptionList.OptionHighlighted) -> None:
        if lesson := next((lesson for lesson in lessons() if lesson.key == event.option_id), None):
            first = lesson.challenge()
            title, text, timeline = lesson.title, self.arcade.look.renamed(first.text), first.timeline
        else:
            title, text, key = _TOOLS[event.option_id or ""]
            timeline = Timeline.of(create(key))
        self._about.text = Text.assemble(
            (title, "bold"), "\n", (shorten(text, 130, placeholder=" ..."), self.arcade.look.palette.muted)
        )
        self._board.scene = scene_of(timeline)

    def action_open(self) -> None:
        self._list.action_select()

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        if not self.is_active:
            return
        if event.option_id == "puzzles":
            self.app.push_screen(PuzzlesScreen())
        elif event.option_id == "homework":
            self.arcade.show_homework()
        elif event.option_id == "calculator":
            self.app.push_screen(CalculatorScreen())
        elif event.option_id == "tables":
            self.app.push_screen(GrundyScreen())
        elif event.option_id == "lab":
            self.app.push_screen(LabScreen())
        elif event.option_id == "tree":
            self.arcade.show_tree(Timeline.of(create("nim", heaps="2,3")), self.arcade.play_from)
        else:
            lesson = next(lesson for lesson in lessons() if lesson.key == event.option_id)
            self.arcade.challenge(lesson.challenge(self._step_to_resume(lesson)))
