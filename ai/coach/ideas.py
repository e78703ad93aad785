"""An idea is one thing that a move does. A theme is a kind of idea, with the ways of saying it."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from ai.reasons import Reason, Wording
from games.game import Pick


@dataclass(frozen=True)
class Theme:
    """Call it with the places and the blanks of one idea."""

    kind: str
    fact: str
    """What the move does. It follows a sentence that names the move, and so begins with "It"."""
    nudge: str = ""
    """The same idea without the move."""
    news: str = ""
    """The same idea, told of the move that has just been played."""
    singular: str = ""
    """The fact when the blank `n` is 1."""
    wins: bool = False
    """Whether every move with this idea wins."""
    loses: bool = False
    """Whether every move with this idea loses."""

    def __call__(self, places: Iterable[Pick] = (), /, **blanks: object) -> "Idea":
        return Idea(self, frozenset(places), blanks)


@dataclass(frozen=True)
class Idea:
    theme: Theme
    places: frozenset[Pick]
    """The places that it speaks of, as they are named before the move."""
    blanks: Mapping[str, object]

    @property
    def decides(self) -> bool:
        return self.theme.wins or self.theme.loses

    def fact(self) -> Reason:
        return Wording(self.theme.kind, self.theme.fact, self.theme.singular)(self.places, **self.blanks)

    def news(self) -> Reason:
        return Wording(self.theme.kind, self.theme.news)(self.places, **self.blanks)

    def nudge(self, area: Iterable[Pick]) -> Reason:
        """Return the nudge, which marks the area to look in."""
        return Wording(self.theme.kind, self.theme.nudge)(area, **self.blanks)
