"""The top of the menu: the title, and how far the player has come."""

from textual.reactive import reactive

from tui.drawing.banner import banner
from tui.drawing.canvas import Runs, width_of
from tui.widgets.drawn_rows import DrawnRows
from tui.widgets.styled import Styled

_ASCII_TITLE = (" _ _ ._ _ |_ o  _|_   o", "(_(_)| | ||_)|-- |_|_||")
_ROOM_FOR_PROGRESS = 33
_GAP = 3


class Masthead(Styled):
    progress: reactive[tuple[str, ...]] = reactive(())

    def render(self) -> DrawnRows:
        look, palette = self.look, self.look.palette
        width, height = self.size
        beside = width > 2 * _ROOM_FOR_PROGRESS
        aside = _ROOM_FOR_PROGRESS + _GAP if beside else 0
        title: list[Runs]
        if look.ascii:
            title = [[(row[:14], palette.sides[0]), (row[14:], palette.sides[1])] for row in _ASCII_TITLE]
        else:
            colours = [palette.sides[0]] * 5 + [palette.accent] + [palette.sides[1]] * 3
            title = banner("COMBI-TUI", colours, look, width - aside, height)
        notes = [
            ("combi-tui: see who wins, and why", "bold"),
            *((line, palette.muted) for line in self.progress),
        ]
        notes = notes[-max(height, 1) :]
        notes = [("", "")] * ((len(title) - len(notes)) // 2) + notes if beside else []
        span = width_of(title[0])
        left = " " * ((width - span - aside) // 2), ""
        gap = " " * _GAP if beside else "", ""
        rows = [*title, *[[(" " * span, "")]] * (len(notes) - len(title))]
        return DrawnRows([left, *row, gap, *notes[y : y + 1]] for y, row in enumerate(rows))
