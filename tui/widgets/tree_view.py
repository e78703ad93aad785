"""A decision tree as an outline. Only the rows in sight are drawn."""

from rich.style import Style
from rich.text import Text
from textual import events
from textual.binding import Binding
from textual.message import Message
from textual.strip import Strip

from ai.study.tree.nodes import DecisionTree, Node
from games.text import counted
from tui.text.tree import Row, node_text, rows_of
from tui.widgets.scrolled_rows import ScrolledRows

_ROOM_FOR_A_ROW = 28
_INDENT = 2


class TreeView(ScrolledRows, inherit_bindings=False):
    """An outline with a cursor. It asks its screen for the branches of a node that is opened."""

    DEFAULT_CSS = "TreeView { background: $surface; }"
    BINDINGS = [
        Binding("right", "open", "open", tooltip="Show the moves from here, or go to the first of them"),
        Binding("left", "close", "close", tooltip="Hide the moves from here, or go one move back"),
        Binding("space", "flip", show=False),
        Binding("up", "step(-1)", show=False),
        Binding("down", "step(1)", show=False),
        Binding("pageup", "page(-1)", show=False),
        Binding("pagedown", "page(1)", show=False),
        Binding("home", "jump(0)", show=False),
        Binding("end", "jump(-1)", show=False),
    ]

    class Moved(Message):
        """The selection, or the rows in sight, have changed."""

    class PageWanted(Message):
        """A node has joined `listing`."""

    def __init__(self, decisions: DecisionTree) -> None:
        super().__init__()
        self._decisions = decisions
        self.rows = list(rows_of(decisions.root))
        self.cursor = 0
        self.listing: list[Node] = []
        """The nodes that wait for a page of branches."""

    @property
    def selected(self) -> Node:
        return self.rows[self.cursor].node

    @property
    def in_sight(self) -> list[Node]:
        top = self.scroll_offset.y
        return [row.node for row in self.rows[top : top + self.size.height]]

    def rebuild(self) -> None:
        """Follow a change in the tree's shape. The cursor keeps to its node, or else to its place."""
        was = self.rows[self.cursor]
        self.rows = list(rows_of(self._decisions.root))
        same = (index for index, row in enumerate(self.rows) if row.node is was.node and not was.more)
        self.cursor = next(same, min(self.cursor, len(self.rows) - 1))
        self.set_row_count(len(self.rows))
        self.refresh()
        self.post_message(self.Moved())

    def reveal(self, node: Node) -> None:
        """Scroll as near to a node as keeps the cursor in sight."""
        for index, row in enumerate(self.rows):
            if row.node is node:
                self.scroll_to_row(index)
        self.scroll_to_row(self.cursor)

    def watch_scroll_y(self, old_value: float, new_value: float) -> None:
        super().watch_scroll_y(old_value, new_value)
        self.post_message(self.Moved())

    def on_resize(self) -> None:
        self.post_message(self.Moved())

    @property
    def _shift(self) -> int:
        """How much indentation is left out, so that a deep selection stays readable."""
        indent = _INDENT * len(self.rows[self.cursor].last_at)
        levels_that_fit = max(self.size.width - _ROOM_FOR_A_ROW, 0) // _INDENT
        return max(0, indent - levels_that_fit * _INDENT)

    def _text(self, row: Row) -> Text:
        palette = self.look.palette
        if row.more:
            unlisted = (row.node.total or 0) - len(row.node.children)
            label = Text(counted(unlisted, "one more move", "{n} more moves"), palette.muted)
        else:
            label = node_text(self._decisions, row.node, self.look)
        guides = (row.guides(self.look)[self._shift :], palette.faint)
        handle = (f"{self._handle(row)} ", Style(color=palette.accent, meta={"handle": True}))
        return Text.assemble(guides, handle, label)

    def _handle(self, row: Row) -> str:
        """Return the sign that says whether a row can be opened or closed, or waits for its branches."""
        if row.node in self.listing:
            return "~"
        if row.more:
            return "+"
        if row.node.winner:
            return " "
        return "-" if row.node.expanded and row.node.listed else "+"

    def render_line(self, y: int) -> Strip:
        index = self.row_at(y)
        if index >= len(self.rows):
            return self.as_line(Text())
        return self.as_selectable_line(self._text(self.rows[index]), selected=index == self.cursor)

    def on_click(self, event: events.Click) -> None:
        index = self.row_at(event.y)
        if 0 <= index < len(self.rows):
            again = index == self.cursor
            self.action_jump(index)
            if again or event.style.meta.get("handle") or self.rows[index].more:
                self.action_flip()

    def action_jump(self, index: int) -> None:
        self.cursor = index % len(self.rows)
        self.scroll_to_row(self.cursor)
        self.refresh()
        self.post_message(self.Moved())

    def action_step(self, step: int) -> None:
        self.action_jump(max(0, min(self.cursor + step, len(self.rows) - 1)))

    def action_page(self, step: int) -> None:
        self.action_step(step * max(self.size.height - 1, 1))

    @property
    def _is_open(self) -> bool:
        row = self.rows[self.cursor]
        return row.node.expanded and row.node.listed > 0 and not row.more

    def action_flip(self) -> None:
        if self._is_open:
            self.action_close()
        else:
            self.action_open()

    def action_open(self) -> None:
        row = self.rows[self.cursor]
        if self._is_open:
            self.action_step(1)
        elif row.node.winner is None:
            row.node.expanded = True
            if (row.more or not row.node.listed) and row.node not in self.listing:
                self.listing.append(row.node)
                self.post_message(self.PageWanted())
            self.rebuild()

    def action_close(self) -> None:
        row = self.rows[self.cursor]
        if row.node.expanded and not row.more:
            row.node.expanded = False
            self.rebuild()
            return
        parent = row.node if row.more else row.node.parent
        if parent is not None:
            self.action_jump(next(index for index, above in enumerate(self.rows) if above.node is parent))
