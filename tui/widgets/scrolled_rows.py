"""The base of the widgets that scroll through many rows, and draw only those in sight."""

from rich.style import Style
from rich.text import Text
from textual.geometry import Region, Size
from textual.scroll_view import ScrollView
from textual.strip import Strip

from tui.widgets.styled import Styled


class ScrolledRows(ScrollView, Styled, can_focus=True, inherit_bindings=False):
    """Rows of one line each, which scroll up and down. A subclass draws them in `render_line`."""

    DEFAULT_CSS = "ScrolledRows { height: 1fr; overflow: hidden auto; scrollbar-size: 1 1; }"

    def set_row_count(self, count: int) -> None:
        self.virtual_size = Size(0, count)

    def row_at(self, y: int) -> int:
        """Return the index of the row that is `y` lines from the top of the widget."""
        return y + self.scroll_offset.y

    def scroll_to_row(self, index: int, rows: int = 1) -> None:
        """Scroll as little as brings `rows` rows into sight, from this one on."""
        self.scroll_to_region(Region(0, index, 1, rows), animate=False, force=True, immediate=True)

    def as_line(self, text: Text, style: Style | None = None) -> Strip:
        """Return text as one line, cut or filled to the widget's width."""
        style = self.rich_style + style
        line = Strip(text.render(self.app.console)).apply_style(style)
        return line.crop_extend(0, self.scrollable_content_region.width, style)

    def as_selectable_line(self, text: Text, *, selected: bool) -> Strip:
        """Return text as one line, after a column for the cursor. The selected line is highlighted."""
        palette = self.look.palette
        cursor = (">" if selected else " ", palette.accent)
        highlight = Style(bgcolor=palette.bar, bold=True) if selected else None
        return self.as_line(Text.assemble(cursor, text), highlight)
