"""A game's card on the menu: a small picture, its name, and the stars won on its ladder."""

import re
from dataclasses import dataclass
from functools import cache
from itertools import starmap
from textwrap import wrap

from rich.style import Style
from textual import events
from textual.binding import Binding
from textual.message import Message
from textual.reactive import reactive

from games.game import AnyGame
from tui.drawing.banner import star_row
from tui.drawing.canvas import Runs, width_of
from tui.widgets.drawn_rows import DrawnRows
from tui.widgets.styled import Styled

_PICTURE_WIDTH, _PICTURE_ROWS = 7, 3


@cache
def _wishing(style: str, wish: str) -> Style:
    return Style.parse(style) + Style(meta={"wish": wish})


class GameCard(Styled, can_focus=True):
    BINDINGS = [
        Binding("enter,space", "choose('play')", "play", tooltip="Play this game; the arrow keys choose"),
        Binding("s", "choose('setup')", "setup", tooltip="Choose the board, the rules and the opponent"),
        Binding("L", "choose('ladder')", "ladder", tooltip="See this game's ladder, and choose a rung"),
    ]

    stars: reactive[tuple[bool, ...]] = reactive(())
    starts_here: reactive[bool] = reactive(False)

    @dataclass
    class Chosen(Message):
        """The wish is to play, or for the setup or the ladder."""

        game: type[AnyGame]
        wish: str

    def __init__(self, game: type[AnyGame]) -> None:
        super().__init__(id=game.key)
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
            """Blanks keep the colour before them, since each change of style costs time at launch."""
            shown, colour = signs.get(sign, (sign, palette.muted))
            return shown + blanks, colour

        rows = [row.ljust(_PICTURE_WIDTH) for row in [*self.game.picture, "", ""][:_PICTURE_ROWS]]
        return [list(starmap(run, re.findall("(.)( *)", row))) for row in rows]

    def _footing(self) -> Runs:
        palette = self.look.palette
        if self.starts_here:
            return [("start here", f"bold {palette.good}")]
        stars = [(star, _wishing(style, "ladder")) for star, style in star_row(self.stars, self.look)]
        if not (self.has_focus or self.mouse_hover):
            return stars
        return [*stars, (" ", ""), ("setup", _wishing(f"underline {palette.text}", "setup"))]

    def render(self) -> DrawnRows:
        palette, (width, height) = self.look.palette, self.size
        title = self.game.title.center(width), f"bold reverse {palette.accent}" if self.has_focus else "bold"
        tagline = [*wrap(self.game.tagline, max(width, 8)), ""][:2] if height > _PICTURE_ROWS + 3 else []
        rows = [*self._picture(), [title], *([(line, palette.muted)] for line in tagline), self._footing()]
        return DrawnRows([(" " * ((width - width_of(row)) // 2), ""), *row] for row in rows)

    def action_choose(self, wish: str) -> None:
        self.post_message(self.Chosen(self.game, wish))

    def on_click(self, event: events.Click) -> None:
        self.action_choose(event.style.meta.get("wish", "play"))
