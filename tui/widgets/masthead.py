"""The top of the menu: the title, and how far the player has come."""

from rich.text import Text
from textual.reactive import reactive

from tui.drawing.banner import banner
from tui.widgets.drawn_rows import DrawnRows
from tui.widgets.styled import Styled

_ASCII_TITLE = (" _ _ ._ _ |_ o  _|_   o", "(_(_)| | ||_)|-- |_|_||")
_ROOM_FOR_PROGRESS, _GAP = 33, 3


class Masthead(Styled):
    progress: reactive[tuple[str, ...]] = reactive(())

    def render(self) -> DrawnRows:
        look, palette, (width, height) = self.look, self.look.palette, self.size
        beside = width > 2 * _ROOM_FOR_PROGRESS
        if look.ascii:
            title = [
                Text.assemble((row[:14], palette.sides[0]), (row[14:], palette.sides[1]))
                for row in _ASCII_TITLE
            ]
        else:
            colours = [palette.sides[0]] * 5 + [palette.accent] + [palette.sides[1]] * 3
            title = list(
                banner(
                    "COMBI-TUI", colours, look, width - beside * (_ROOM_FOR_PROGRESS + _GAP), height
                ).split()
            )
        notes = [
            Text("combi-tui: see who wins, and why", "bold"),
            *(Text(it, palette.muted) for it in self.progress),
        ]
        notes = [Text()] * ((len(title) - len(notes)) // 2) + notes if beside else []
        left = " " * ((width - len(title[0]) - beside * (_ROOM_FOR_PROGRESS + _GAP)) // 2)
        rows = [*title, *[Text(" " * len(title[0]))] * (len(notes) - len(title))]
        lines = (
            Text.assemble(left, row, " " * _GAP * beside, *notes[y : y + 1]) for y, row in enumerate(rows)
        )
        return DrawnRows(lines, self.app.console)
