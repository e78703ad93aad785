"""The hint panel."""

from dataclasses import dataclass

from rich.text import Text
from textual import events
from textual.geometry import Size
from textual.message import Message
from textual.reactive import reactive, var

from games.game import Pick
from tui.table.hint import Hint
from tui.text.hints import hint_text
from tui.text.pointing import everything_lit, lit_by
from tui.widgets.bars import Clickable


class HintPanel(Clickable):
    DEFAULT_CSS = "HintPanel { height: auto; }"

    hint: reactive[Hint | None] = reactive(None)
    lit: var[frozenset[Pick]] = var(frozenset(), init=False)
    """The places that the words under the pointer speak of."""

    @dataclass
    class Pointed(Message):
        """The pointer has come to other words. The board should light these places."""

        places: frozenset[Pick]

    def __init__(self) -> None:
        super().__init__()
        self.keeps_its_room = False
        """Whether it stays as tall as it has been, so that the screen is laid out less often."""
        self._laid_out = Size(0, 0)
        self._wrapped: tuple[object, Text] = (None, Text())

    def _text(self, width: int) -> Text:
        """Return the hint, wrapped to a width. It is kept, since layout and painting both ask for it."""
        key = (id(self.hint), self.look, width)
        if self._wrapped[0] != key:
            text = hint_text(self.hint, self.look, width) if self.hint else Text()
            self._wrapped = key, Text("\n").join(text.wrap(self.app.console, max(width, 1)))
        return self._wrapped[1]

    def _height(self, width: int) -> int:
        text = self._text(width)
        height = text.plain.count("\n") + 1 if text else 0
        return max(height, self._laid_out.height) if self.keeps_its_room else height

    def watch_hint(self, before: Hint | None, hint: Hint | None) -> None:
        self._wrapped = None, Text()
        if before is None or hint is None or before.state.timeline != hint.state.timeline:
            self.lit = frozenset()
        # Laying the screen out again is dear, so do it only when the text has outgrown its room or shrunk.
        if self._height(self._laid_out.width) != self._laid_out.height:
            self.refresh(layout=True)

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        self._laid_out = Size(width, self._height(width))
        return self._laid_out.height

    def render(self) -> Text:
        return self._text(self.size.width)

    def watch_lit(self, places: frozenset[Pick]) -> None:
        self.post_message(self.Pointed(places))

    def on_mouse_move(self, event: events.MouseMove) -> None:
        self.lit = lit_by(event.style)

    def on_leave(self) -> None:
        self.lit = frozenset()

    def point_at_next(self) -> None:
        """Light what the next words speak of, and after the last nothing. This is the keyboard's pointer."""
        choices = [frozenset[Pick](), *everything_lit(self._text(self.size.width))]
        current = choices.index(self.lit) if self.lit in choices else 0
        self.lit = choices[(current + 1) % len(choices)]
