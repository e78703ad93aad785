"""What the solver finds. Sets of cells are masks of the whole board."""

from typing import NamedTuple


class Proof(NamedTuple):
    """A proved win, with the cells that it needs."""

    winner: int
    """A colour."""
    carrier: int
    """The empty cells that the winner needs. The loser could be given all the others."""
    move: int | None
    """The cell that the winner plays first. None if it wins whoever is to move."""


class Threat(NamedTuple):
    """What the opponent is proved to threaten."""

    must_play: int
    """Every move outside these cells loses."""
    carrier: int
    """The cells with which the opponent beats those moves."""
