"""A game's card on the menu: a small picture, its name and what it is."""

from dataclasses import dataclass
from textwrap import wrap

from rich.text import Text
from textual.binding import Binding
from textual.message import Message

from games.game import AnyGame
from tui.widgets.styled import Styled

PICTURE_WIDTH = 7


class GameCard(Styled, can_focus=True):
    BINDINGS = [Binding("enter,space", "choose", "play", tooltip="Set up this game; the arrow keys choose")]

    @dataclass
    class Chosen(Message):
        game: type[AnyGame]

    def __init__(self, game: type[AnyGame]) -> None:
        super().__init__(id=game.key)
        self.game = game

    def render(self) -> Text:
        look, palette = self.look, self.look.palette
        signs = {
            ".": (look.stones[0], palette.faint),
            "x": (look.stones[1], palette.sides[0]),
            "o": (look.stones[2], palette.sides[1]),
            "n": (look.stones[3], palette.counter),
            "*": (look.counter, palette.counter),
        }
        title = Text(self.game.title, f"bold reverse {palette.accent}" if self.has_focus else "bold")
        margin = PICTURE_WIDTH + (3 if self.size.width > 30 else 1)
        tagline = wrap(self.game.tagline, max(self.size.width - margin, 8))
        words = [title, *(Text(line, palette.muted) for line in tagline)]
        lines = []
        for row in range(max(len(self.game.picture), len(words))):
            picture = "".join(self.game.picture[row : row + 1]).ljust(margin)
            lines.append(Text.assemble(*(signs.get(sign, sign) for sign in picture), *words[row : row + 1]))
        return Text("\n").join(lines)

    def action_choose(self) -> None:
        self.post_message(self.Chosen(self.game))

    def on_click(self) -> None:
        self.action_choose()
