"""Every key that works on the screen beneath, as a list that can also be clicked."""

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding
from textual.widgets import OptionList

from tui.screens.page import Page
from tui.widgets.bars import Chip, KeyBar, TitleBar
from tui.widgets.rows import Rows


class KeysScreen(Page[str | None]):
    """Returns the chosen key."""

    DEFAULT_CSS = """
    KeysScreen Rows { margin: 1 1 0 1; }
    """
    BINDINGS = [Binding("k", "back", show=False)]

    def __init__(self, chips: list[Chip]) -> None:
        super().__init__()
        self._chips = [chip for chip in chips if chip.key != "k"]

    def compose(self) -> ComposeResult:
        accent = f"bold {self.arcade.look.palette.accent}"
        rows = (
            Text.assemble((f"{chip.shown_key:>6}  ", accent), chip.tooltip or chip.label)
            for chip in self._chips
        )
        yield TitleBar("More: click one, or press its key on the screen before")
        yield Rows(*rows, compact=True)
        yield KeyBar()

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        if self.is_active:
            self.dismiss(self._chips[event.option_index].key)
