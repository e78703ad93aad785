"""A game's card on the menu: a small picture, its name, and the stars won on its ladder."""

import re
from dataclasses import dataclass
from functools import cache
from itertools import starmap
from textwrap import wrap

from rich.style import Style
from textual import events
from textual.binding import Binding
from textual.color import Color
from textual.geometry import Region
from textual.message import Message
from textual.reactive import reactive
from textual.strip import Strip

from games.game import AnyGame
from tui.drawing.banner import star_row
from tui.drawing.canvas import Runs, width_of
from tui.widgets.drawn_rows import strip_of
from tui.widgets.styled import Styled

_PICTURE_WIDTH = 7
_PICTURE_ROWS = 3
_FRAMED_ROWS = 9


@cache
def _wishing(style: str, wish: str) -> Style:
    """Return a style on which a click chooses the card with this wish."""
    return Style.parse(style) + Style(meta={"wish": wish})


class GameCard(Styled, can_focus=True):
    BINDINGS = [
        Binding("enter,space", "choose('play')", "play", tooltip="Play this game; the arrow keys choose"),
        Binding("s", "choose('setup')", "setup", tooltip="Choose the board, the rules and the opponent"),
        Binding("L", "choose('ladder')", "ladder", tooltip="See this game's ladder, and choose a level"),
    ]

    stars: reactive[tuple[bool, ...]] = reactive(())
    starts_here: reactive[bool] = reactive(False)
    is_unfinished: reactive[bool] = reactive(False)

    @dataclass
    class Chosen(Message):
        """The card was chosen. The wish is `play`, `setup` or `ladder`."""

        game: type[AnyGame]
        wish: str

    def __init__(self, game: type[AnyGame]) -> None:
        super().__init__()
        self.game = game

    def _picture(self) -> list[Runs]:
        look, palette = self.look, self.look.palette
        signs = {
            ".": (look.stones[0], palette.faint),
            "x": (look.stones[1], palette.sides[0]),
            "o": (look.stones[2], palette.sides[1]),
            "n": (look.stones[3], palette.counter),
            "*": (look.counter, palette.counter),
            "$": (look.counter, palette.coin[0]),
            "#": ("#" if look.ascii else "■", palette.coin[1] if palette.dark else palette.accent),
            "!": ("I" if look.ascii else "♟", palette.counter),
            "Q": ("Q" if look.ascii else "♛", palette.accent),
            "|": ("|" if look.ascii else "┃", palette.sides[0]),
            "=": ("=" if look.ascii else "━", palette.sides[1]),
        }

        def run(sign: str, blanks: str) -> tuple[str, str]:
            """Return a sign with the blanks after it, in one style, since each change of style costs time."""
            shown, colour = signs.get(sign, (sign, palette.muted))
            return shown + blanks, colour

        rows = [row.ljust(_PICTURE_WIDTH) for row in [*self.game.picture, "", ""][:_PICTURE_ROWS]]
        return [list(starmap(run, re.findall("(.)( *)", row))) for row in rows]

    def _footing(self) -> Runs:
        palette = self.look.palette
        if self.starts_here:
            return [("start here", f"bold {palette.good}")]
        stars = [(star, _wishing(style, "ladder")) for star, style in star_row(self.stars, self.look)]
        setup = ("setup", _wishing(f"underline {palette.text}", "setup"))
        is_pointed_at = self.has_focus or self.mouse_hover
        if self.is_unfinished and not is_pointed_at:
            return [*stars, (" go on", palette.accent)]
        return [*stars, (" ", ""), setup] if is_pointed_at else stars

    def _rows(self, width: int, height: int) -> list[Runs]:
        palette = self.look.palette
        name = self.game.title.center(width)[:width]
        title = name, f"bold reverse {palette.accent}" if self.has_focus else "bold"
        tagline = [*wrap(self.game.tagline, max(width, 8)), ""][:2] if height > _PICTURE_ROWS + 3 else []
        rows = [*self._picture(), [title], *([(line, palette.muted)] for line in tagline), self._footing()]
        spares = (width - width_of(row) for row in rows)
        return [
            [(" " * (spare // 2), ""), *row, (" " * (spare - spare // 2), "")]
            for row, spare in zip(rows, spares, strict=True)
        ]

    def _framed(self, width: int, height: int) -> list[Runs]:
        palette, bar = self.look.palette, "─" * (width - 2)
        colour = palette.muted if self.mouse_hover else palette.bar
        if self.has_focus:
            colour = palette.accent
        inside = ([("│", colour), *row, ("│", colour)] for row in self._rows(width - 2, height - 2))
        return [[(f"╭{bar}╮", colour)], *inside, [(f"╰{bar}╯", colour)]]

    def render_lines(self, crop: Region) -> list[Strip]:
        """Draw the card with its frame. Textual's own borders for so many cards would slow the launch."""
        palette, (width, height) = self.look.palette, self.outer_size
        if height >= _FRAMED_ROWS:
            rows, paper = self._framed(width, height), palette.background
        else:
            rows = self._rows(width, height)
            paper = palette.bar if self.has_focus or self.mouse_hover else palette.surface
        base = Style.parse(f"{palette.text} on {paper}")
        strips = [strip_of(row, base).crop(*crop.column_span) for row in rows[crop.y : crop.bottom]]
        for line_filter in self.get_line_filters():
            strips = [strip.apply_filter(line_filter, Color.parse(paper)) for strip in strips]
        return strips

    def watch_mouse_hover(self) -> None:
        self.refresh()

    def action_choose(self, wish: str) -> None:
        self.post_message(self.Chosen(self.game, wish))

    def on_click(self, event: events.Click) -> None:
        self.action_choose(event.style.meta.get("wish", "play"))
