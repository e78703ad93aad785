"""The colours of each theme and of each set of stones. All are among the 256 that most terminals have."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cache
from typing import Any, NamedTuple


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
    coin: tuple[str, str]
    """Bright, and faded."""
    board: tuple[str, str]
    """The second is for alternate squares."""
    tints: tuple[str, ...]
    """Backgrounds that tell the independent parts of a board apart."""
    cell: str
    """An empty hexagon or pentagon."""
    region: str
    """The background of the area that a nudge points to."""
    good: str
    bad: str
    accent: str

    def tint(self, part: int) -> str:
        return self.tints[part % len(self.tints)]


_DARK = Palette(
    dark=True,
    background="#121212",
    surface="#1c1c1c",
    bar="#303030",
    text="#e4e4e4",
    muted="#9e9e9e",
    faint="#6c6c6c",
    sides=("#00afff", "#ff875f"),
    faded_sides=("#005f87", "#875f5f"),
    counter="#d7d7af",
    faded_counter="#87875f",
    coin=("#ffd700", "#af8700"),
    board=("#303030", "#262626"),
    tints=("#005f00", "#5f005f", "#00005f", "#5f5f87", "#005f5f", "#5f0000"),
    cell="#3a3a3a",
    region="#878700",
    good="#5fd787",
    bad="#ff5fd7",
    accent="#ffd75f",
)
_LIGHT = Palette(
    dark=False,
    background="#ffffff",
    surface="#eeeeee",
    bar="#dadada",
    text="#1c1c1c",
    muted="#585858",
    faint="#8a8a8a",
    sides=("#005fd7", "#d75f00"),
    faded_sides=("#87afd7", "#d7af87"),
    counter="#5f5f87",
    faded_counter="#afafd7",
    coin=("#d7af00", "#d7d7af"),
    board=("#e4e4e4", "#eeeeee"),
    tints=("#d7ffd7", "#ffd7ff", "#d7d7ff", "#ffd7af", "#afffff", "#ffd7d7"),
    cell="#dadada",
    region="#ffff87",
    good="#008700",
    bad="#d70087",
    accent="#875f00",
)
_WOOD = replace(
    _LIGHT,
    text="#000000",
    muted="#3a3a3a",
    faint="#5f5f5f",
    sides=("#000000", "#ffffff"),
    faded_sides=("#6c6c6c", "#d7d7d7"),
    counter="#875faf",
    faded_counter="#af87af",
    board=("#d7af87", "#af875f"),
    tints=("#87af87", "#d787af", "#8787d7", "#afaf5f", "#5fafaf", "#d7875f"),
    cell="#d7af87",
    region="#ffff87",
    good="#005f00",
    accent="#870000",
)
_THEMES = {"dark": _DARK, "light": _LIGHT}


class StoneSet(NamedTuple):
    names: tuple[str, str]
    changes: Mapping[str, Mapping[str, Any]]
    """For each theme, how its palette differs."""
    on_board: Palette | None = None
    """The colours on the board itself, for stones that would not show on the theme's own."""


STONE_SETS = {
    "blue-red": StoneSet(("Blue", "Red"), {}),
    "red-blue": StoneSet(
        ("Red", "Blue"),
        {
            name: {"sides": theme.sides[::-1], "faded_sides": theme.faded_sides[::-1]}
            for name, theme in _THEMES.items()
        },
    ),
    "black-white": StoneSet(
        ("Black", "White"),
        {
            "dark": {"sides": ("#8a8a8a", "#ffffff"), "faded_sides": ("#585858", "#bcbcbc")},
            "light": {"sides": ("#000000", "#8a8a8a"), "faded_sides": ("#585858", "#c6c6c6")},
        },
        _WOOD,
    ),
    # They differ in lightness too, and nothing else rests on telling red from green.
    "colour-blind": StoneSet(
        ("Blue", "Orange"),
        {
            "dark": {
                "sides": ("#0087ff", "#ffaf00"),
                "faded_sides": ("#005f87", "#875f00"),
                "good": "#87ffff",
                "bad": "#d787d7",
                "accent": "#ffffff",
                "region": "#6c6c6c",
            },
            "light": {
                "sides": ("#0000af", "#d78700"),
                "good": "#0087af",
                "bad": "#870087",
                "accent": "#000000",
                "region": "#b2b2b2",
            },
        },
    ),
}


def palette_of(theme: str, stones: str) -> Palette:
    return replace(_THEMES[theme], **STONE_SETS[stones].changes.get(theme, {}))


@cache
def ink_on(colour: str) -> str:
    """Return black or white, whichever reads better on this colour."""
    red, green, blue = bytes.fromhex(colour[1:])
    return "#000000" if 3 * red + 6 * green + blue > 1150 else "#ffffff"


# The command line cannot know the terminal's background, so it uses the terminal's own colours.
PLAIN = Palette(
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
    coin=("default",) * 2,
    board=("default",) * 2,
    tints=("default",),
    cell="default",
    region="default",
    good="green",
    bad="red",
    accent="yellow",
)
