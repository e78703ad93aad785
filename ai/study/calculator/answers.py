"""What the calculator answers: text and numbers only, so that it can cross between processes."""

from dataclasses import dataclass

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


@dataclass(frozen=True)
class Comparison:
    relation: str
    one: str
    other: str


@dataclass(frozen=True)
class Generation:
    day: int
    games: tuple[str, ...]
    covers: tuple[tuple[str, str], ...]
    """Each pair (greater, lesser) with nothing between; left empty where there are too many to draw."""


Answer = Evaluation | Comparison | Generation
