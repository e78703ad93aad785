"""The top of the menu: the title, and how far the player has come."""

from textual.reactive import reactive

from tui.drawing.banner import banner
from tui.drawing.canvas import Runs, width_of
from tui.widgets.drawn_rows import DrawnRows
from tui.widgets.styled import Styled

_ASCII_TITLE = (" _ _ ._ _ |_ o  _|_   o", "(_(_)| | ||_)|-- |_|_||")
_ROOM_FOR_PROGRESS, _GAP = 33, 3


class Masthead(Styled):
    progress: reactive[tuple[str, ...]] = reactive(())

    def render(self) -> DrawnRows:
        look, palette, (width, height) = self.look, self.look.palette, self.size
        beside = width > 2 * _ROOM_FOR_PROGRESS
        aside = beside * (_ROOM_FOR_PROGRESS + _GAP)
        title: list[Runs]
        if look.ascii:
            title = [[(row[:14], palette.sides[0]), (row[14:], palette.sides[1])] for row in _ASCII_TITLE]
        else:
            colours = [palette.sides[0]] * 5 + [palette.accent] + [palette.sides[1]] * 3
            title = banner("COMBI-TUI", colours, look, width - aside, height)
        notes = [("combi-tui: see who wins, and why", "bold"), *((it, palette.muted) for it in self.progress)]
        notes = [("", "")] * ((len(title) - len(notes)) // 2) + notes if beside else []
        span = width_of(title[0])
        left, gap = (" " * ((width - span - aside) // 2), ""), (" " * _GAP * beside, "")
        rows = [*title, *[[(" " * span, "")]] * (len(notes) - len(title))]
        return DrawnRows([left, *row, gap, *notes[y : y + 1]] for y, row in enumerate(rows))
