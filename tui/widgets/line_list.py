"""A list that draws only the rows in sight, and so opens at once however long it is."""

from dataclasses import dataclass

from rich.style import Style
from rich.text import Text
from textual import events
from textual.binding import Binding
from textual.geometry import Region, Size
from textual.message import Message
from textual.reactive import reactive
from textual.scroll_view import ScrollView
from textual.strip import Strip

from tui.widgets.styled import Styled


class LineList(ScrollView, Styled, can_focus=True, inherit_bindings=False):
    DEFAULT_CSS = (
        "LineList { height: 1fr; overflow: hidden auto; scrollbar-size: 1 1; background: transparent; }"
    )
    BINDINGS = [
        Binding("up", "move(-1)", show=False),
        Binding("down", "move(1)", show=False),
        Binding("pageup", "page(-1)", show=False),
        Binding("pagedown", "page(1)", show=False),
        Binding("home", "move(-1000000000)", show=False),
        Binding("end", "move(1000000000)", show=False),
    ]
    HEADINGS = 0
    """How many lines stay put above the rows."""
    length: reactive[int] = reactive(0)
    index: reactive[int] = reactive(0)

    @dataclass
    class Highlighted(Message):
        index: int

    class Opened(Message):
        pass

    def row(self, index: int, width: int) -> Text:
        """A negative index is a heading."""
        raise NotImplementedError

    def watch_length(self) -> None:
        self.virtual_size = Size(0, self.length + self.HEADINGS)
        self.go_to(self.index)

    def on_resize(self) -> None:
        self._reveal()

    def go_to(self, index: int) -> None:
        self.index = max(min(index, self.length - 1), 0)
        self._reveal()
        self.post_message(self.Highlighted(self.index))

    def _reveal(self) -> None:
        row = Region(0, self.index, 1, 1 + self.HEADINGS)
        self.scroll_to_region(row, animate=False, force=True, immediate=True)

    def action_move(self, rows: int) -> None:
        self.go_to(self.index + rows)

    def action_page(self, pages: int) -> None:
        self.action_move(pages * max(self.size.height - self.HEADINGS - 1, 1))

    def on_click(self, event: events.Click) -> None:
        index = event.y - self.HEADINGS + self.scroll_offset.y
        if event.y >= self.HEADINGS and index < self.length:
            self.go_to(index)
            if event.chain > 1:
                self.post_message(self.Opened())

    def render_line(self, y: int) -> Strip:
        width, style = self.scrollable_content_region.width, self.rich_style
        index = y - self.HEADINGS + (self.scroll_offset.y if y >= self.HEADINGS else 0)
        if index >= self.length:
            return Strip.blank(width, style)
        if index == self.index:
            style += Style(bgcolor=self.look.palette.bar, bold=True)
        cursor = (">" if index == self.index else " ", self.look.palette.accent)
        text = Text.assemble(cursor, self.row(index, width - 1))
        return Strip(text.render(self.app.console)).apply_style(style).crop_extend(0, width, style)
