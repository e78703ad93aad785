"""A bare value as a game: a move picks one of its options, as they were written."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import islice
from typing import NamedTuple

from games.errors import BadOptionError
from games.game import Game, Move, Picks, Side
from games.notation.compact import Compact
from games.notation.syntax import parse_term
from games.notation.terms import Braces, Sum, Switch, Term, options_of, summands, written
from games.options import Text
from games.text import quoted
from games.views import OptionsView

_LONGEST_PLAY = 255


class Stage(NamedTuple):
    """A position of a bare value: the term that play has reached."""

    term: Term
    to_move: Side = Side.FIRST


def check_playable(term: Term) -> None:
    """Raise `BadOptionError` unless a term is a bare value, small enough to be played out."""
    if next(islice(summands(term), _LONGEST_PLAY, None), None):
        raise BadOptionError(f"A value to be played may add up at most {_LONGEST_PLAY} others.")
    for _, part in summands(term, most_copies=1):
        if isinstance(part, Braces | Switch):
            # Right's options in a switch are only the negatives of Left's.
            options = part.lefts + part.rights if isinstance(part, Braces) else part.options
            for option in options:
                check_playable(option)
        elif not isinstance(part, Compact):
            raise BadOptionError(
                f"{quoted(written(part))} cannot be played inside a value. Write its value instead."
            )
        elif part.birthday > _LONGEST_PLAY:
            raise BadOptionError(
                f"{quoted(str(part))} is too large to play: it would last over {_LONGEST_PLAY} moves."
            )


@lru_cache(maxsize=4096)
def _options(term: Term, side: Side) -> dict[Move, Term]:
    """Return the terms that a side can move to, by their moves: l1, l2 and so on, or r1, r2."""
    parts = list(summands(term))
    options = []
    for at, (negated, part) in enumerate(parts):
        assert isinstance(part, Compact | Braces | Switch)
        for option in options_of(part, side.other if negated else side):
            after = (*parts[:at], (negated, option), *parts[at + 1 :])
            options.append(Sum(after) if negated or len(parts) > 1 else option)
    letter = "l" if side == Side.FIRST else "r"
    return {f"{letter}{number}": option for number, option in enumerate(options, 1)}


class Form(Game[Stage]):
    """A value such as `{1|0}`, as one board of a sum. It is not in the catalog."""

    key = "form"
    title = "a value"

    value = Text("Value", "A value in the calculator's notation.", "0")

    def start(self) -> Stage:
        return Stage(parse_term(self.value, {}))

    def moves(self, position: Stage) -> Iterator[Move]:
        return iter(_options(*position))

    def play(self, position: Stage, move: Move) -> Stage:
        return Stage(_options(*position)[move], position.to_move.other)

    def view(self, position: Stage, picks: Picks = ()) -> OptionsView:
        def options_of_side(side: Side) -> tuple[tuple[Move, str], ...]:
            return tuple((move, written(option)) for move, option in _options(position.term, side).items())

        return OptionsView(written(position.term), tuple(map(options_of_side, Side)))

    def describe(self, position: Stage, move: Move) -> str:
        return f"Move to {written(self.play(position, move).term)}."

    def in_words(self, position: Stage, move: Move) -> str:
        return f"moved to {written(self.play(position, move).term)}"

    def spelt_out(self, position: Stage, move: Move) -> str:
        return f"This would move to {written(self.play(position, move).term)}."

    def recounted(self, position: Stage, move: Move) -> str:
        return f"{written(position.term)} became {written(self.play(position, move).term)}."

    def refusal(self, position: Stage, picks: Picks, pick: str) -> str:
        return "That option is your opponent's."

    def touched(self, position: Stage, move: Move) -> Picks:
        return ()

    def answer_places(self, position: Stage, move: Move, reply: Move) -> Picks:
        """Return the move itself: the reply is an option of what it leaves, which is not in view."""
        return (move,)

    def preview(self, position: Stage, picks: Picks) -> Picks:
        return picks
