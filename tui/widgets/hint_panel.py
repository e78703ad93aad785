"""The hint panel."""

from rich.text import Text
from textual.geometry import Size
from textual.reactive import reactive

from tui.table.hint import Hint
from tui.text.hints import hint_text
from tui.widgets.bars import Clickable

FULL_WIDTH = 25


class HintPanel(Clickable):
    """Shows the whole explanation where there is room, and otherwise only the verdict."""

    DEFAULT_CSS = "HintPanel { height: auto; }"

    hint: reactive[Hint | None] = reactive(None)
    _width = 0
    _height = 0

    def _text(self, width: int) -> Text:
        return hint_text(self.hint, self.look, width, brief=width < FULL_WIDTH) if self.hint else Text()

    def _lines(self, width: int) -> int:
        return len(self._text(width).wrap(self.app.console, max(width, 1)))

    def watch_hint(self) -> None:
        # Laying the screen out again is dear, so do it only when the text has outgrown its room or shrunk.
        if self._lines(self._width) != self._height:
            self.refresh(layout=True)

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        self._width, self._height = width, self._lines(width)
        return self._height

    def render(self) -> Text:
        width = max(self.size.width, 1)
        return Text("\n").join(self._text(width).wrap(self.app.console, width))
