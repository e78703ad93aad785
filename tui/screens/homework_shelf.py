"""Choose homework: what has been set, an example, or a file."""

from rich.text import Text
from textual.app import ComposeResult
from textual.widgets import Input, OptionList
from textual.widgets.option_list import Option

from games.errors import GameError
from tui.homework.file import examples, load_homework, read_homework
from tui.homework.marks import Workbook, solved
from tui.screens.homework import HomeworkScreen
from tui.screens.layouts import FormPage
from tui.widgets.bars import KeyBar, TitleBar
from tui.widgets.forms import Feedback, Field
from tui.widgets.rows import Rows
from tui.widgets.text_field import TextField


class HomeworkShelfScreen(FormPage[None]):
    AUTO_FOCUS = "Rows"

    def __init__(self) -> None:
        super().__init__()
        self._homeworks = self.arcade.homework or [read_homework(it, name) for name, it in examples().items()]
        self._list, self._feedback = Rows(compact=True), Feedback()

    def compose(self) -> ComposeResult:
        yield TitleBar("Homework" if self.arcade.homework else "Homework: two examples, or your own")
        yield self._list
        if self.arcade.USES_FILES:
            yield Field("Open a file", TextField(placeholder="week1.toml, then Enter", longest=4000))
        yield self._feedback
        yield KeyBar()

    def on_screen_resume(self) -> None:
        at, muted, options = self._list.highlighted or 0, self.arcade.look.palette.muted, []
        for it in self._homeworks:
            done = solved(it, Workbook(it, self.arcade.home.progress).marks())
            options.append(
                Option(Text.assemble(f"{it.title:50} ", (f"{done} of {len(it.exercises)} solved", muted)))
            )
        self._list.set_options(options).highlighted = at

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        if self.is_active:
            self.app.push_screen(HomeworkScreen(self._homeworks[event.option_index]))

    def on_input_submitted(self, event: Input.Submitted) -> None:
        try:
            self.app.push_screen(HomeworkScreen(load_homework(event.value)))
        except GameError as error:
            self._feedback.say(error)
