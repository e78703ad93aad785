"""A Grundy sequence in rows, with a cursor that the keys and the pointer move."""

from rich.style import Style
from rich.text import Text
from textual import events
from textual.binding import Binding
from textual.geometry import Region, Size
from textual.reactive import reactive
from textual.scroll_view import ScrollView
from textual.strip import Strip

from ai.study.grundy_table import GrundyTable
from tui.text.grundy import row_length
from tui.widgets.styled import Styled


class ValueTable(ScrollView, Styled, can_focus=True, inherit_bindings=False):
    DEFAULT_CSS = (
        "ValueTable { height: 1fr; overflow: hidden auto; scrollbar-size: 1 1; background: $surface; }"
    )
    BINDINGS = [
        Binding("left", "move(-1, 0)", show=False),
        Binding("right", "move(1, 0)", show=False),
        Binding("up", "move(0, -1)", show=False),
        Binding("down", "move(0, 1)", show=False),
        Binding("pageup", "move(0, -10)", show=False),
        Binding("pagedown", "move(0, 10)", show=False),
        Binding("home", "move(-1000000, 0)", show=False),
        Binding("end", "move(1000000, 0)", show=False),
    ]

    table: reactive[GrundyTable | None] = reactive(None)
    heap: reactive[int] = reactive(0)
    _margin = _column = _length = 1
    _reached: frozenset[int] = frozenset()

    def watch_table(self) -> None:
        self.on_resize()
        self.watch_heap()

    def watch_heap(self) -> None:
        if self.table is not None:
            self._reached = frozenset(
                left[0] for left in self.table.strip(self.heap).options if len(left) == 1
            )

    def on_resize(self) -> None:
        if self.table is not None:
            values = self.table.values
            self._margin, self._column = len(str(len(values))) + 2, max(len(str(max(values))) + 1, 2)
            self._length = row_length(self.table.period, (self.size.width - self._margin - 1) // self._column)
            self.virtual_size = Size(0, -(-len(values) // self._length))

    def action_move(self, across: int, down: int) -> None:
        if down == -1 and self.heap < self._length:
            self.screen.focus_previous()
        elif self.table is not None:
            self.heap = min(max(self.heap + across + down * self._length, 0), len(self.table.values) - 1)
            self.scroll_to_region(Region(0, self.heap // self._length, 1, 1), animate=False, force=True)

    def on_mouse_move(self, event: events.MouseMove) -> None:
        column = (event.x - self._margin) // self._column
        heap = (event.y + self.scroll_offset.y) * self._length + column
        if self.table is not None and 0 <= column < self._length and 0 <= heap < len(self.table.values):
            self.heap = heap

    def render_line(self, y: int) -> Strip:
        start, palette, text = (y + self.scroll_offset.y) * self._length, self.look.palette, Text()
        if self.table is not None and start < len(self.table.values):
            period = self.table.period
            text.append(f"{start}:".rjust(self._margin), palette.muted)
            for heap, value in enumerate(self.table.values[start : start + self._length], start):
                colour = palette.sides[0] if period and heap >= period.start else palette.text
                lit = heap == self.heap or heap in self._reached
                text.append(" " * (self._column - len(str(value))))
                text.append(
                    str(value),
                    Style(color=palette.accent if lit else colour, bold=lit, reverse=heap == self.heap),
                )
        return (
            Strip(text.render(self.app.console))
            .apply_style(self.rich_style)
            .crop_extend(0, self.size.width, self.rich_style)
        )
