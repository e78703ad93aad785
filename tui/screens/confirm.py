"""A question with a yes and a no."""

from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import CenterMiddle
from textual.widgets import Label

from tui.screens.page import Page
from tui.widgets.bars import Buttons, Chip, KeyBar


class ConfirmScreen(Page[bool]):
    DEFAULT_CSS = """
    ConfirmScreen {
        Label { width: 100%; text-align: center; padding: 1 2; }
        Buttons { width: 100%; text-align: center; }
    }
    """
    BINDINGS = [Binding("enter", "agree", "yes")]

    def __init__(self, question: str, yes: str, no: str) -> None:
        super().__init__()
        self._question, self._chips = question, (Chip("enter", yes), Chip("escape", no))

    def compose(self) -> ComposeResult:
        yield CenterMiddle(Label(self._question, markup=False), Buttons(*self._chips))
        yield KeyBar()

    def action_agree(self) -> None:
        if self.is_active:
            self.dismiss(True)
