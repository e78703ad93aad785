"""The list of saved games."""

from collections.abc import Sequence
from datetime import datetime

from rich.text import Text
from textual.reactive import reactive

from games.text import plain
from tui.storage.library import Entry, Status
from tui.widgets.line_list import LineList

_DATE_WIDTH = 10
_RESULT_WIDTH = 11
_MOVES_WIDTH = 5
_GAPS = 7


class GameList(LineList):
    """The library's entries, under a line of headings."""

    HEADINGS = 1
    entries: reactive[Sequence[Entry]] = reactive(())
    _longest_title = 0

    @property
    def entry(self) -> Entry | None:
        """The highlighted entry, or None if there are none."""
        return self.entries[self.index] if self.index < len(self.entries) else None

    def watch_entries(self) -> None:
        self._longest_title = max([len("Game"), *(len(entry.title) for entry in self.entries)]) + 1
        self.length = len(self.entries)

    def row(self, index: int, width: int) -> Text:
        palette = self.look.palette
        if index < 0:
            return self._columns(width, palette.muted, "Date", "Game", "Players", "Result", "Moves")
        entry = self.entries[index]
        date = f"{datetime.fromtimestamp(entry.updated):%Y-%m-%d}" if entry.updated else "?"
        colours: dict[str, str] = {Status.WON: palette.good, Status.LOST: palette.bad}
        words = map(plain, (date, entry.title, entry.players, entry.status))
        return self._columns(width, colours.get(entry.status, palette.text), *words, f"{entry.plies:>5}")

    def _columns(self, width: int, colour: str, *cells: str) -> Text:
        """Return a row of date, game, players, result and moves. The players get any spare room."""
        spare = max(width - _DATE_WIDTH - _RESULT_WIDTH - _MOVES_WIDTH - _GAPS, 7)
        for_game = min(self._longest_title, spare // 2 + 1)
        widths = (_DATE_WIDTH, for_game, spare - for_game, _RESULT_WIDTH, _MOVES_WIDTH)
        line = Text(" ")
        for cell, room in zip(cells, widths, strict=True):
            text = Text(cell)
            text.truncate(room, overflow="ellipsis", pad=True)
            line.append_text(text).append(" ")
        line.stylize(colour)
        return line
