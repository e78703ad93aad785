"""The core of the game interface: all that a game must define."""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from typing import ClassVar, Generic

from games.interface.configured import Configured
from games.interface.words import Move, P, Picks, Result
from games.views import View


class Core(Configured, ABC, Generic[P]):
    """The rules of a game. Declare each option as an attribute: `misere = Switch(...)`."""

    key: ClassVar[str]
    """The game's name on the command line and in files: `tactix`."""
    title: ClassVar[str]
    """The game's name for people: `Tac-Tix`."""
    decided_by_last_move: ClassVar[bool] = True
    """Whether the game ends just when the mover has no move. A game that overrides `winner` says False."""

    @abstractmethod
    def start(self) -> P:
        """Return the position in which play begins."""

    @abstractmethod
    def moves(self, position: P) -> Iterator[Move]:
        """Yield every legal move once, and none when the game is over."""

    @abstractmethod
    def play(self, position: P, move: Move) -> P:
        """Return the position after a legal move. The move is not checked again."""

    @abstractmethod
    def view(self, position: P, picks: Picks = ()) -> View:
        """Return what the board looks like, when these picks of the next move have been made."""

    @property
    def last_move_wins(self) -> bool:
        """Whether the player who cannot move loses (normal play), rather than wins (misère play)."""
        return True

    def winner(self, position: P) -> Result | None:
        """Return the result, or None while the game goes on."""
        if next(self.moves(position), None) is not None:
            return None
        return Result.won_by(position.to_move.other if self.last_move_wins else position.to_move)
