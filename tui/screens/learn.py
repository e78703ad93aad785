"""The Learn menu: lessons, puzzles and the tools for a class."""

from itertools import groupby
from textwrap import shorten

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Container, Vertical
from textual.widgets import OptionList
from textual.widgets.option_list import Option

from games.catalog import create
from games.timeline import Timeline
from tui.drawing.scene import scene_of
from tui.lessons import lessons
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
        self._title, self._list, self._about, self._board = (
            TitleBar("Learn"),
            Rows(compact=True),
            Note(),
            Board(),
        )

    def compose(self) -> ComposeResult:
        yield self._title
        with Container(classes="split"):
            yield Vertical(self._list, classes="choices")
            yield Vertical(self._about, self._board)
        yield KeyBar()

    def on_screen_resume(self) -> None:
        palette, done = self.arcade.look.palette, self.arcade.home.progress.done("lesson")
        heading = f"bold {palette.sides[0]}"
        options = [Option(Text("Practice and study", heading), disabled=True)]
        for key, (name, *_) in _TOOLS.items():
            options.append(
                Option(Text(f"   {name}"), key, disabled=key in _NEED_HINTS and not self.hints_allowed)
            )
        for number, (chapter, members) in enumerate(groupby(lessons(), lambda it: it.chapter), 1):
            options.append(Option(Text(f"{number:<2} {chapter}", heading), disabled=True))
            for lesson in members:
                tick = ("done" * (lesson.key in done), palette.good)
                options.append(Option(Text.assemble(f"   {lesson.title:34}", tick), lesson.key))
        self._title.status = Text(
            f"{sum(it.key in done for it in lessons())} of {len(lessons())} lessons done"
        )
        before = self._list.highlighted_option
        self._list.set_options(options)
        unfinished = next((lesson.key for lesson in lessons() if lesson.key not in done), "puzzles")
        stays = before is not None and before.id not in done
        self._list.highlighted = self._list.get_option_index(
            before.id or "" if before and stays else unfinished
        )

    def on_option_list_option_highlighted(self, event: OptionList.OptionHighlighted) -> None:
        if lesson := next((it for it in lessons() if it.key == event.option_id), None):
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
            self.arcade.challenge(lesson.challenge())
