"""A question with two answers."""

from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import VerticalGroup
from textual.widgets import Label

from tui.screens.page import Page
from tui.widgets.bars import Buttons, Chip


class ConfirmScreen(Page[bool | None]):
    """Returns True for the first answer, False for the second, and None if the player goes back."""

    DEFAULT_CSS = """
    ConfirmScreen {
        align: center middle;
        VerticalGroup { width: 60; max-width: 100%; padding: 1 2; background: $surface; }
        Label { width: 100%; text-align: center; margin-bottom: 1; }
        Buttons { width: 100%; text-align: center; }
    }
    """
    BINDINGS = [Binding("enter", "answer(True)", "yes"), Binding("n", "answer(False)", show=False)]

    def __init__(self, question: str, yes: str, no: str, *, no_goes_back: bool = True) -> None:
        super().__init__()
        self._question = question
        self._chips = [Chip("enter", yes), Chip("escape" if no_goes_back else "n", no)]
        if not no_goes_back:
            self._chips.append(Chip("escape", "Back"))

    def compose(self) -> ComposeResult:
        yield VerticalGroup(Label(self._question, markup=False), Buttons(*self._chips, loud=1))

    def action_answer(self, yes: bool) -> None:
        if self.is_active:
            self.dismiss(yes)
