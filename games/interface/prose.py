"""What is said to a player about a game and its moves."""

from games.interface.core import Core
from games.interface.words import Move, P, Picks, Side


class Prose(Core[P]):
    """The sentences of a game. The defaults are true of any game that its last move decides."""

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
        return f"This would play {move}."

    def half_spelt_out(self, position: P, picks: Picks) -> str:
        """Return a sentence on what these picks would do, which are not yet a move. It may be empty."""
        return ""

    def in_words(self, position: P, move: Move) -> str:
        """Return what a player did with this move, to follow their name: `took 2 from b`."""
        return f"played {move}"

    def recounted(self, position: P, move: Move) -> str:
        """Return a sentence on what a move did, or "" if the board after it shows that."""
        return ""
