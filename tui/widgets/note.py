"""A few paragraphs in a panel."""

from rich.text import Text
from textual.reactive import reactive

from tui.widgets.bars import Clickable
from tui.widgets.styled import comparable


class Note(Clickable):
    DEFAULT_CSS = "Note { height: auto; }"

    text: reactive[Text] = reactive(Text, layout=True)

    def validate_text(self, text: Text) -> Text:
        return comparable(text)

    def watch_text(self, text: Text) -> None:
        self.display = bool(text)

    def render(self) -> Text:
        return self.text
