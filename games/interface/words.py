"""The types in which the game interface is written."""

from collections.abc import Hashable
from enum import IntEnum, StrEnum
from typing import Protocol, TypeVar

Move = str
"""A move is its text, and has just one spelling: `a-2`."""
Pick = str
"""The name of a place on the board, or of a button. A person enters a move as a series of picks."""
Picks = tuple[Pick, ...]


class Side(IntEnum):
    """The two players, named by who began."""

    FIRST = 0
    SECOND = 1

    @property
    def other(self) -> "Side":
        """The opponent of this side."""
        return _OPPONENTS[self]

    @property
    def label(self) -> str:
        """The side as options and files spell it: `first` or `second`."""
        return self.name.lower()

    @staticmethod
    def labelled(label: str) -> "Side":
        """Return the side that has this label."""
        return Side[label.upper()]


_OPPONENTS = (Side.SECOND, Side.FIRST)


class Result(StrEnum):
    """How a game ended."""

    FIRST = "first"
    SECOND = "second"
    DRAW = "draw"

    @staticmethod
    def won_by(side: Side) -> "Result":
        """Return the result in which this side has won."""
        return Result.FIRST if side == Side.FIRST else Result.SECOND

    @property
    def side(self) -> Side | None:
        """The side that won, or None after a draw."""
        return None if self is Result.DRAW else Side[self.name]


class Position(Hashable, Protocol):
    """An immutable state of a game, with the player to move. It is usually a named tuple."""

    @property
    def to_move(self) -> Side: ...


P = TypeVar("P", bound=Position)
