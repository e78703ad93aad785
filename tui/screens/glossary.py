"""The terms of the theory, beside the meaning and the diagram of the one in view."""

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Container, Vertical
from textual.widgets import OptionList
from textual.widgets.option_list import Option

from tui.drawing.scene import scene_of
from tui.glossary import Term, terms
from tui.screens.layouts import SplitPage
from tui.widgets.bars import KeyBar, TitleBar
from tui.widgets.board import Board
from tui.widgets.note import Note
from tui.widgets.rows import Rows


class GlossaryScreen(SplitPage[None]):
    DEFAULT_CSS = """
    GlossaryScreen {
        .split .choices, &.-wide .split .choices { width: 28; }
        &.-cramped .split .choices { width: 100%; height: 7; }
        Note { padding: 1 2 0 2; margin: 0; }
    }
    """
    BINDINGS = [
        Binding("enter", "lesson", "open its lesson", tooltip="Open this term's lesson", priority=True)
    ]

    def __init__(self, key: str = "") -> None:
        super().__init__()
        self._term: Term = terms().get(key) or next(iter(terms().values()))
        self._list = Rows(*(Option(Text(term.title), term.key) for term in terms().values()), compact=True)
        self._meaning = Note()
        self._board = Board()
        self._caption = Note()

    def compose(self) -> ComposeResult:
        yield TitleBar("What the words mean")
        with Container(classes="split"):
            yield Vertical(self._list, classes="choices")
            yield Vertical(self._meaning, self._board, self._caption)
        yield KeyBar()

    def on_mount(self) -> None:
        self._list.highlighted = self._list.get_option_index(self._term.key)

    def on_option_list_option_highlighted(self, event: OptionList.OptionHighlighted) -> None:
        look = self.arcade.look
        self._term = terms()[event.option_id or ""]
        self._meaning.text = Text.assemble((self._term.title, "bold"), "\n", look.renamed(self._term.text))
        self._board.scene = scene_of(self._term.diagram())
        self._caption.text = Text(look.renamed(self._term.caption), look.palette.muted)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "lesson" or self.hints_allowed

    def action_lesson(self) -> None:
        if self.is_active:
            self.arcade.show_lesson(self._term.lesson)
