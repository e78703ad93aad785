"""A list of saved games that draws only the rows in sight, and so opens at once however long it is."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime

from rich.text import Text
from textual import events
from textual.binding import Binding
from textual.geometry import Region, Size
from textual.message import Message
from textual.reactive import reactive
from textual.scroll_view import ScrollView
from textual.strip import Strip

from games.text import plain
from tui.storage.library import Entry, Status
from tui.widgets.styled import Styled


def columns(width: int, mark: str, *cells: str) -> Text:
    """Date, game, players, result and moves. The game and the players share what room is left."""
    spare = max(width - 33, 8)
    line = Text(mark)
    for cell, room in zip(cells, (10, spare - spare // 2, spare // 2 - 1, 11, 5), strict=True):
        text = Text(cell)
        text.truncate(room, overflow="ellipsis", pad=True)
        line.append_text(text).append(" ")
    return line


class GameList(ScrollView, Styled, can_focus=True, inherit_bindings=False):
    DEFAULT_CSS = (
        "GameList { height: 1fr; overflow: hidden auto; scrollbar-size: 1 1; background: $background; }"
    )
    BINDINGS = [
        Binding("up", "move(-1)", show=False),
        Binding("down", "move(1)", show=False),
        Binding("pageup", "move(-15)", show=False),
        Binding("pagedown", "move(15)", show=False),
        Binding("home", "move(-1000000000)", show=False),
        Binding("end", "move(1000000000)", show=False),
    ]

    entries: reactive[Sequence[Entry]] = reactive(())
    index: reactive[int] = reactive(0)

    @dataclass
    class Highlighted(Message):
        entry: Entry | None

    class Opened(Message):
        pass

    @property
    def entry(self) -> Entry | None:
        return self.entries[self.index] if self.index < len(self.entries) else None

    def watch_entries(self) -> None:
        self.virtual_size = Size(0, len(self.entries) + 1)
        self.action_move(0)

    def action_move(self, rows: int) -> None:
        self.index = max(min(self.index + rows, len(self.entries) - 1), 0)
        self.scroll_to_region(Region(0, self.index, 1, 2), animate=False, force=True)
        self.post_message(self.Highlighted(self.entry))

    def on_click(self, event: events.Click) -> None:
        row = event.y - 1 + self.scroll_offset.y
        if event.y > 0 and row < len(self.entries):
            self.action_move(row - self.index)
            if event.chain > 1:
                self.post_message(self.Opened())

    def render_line(self, y: int) -> Strip:
        palette, width = self.look.palette, self.scrollable_content_region.width
        row, background = y - 1 + self.scroll_offset.y, palette.background
        line, colour = Text(), palette.muted
        if y == 0:
            line = columns(width, "  ", "Date", "Game", "Players", "Result", "Moves")
        elif row < len(self.entries):
            entry = self.entries[row]
            cells = (
                f"{datetime.fromtimestamp(entry.updated):%Y-%m-%d}",
                entry.title,
                entry.players,
                entry.status,
            )
            line = columns(
                width, "> " if row == self.index else "  ", *map(plain, cells), f"{entry.plies:>5}"
            )
            colours: dict[str, str] = {Status.WON: palette.good, Status.LOST: palette.bad}
            colour = colours.get(entry.status, palette.text)
            background = palette.bar if row == self.index else background
        line.truncate(width, pad=True)
        line.stylize(f"{colour} on {background}")
        return Strip(line.render(self.app.console), width)
