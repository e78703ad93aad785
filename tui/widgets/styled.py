"""The base of widgets that draw in the app's colours."""

from rich.text import Text
from textual.reactive import reactive
from textual.widget import Widget

from tui.drawing.look import Look


def comparable(text: Text) -> Text:
    """Return a text with its base style as a span. A reactive would miss a change of base style."""
    return Text.assemble(text)


class Styled(Widget):
    """Mirrors the app's `look`, and so repaints when the theme or ASCII mode changes."""

    look: reactive[Look] = reactive(Look.of(), layout=True, init=False)
    # Nothing here holds one of Textual's links, which it would look for in every line.
    auto_links = reactive(False)

    def on_mount(self) -> None:
        self.look = getattr(self.app, "look", self.look)
        self.watch(self.app, "look", self._follow_look, init=False)

    def _follow_look(self, look: Look) -> None:
        self.look = look
