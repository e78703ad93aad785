"""What the calculator answers: text and numbers only, so that it can cross between processes."""

from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction

Wall = tuple[tuple[Fraction, Fraction], ...]
"""The corners of one side of a thermograph, as temperature and value."""
_SATISFYING = {
    "==": ("=",),
    "!=": ("<", ">", "||"),
    "<": ("<",),
    "<=": ("<", "="),
    ">": (">",),
    ">=": (">", "="),
}
WHO_WINS = {
    "L": "Left wins, whoever moves first.",
    "R": "Right wins, whoever moves first.",
    "N": "Whoever moves first wins.",
    "P": "Whoever moves first loses.",
}
RELATIONS = {
    "<": "The first is less: it is better for Right than the second.",
    "=": "They are equal: either can replace the other in any sum.",
    ">": "The first is greater: it is better for Left than the second.",
    "||": "They are confused: whoever moves first wins their difference.",
}


@dataclass(frozen=True)
class ValueTree:
    """A position in a game's tree."""

    text: str
    lefts: tuple["ValueTree", ...] = ()
    rights: tuple["ValueTree", ...] = ()
    cut: bool = False
    """Whether it has options that are not listed."""


@dataclass(frozen=True)
class Evaluation:
    """All that the calculator says about one game."""

    value: str | None
    """None when the canonical form is too long to write."""
    outcome: str
    birthday: int
    left_stop: str
    right_stop: str
    mean: str
    temperature: str
    atomic_weight: str | None
    moves: tuple[str, str]
    """A sentence each on how Left and Right win moving first, or that they cannot."""
    tree: ValueTree
    walls: tuple[Wall, Wall] = ((), ())
    steps: tuple[str, ...] | None = None
    """The form as it was given, and each step to the canonical one. None where the options are too many."""


@dataclass(frozen=True)
class Comparison:
    """How two games compare. `asked` is the sign that was typed, or `?` for none."""

    relation: str
    one: str
    other: str
    asked: str = "?"

    @property
    def holds(self) -> bool | None:
        """Whether the sign that was typed is true, or None if none was."""
        return None if self.asked == "?" else self.relation in _SATISFYING[self.asked]


@dataclass(frozen=True)
class Generation:
    """The games born by one day."""

    day: int
    games: tuple[str, ...]
    covers: tuple[tuple[str, str], ...]
    """Each pair (greater, lesser) with nothing between; left empty where there are too many to draw."""


@dataclass(frozen=True)
class OptionLists:
    """The options of a game's canonical form."""

    sides: Mapping[str, tuple[str, ...]]
    """The options under `left` and `right`, for whichever was asked."""


Answer = Evaluation | Comparison | Generation | OptionLists


@dataclass(frozen=True)
class Calculation:
    """The answer to one input, and what the calculator keeps from it."""

    answer: Answer
    names: Mapping[str, str]
    """Every name so far, with an expression for it that needs no other."""
    playable: str
    """The game, or the difference of two that were compared, as a sum. Empty if there is none."""
