"""The Learn menu: lessons, puzzles and the tools for a class."""

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding
from textual.widgets import OptionList
from textual.widgets.option_list import Option

from games.catalog import create
from games.timeline import Timeline
from tui.lessons import lessons
from tui.screens.lab import LabScreen
from tui.screens.page import Page
from tui.screens.puzzles import PuzzlesScreen
from tui.widgets.bars import KeyBar, TitleBar
from tui.widgets.rows import Rows

_TOOLS = {
    "puzzles": ("Puzzles", "Find the winning move. There is a new one every day."),
    "tree": ("Decision tree", "Every line of Nim 2-3. In any game, d opens its tree."),
    "lab": ("Strategy lab", "Let the strategies play each other, and compare them."),
}


class LearnScreen(Page[None]):
    BINDINGS = [Binding("enter", "open", "open", tooltip="Open what the cursor is on", priority=True)]

    def __init__(self) -> None:
        super().__init__()
        self._list = Rows(compact=True)

    def compose(self) -> ComposeResult:
        yield TitleBar("Learn")
        yield self._list
        yield KeyBar()

    def on_screen_resume(self) -> None:
        palette, done = self.arcade.look.palette, self.arcade.home.progress.done("lesson")
        heading = f"bold {palette.sides[0]}"
        options = [Option(Text("Lessons, a few minutes each", heading), disabled=True)]
        for number, lesson in enumerate(lessons(), 1):
            row = Text.assemble(
                f" {number}. {lesson.title:36}", ("done" * (lesson.key in done), palette.good)
            )
            options.append(Option(row, lesson.key))
        options.append(Option(Text("\nPractice and study", heading), disabled=True))
        for key, (name, summary) in _TOOLS.items():
            options.append(Option(Text.assemble(f" {name:16}", (summary, palette.muted)), key))
            options[-1].disabled = key == "tree" and not self.hints_allowed
        before = self._list.highlighted_option
        self._list.set_options(options)
        unfinished = next((lesson.key for lesson in lessons() if lesson.key not in done), "puzzles")
        stays = before is not None and before.id not in done
        self._list.highlighted = self._list.get_option_index(
            before.id or "" if before and stays else unfinished
        )

    def action_open(self) -> None:
        self._list.action_select()

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        if not self.is_active:
            return
        if event.option_id == "puzzles":
            self.app.push_screen(PuzzlesScreen())
        elif event.option_id == "lab":
            self.app.push_screen(LabScreen())
        elif event.option_id == "tree":
            self.arcade.show_tree(Timeline.of(create("nim", heaps="2,3")), self.arcade.play_from)
        else:
            lesson = next(lesson for lesson in lessons() if lesson.key == event.option_id)
            self.arcade.challenge(lesson.challenge())
