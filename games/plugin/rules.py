"""What the author of a plug-in fills in. These classes are kept apart from `Game`, so that can change."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from typing import ClassVar, Generic, TypeVar

from games.plugin.board import Board
from games.views import counter_name

B = TypeVar("B")


class Rules(ABC, Generic[B]):
    """The rules of a game on boards of the type `B`. A subclass's docstring is its rules page."""

    key: ClassVar[str]
    title: ClassVar[str]
    tagline: ClassVar[str] = ""
    start: ClassVar[str]
    impartial: ClassVar[bool] = False
    local: ClassVar[bool] = False
    """Whether a move sees and changes only one heap, or one connected group of pieces."""
    how_to_win: ClassVar[str] = ""
    lessons: ClassVar[Sequence[str]] = ()

    @abstractmethod
    def moves(self, board: B, side: str) -> Iterable[tuple[Sequence[str], B]]:
        """Yield each move of `blue` or `red`: the places that are clicked, and the board that it leaves."""

    def winner(self, board: B, side: str) -> str | None:
        """Return who has won, with `side` to move. Unless this is overridden, the last move decides."""
        return None

    def verdict(self, board: B, side: str) -> tuple[bool, str] | None:
        """Return whether `side` wins by moving first and why, where a formula says so."""
        return None


class Cells(Rules[Board]):
    """A game of pieces on cells."""

    signs: ClassVar[Mapping[str, str]]
    """The colour of the piece that each letter stands for: `blue`, `red` or `neutral`."""
    symmetric: ClassVar[bool] = False
    fixed_size: ClassVar[bool] = False


class Squares(Cells):
    """A game on a rectangle of squares. A strip is a rectangle of one row."""


class Hexagons(Cells):
    """A game on a rhombus of hexagons."""


class Heaps(Rules[tuple[int, ...]]):
    """A game on heaps of counters, whose board is the tuple of their sizes."""


def counter(heap: int, place: int) -> str:
    """Return the name of a counter. Heaps count from 0, and a heap's counters from 1 at the left."""
    return counter_name(heap, place)
