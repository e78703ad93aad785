"""Reading a move that was typed, or found in a file."""

from itertools import islice

from games.errors import IllegalMoveError, UnreadableMoveError
from games.interface.core import Core
from games.interface.words import Move, P
from games.text import quoted

MAX_MOVE_TEXT = 100


class MoveText(Core[P]):
    """By default a move must be spelt as `moves` spells it. Override `judge` to say or allow more."""

    def read_move(self, position: P, text: str) -> Move:
        """Return the legal move that the text spells, in any case and spacing, or raise a `GameError`."""
        if self.winner(position) is not None:
            raise IllegalMoveError("The game is already over.")
        if len(text) > MAX_MOVE_TEXT:
            raise self.unreadable(position, text)
        return self.judge(position, "".join(text.lower().split()))

    def judge(self, position: P, text: str) -> Move:
        """Return the legal move that lower-case text without spaces spells, or raise why it is none."""
        if text in self.moves(position):
            return text
        examples = ", ".join(islice(self.moves(position), 3))
        raise IllegalMoveError(f"{quoted(text)} cannot be played here. Legal moves include {examples}.")

    def unreadable(self, position: P, text: str) -> UnreadableMoveError:
        """Return the error for text that is not written like a move. It gives a legal one as an example."""
        example = list(islice(self.moves(position), 2))[-1]
        return UnreadableMoveError(f"{quoted(text)} is not a move of {self.title}. Write it like {example}.")
