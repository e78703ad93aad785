"""Colours and signs. Every colour is one of the 256 that most terminals have."""

from dataclasses import dataclass

from games.game import Side
from games.views import GridView, HeapsView, View


@dataclass(frozen=True)
class Palette:
    dark: bool
    background: str
    surface: str
    bar: str
    text: str
    muted: str
    faint: str
    sides: tuple[str, str]
    faded_sides: tuple[str, str]
    counter: str
    faded_counter: str
    tiles: tuple[str, str, str, str]
    tints: tuple[str, ...]
    """Backgrounds that tell the independent parts of a board apart."""
    heats: tuple[str, str, str]
    """Backgrounds for the moves that an estimate favours, from a little to most."""
    good: str
    bad: str
    accent: str

    def tint(self, part: int) -> str:
        return self.tints[part % len(self.tints)]


PALETTES = {
    "dark": Palette(
        dark=True,
        background="#121212",
        surface="#1c1c1c",
        bar="#303030",
        text="#e4e4e4",
        muted="#9e9e9e",
        faint="#6c6c6c",
        sides=("#00afff", "#ff875f"),
        faded_sides=("#5f87af", "#af875f"),
        counter="#d7d7af",
        faded_counter="#87875f",
        tiles=("#303030", "#444444", "#585858", "#262626"),
        tints=("#005f00", "#5f005f", "#00005f", "#5f5f00", "#005f5f", "#5f0000"),
        heats=("#5f5f00", "#878700", "#afaf00"),
        good="#5fd787",
        bad="#ff5f87",
        accent="#ffd75f",
    ),
    "light": Palette(
        dark=False,
        background="#ffffff",
        surface="#eeeeee",
        bar="#dadada",
        text="#1c1c1c",
        muted="#585858",
        faint="#8a8a8a",
        sides=("#005fd7", "#d75f00"),
        faded_sides=("#5f87af", "#af875f"),
        counter="#5f5f5f",
        faded_counter="#949494",
        tiles=("#e4e4e4", "#d0d0d0", "#bcbcbc", "#eeeeee"),
        tints=("#d7ffd7", "#ffd7ff", "#d7d7ff", "#ffffaf", "#afffff", "#ffd7d7"),
        heats=("#ffffd7", "#ffff87", "#ffd75f"),
        good="#008700",
        bad="#d7005f",
        accent="#875f00",
    ),
}


@dataclass(frozen=True)
class Look:
    palette: Palette
    ascii: bool = False
    few_colours: bool = False

    @property
    def tiled(self) -> bool:
        """Whether boards can be painted in blocks of colour, rather than drawn in signs."""
        return not (self.ascii or self.few_colours)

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

    def side_sign(self, view: View, side: Side) -> str:
        return self.stones[1 + side] if has_colours(view) else side_name(view, side)


def has_colours(view: View) -> bool:
    return not (isinstance(view, HeapsView) or (isinstance(view, GridView) and view.shows_takers))


def side_name(view: View, side: Side) -> str:
    """What the hints call a side. Where the pieces belong to nobody, the sides go by X and O."""
    return ("Blue", "Red")[side] if has_colours(view) else "XO"[side]


# The command line cannot know the terminal's background, so it uses the terminal's own colours.
PLAIN_LOOK = Look(
    Palette(
        dark=True,
        background="default",
        surface="default",
        bar="default",
        text="default",
        muted="default",
        faint="bright_black",
        sides=("blue", "red"),
        faded_sides=("blue", "red"),
        counter="default",
        faded_counter="bright_black",
        tiles=("default",) * 4,
        tints=("default",),
        heats=("default",) * 3,
        good="green",
        bad="red",
        accent="yellow",
    ),
    ascii=True,
)
