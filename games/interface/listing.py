"""How a game is offered on the menu, in the setup form and on the ladder."""

from collections.abc import Mapping, Sequence
from enum import StrEnum
from typing import ClassVar, Self

from games.interface.configured import Configured
from games.options import Setting


class Family(StrEnum):
    """The heading under which the menu lists a game."""

    HEAPS = "Heap games"
    GRID = "Grids, trees and sums"
    CONNECTION = "Connection games"
    PLUGIN = "Your games"


class Level:
    """One level of a ladder: the idea that it teaches, in a few words, and the game's options."""

    def __init__(self, idea: str, **settings: Setting) -> None:
        self.idea = idea
        self.settings = settings


class Listing(Configured):
    """A game's card on the menu, and the choices of options that are suggested for it."""

    family: ClassVar[Family] = Family.GRID
    tagline: ClassVar[str] = ""
    """What the game is, in two lines of 17 characters."""
    picture: ClassVar[tuple[str, ...]] = ("", "", "")
    """Three rows of seven signs for the menu: x and o for the sides, * a counter, $ a coin, . a place."""
    presets: ClassVar[Mapping[str, Mapping[str, Setting]]] = {"Standard": {}}
    """Named choices of options. The first is the one for a newcomer."""
    ladder: ClassVar[Sequence[Level]] = ()
    """Five levels. Where it is known who wins, that must be whoever starts."""
    page: ClassVar[str] = ""
    """The rules page, if it is not a file in `games/pages`."""
    rules_in_brief: ClassVar[str] = ""
    """A plug-in's rules in a few sentences, for a printed question."""
    lessons: ClassVar[Sequence[str]] = ()
    """The TOML of each lesson that a plug-in brings."""

    @classmethod
    def first_preset(cls) -> Self:
        """Return the game with the options that a newcomer gets."""
        return cls(**next(iter(cls.presets.values())))
