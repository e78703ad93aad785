"""What is said to a player about a game and its moves."""

from typing import ClassVar

from games.interface.core import Core
from games.interface.words import Move, P, Side


class Prose(Core[P]):
    """The sentences of a game. The defaults are true of any game that its last move decides."""

    how_to_move: ClassVar[str] = ""
    """One line for a newcomer. If it is empty, the first prompt is shown instead."""

    @property
    def name(self) -> str:
        """The title, with whatever tells this game from others of its kind: `Nim 3-4-5`."""
        return self.title

    @property
    def how_to_win(self) -> str:
        """One sentence that tells a newcomer the aim."""
        if self.last_move_wins:
            return "Make the last move, and you win."
        return "Make the last move, and you lose."

    def goal(self, position: P, side: Side) -> str:
        """Return a few words on what a side must do, or "" where the board makes that plain."""
        return ""

    def ending(self, position: P) -> str:
        """Return a sentence on what decided a finished game."""
        return "The last move wins." if self.last_move_wins else "The last move loses."

    def winning_shape(self, position: P) -> str:
        """Return the kind of win in a finished game, such as `ring`, or "" if there is only one kind."""
        return ""

    def describe(self, position: P, move: Move) -> str:
        """Return the move as an instruction to a player: `Take 2 from heap a.`"""
        return f"Play {move}."

    def spelt_out(self, position: P, move: Move) -> str:
        """Return a sentence on what a move would do, in words that do not recommend it."""
        return f"The move here is {move}."

    def recounted(self, position: P, move: Move) -> str:
        """Return a sentence on what a move did, or "" if the board after it shows that."""
        return ""
