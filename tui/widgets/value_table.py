"""A Grundy sequence in rows, with a cursor that the keys and the pointer move."""

from math import ceil

from rich.style import Style
from rich.text import Text
from textual import events
from textual.binding import Binding
from textual.reactive import reactive
from textual.strip import Strip

from ai.study.grundy_table import GrundyTable
from tui.text.grundy import row_length
from tui.widgets.scrolled_rows import ScrolledRows


class ValueTable(ScrolledRows, inherit_bindings=False):
    """Shows a `table`. The cursor is on `heap`, and the heaps that one move reaches from it stand out."""

    DEFAULT_CSS = "ValueTable { background: $surface; }"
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
    _margin = _column_width = _heaps_a_row = 1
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
            self._margin = len(str(len(values))) + 2
            self._column_width = max(len(str(max(values))) + 1, 2)
            self._heaps_a_row = row_length(
                self.table.period, (self.size.width - self._margin - 1) // self._column_width
            )
            self.set_row_count(ceil(len(values) / self._heaps_a_row))

    def action_move(self, across: int, down: int) -> None:
        if down == -1 and self.heap < self._heaps_a_row:
            self.screen.focus_previous()
        elif self.table is not None:
            self.heap = min(max(self.heap + across + down * self._heaps_a_row, 0), len(self.table.values) - 1)
            self.scroll_to_row(self.heap // self._heaps_a_row)

    def on_mouse_move(self, event: events.MouseMove) -> None:
        column = (event.x - self._margin) // self._column_width
        heap = self.row_at(event.y) * self._heaps_a_row + column
        if self.table is not None and 0 <= column < self._heaps_a_row and 0 <= heap < len(self.table.values):
            self.heap = heap

    def render_line(self, y: int) -> Strip:
        start = self.row_at(y) * self._heaps_a_row
        text = Text()
        if self.table is not None and start < len(self.table.values):
            text.append(f"{start}:".rjust(self._margin), self.look.palette.muted)
            for heap, value in enumerate(self.table.values[start : start + self._heaps_a_row], start):
                text.append(" " * (self._column_width - len(str(value))))
                text.append(str(value), self._style_of(heap, self.table))
        return self.as_line(text)

    def _style_of(self, heap: int, table: GrundyTable) -> Style:
        palette = self.look.palette
        if heap == self.heap or heap in self._reached:
            return Style(color=palette.accent, bold=True, reverse=heap == self.heap)
        repeats = table.period is not None and heap >= table.period.start
        return Style(color=palette.sides[0] if repeats else palette.text, bold=False, reverse=False)
