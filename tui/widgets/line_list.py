"""A list that draws only the rows in sight, and so opens at once however long it is."""

from dataclasses import dataclass

from rich.text import Text
from textual import events
from textual.binding import Binding
from textual.message import Message
from textual.reactive import reactive
from textual.strip import Strip

from tui.widgets.scrolled_rows import ScrolledRows


class LineList(ScrolledRows, inherit_bindings=False):
    """A list with one highlighted row. A subclass sets `length`, and gives each `row` when it is asked."""

    DEFAULT_CSS = "LineList { background: transparent; }"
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
        """The highlight has been put on a row."""

        index: int

    class Opened(Message):
        """The highlighted row was double-clicked."""

    def row(self, index: int, width: int) -> Text:
        """Return the text of a row. A negative index is a heading."""
        raise NotImplementedError

    def watch_length(self) -> None:
        self.set_row_count(self.length + self.HEADINGS)
        self.go_to(self.index)
        self.call_after_refresh(self._reveal)

    def on_resize(self) -> None:
        # How far the list can scroll is known only after the layout.
        self.call_after_refresh(self._reveal)

    def go_to(self, index: int) -> None:
        """Highlight a row, or the nearest that there is, and bring it into sight."""
        self.index = max(min(index, self.length - 1), 0)
        self._reveal()
        self.post_message(self.Highlighted(self.index))

    def _reveal(self) -> None:
        self.scroll_to_row(self.index, rows=1 + self.HEADINGS)

    def action_move(self, rows: int) -> None:
        self.go_to(self.index + rows)

    def action_page(self, pages: int) -> None:
        self.action_move(pages * max(self.size.height - self.HEADINGS - 1, 1))

    def on_click(self, event: events.Click) -> None:
        index = self.row_at(event.y) - self.HEADINGS
        if event.y >= self.HEADINGS and index < self.length:
            self.go_to(index)
            if event.chain > 1:
                self.post_message(self.Opened())

    def render_line(self, y: int) -> Strip:
        is_heading = y < self.HEADINGS
        index = (y if is_heading else self.row_at(y)) - self.HEADINGS
        if index >= self.length:
            return self.as_line(Text())
        text = self.row(index, self.scrollable_content_region.width - 1)
        return self.as_selectable_line(text, selected=index == self.index)
