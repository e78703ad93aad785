"""How things are to be drawn: the colours, the signs and what the sides are called."""

import re
from dataclasses import dataclass
from typing import Self

from games.game import Side
from games.views import View
from tui.drawing.palettes import PLAIN, STONE_SETS, Palette, palette_of


@dataclass(frozen=True)
class Look:
    palette: Palette
    ascii: bool = False
    few_colours: bool = False
    stone_set: str = "blue-red"
    orientation: str = "flat"
    grey: bool = False
    """Whether the terminal shows every colour as a grey, as under NO_COLOR."""

    @classmethod
    def of(
        cls,
        theme: str = "dark",
        stones: str = "blue-red",
        orientation: str = "flat",
        *,
        ascii: bool = False,
        few_colours: bool = False,
        grey: bool = False,
    ) -> Self:
        return cls(palette_of(theme, stones), ascii, few_colours, stones, orientation, grey)

    @property
    def tiled(self) -> bool:
        """Whether boards can be painted in blocks of colour, rather than drawn in signs."""
        return not (self.ascii or self.few_colours)

    @property
    def needs_shapes(self) -> bool:
        """Whether a mark must show by its shape, since a tint would not."""
        return self.grey or not self.tiled

    @property
    def on_board(self) -> Palette:
        """The colours of whatever lies on a board that has stones."""
        own = STONE_SETS[self.stone_set].on_board
        return own if own and self.tiled else self.palette

    @property
    def colours(self) -> tuple[str, str]:
        """The names of the two colours, such as Blue and Red."""
        return STONE_SETS[self.stone_set].names

    @property
    def stones(self) -> str:
        """The signs for an empty place, the first side, the second side and a neutral piece."""
        return ".XO@" if self.ascii else "·●○◆"

    @property
    def dead_stones(self) -> str:
        return "xo" if self.ascii else "•◦"

    @property
    def counter(self) -> str:
        return "@" if self.ascii else "●"

    @property
    def taken(self) -> str:
        return "x" if self.ascii else "×"

    def side_sign(self, view: View, side: Side) -> str:
        return self.stones[1 + side] if view.has_colours else self.side_name(view, side)

    def side_name(self, view: View, side: Side) -> str:
        """What the hints call a side. Where the pieces belong to nobody, the sides go by X and O."""
        return (self.colours if view.has_colours else "XO")[side]

    def with_arrows(self, text: str) -> str:
        """Return values with the books' signs for up, down and a switch."""
        # Without the plus, 1*2 would read as a product.
        text = re.sub(r"(?<=\d)\*(?=\d)", " + *", text)
        if self.ascii:
            return text
        downs = re.sub(r"(?<![A-Za-z])v+(?![A-Za-z])", lambda run: "↓" * len(run[0]), text)
        return downs.replace("^", "↑").replace("+-", "±")

    def renamed(self, page: str) -> str:
        """Return a text that was written for Blue and Red, with the names of the chosen colours."""
        names = dict(zip(("Blue", "Red"), self.colours, strict=True))
        return re.sub(r"\b(Blue|Red)\b", lambda name: names[name[0]], page)


PLAIN_LOOK = Look(PLAIN, ascii=True)
