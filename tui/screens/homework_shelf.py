"""Choose homework: what has been set, an example, or a file."""

from rich.text import Text
from textual.app import ComposeResult
from textual.widgets import Input, OptionList
from textual.widgets.option_list import Option

from games.errors import GameError
from tui.homework.file import examples, load_homework, read_homework
from tui.homework.marks import Workbook, solved
from tui.homework.questions import Homework
from tui.screens.homework import HomeworkScreen
from tui.screens.layouts import FormPage
from tui.widgets.bars import KeyBar, TitleBar
from tui.widgets.forms import Feedback, Field
from tui.widgets.rows import Rows
from tui.widgets.text_field import TextField


class HomeworkShelfScreen(FormPage[None]):
    """Lists the homework that can be opened, with how much of each is solved."""

    AUTO_FOCUS = "Rows"

    def __init__(self) -> None:
        super().__init__()
        self._homeworks = self.arcade.homework or [
            read_homework(text, name) for name, text in examples().items()
        ]
        self._list = Rows(compact=True)
        self._feedback = Feedback()

    def compose(self) -> ComposeResult:
        yield TitleBar("Homework" if self.arcade.homework else "Homework: two examples, or your own")
        yield self._list
        if self.arcade.USES_FILES:
            yield Field("Open a file", TextField(placeholder="week1.toml, then Enter", longest=4000))
        yield self._feedback
        yield KeyBar()

    def on_screen_resume(self) -> None:
        highlighted = self._list.highlighted or 0
        self._list.set_options([self._option(homework) for homework in self._homeworks])
        self._list.highlighted = highlighted

    def _option(self, homework: Homework) -> Option:
        done = solved(homework, Workbook(homework, self.arcade.home.progress).marks())
        score = f"{done} of {len(homework.exercises)} solved"
        return Option(Text.assemble(f"{homework.title:50} ", (score, self.arcade.look.palette.muted)))

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        if self.is_active:
            self.app.push_screen(HomeworkScreen(self._homeworks[event.option_index]))

    def on_input_submitted(self, event: Input.Submitted) -> None:
        try:
            self.app.push_screen(HomeworkScreen(load_homework(event.value)))
        except GameError as error:
            self._feedback.say(error)
