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
    term: Term
    to_move: Side = Side.FIRST


def check_playable(term: Term) -> None:
    if next(islice(summands(term), _LONGEST_PLAY, None), None):
        raise BadOptionError(f"A value to be played may add up at most {_LONGEST_PLAY} others.")
    for _, part in summands(term, most_copies=1):
        if isinstance(part, Braces | Switch):
            for side in Side:
                for option in (
                    options_of(part, side) if side is Side.FIRST or isinstance(part, Braces) else ()
                ):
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
    parts, options = list(summands(term)), []
    for at, (negated, part) in enumerate(parts):
        assert isinstance(part, Compact | Braces | Switch)
        for option in options_of(part, side.other if negated else side):
            after = (*parts[:at], (negated, option), *parts[at + 1 :])
            options.append(Sum(after) if negated or parts[1:] else option)
    return {f"{'lr'[side]}{number}": option for number, option in enumerate(options, 1)}


class Form(Game[Stage]):
    key, title = "form", "a value"

    value = Text("Value", "A value in the calculator's notation.", "0")

    def start(self) -> Stage:
        return Stage(parse_term(self.value, {}))

    def moves(self, position: Stage) -> Iterator[Move]:
        return iter(_options(*position))

    def play(self, position: Stage, move: Move) -> Stage:
        return Stage(_options(*position)[move], position.to_move.other)

    def view(self, position: Stage, picks: Picks = ()) -> OptionsView:
        sides = (_options(position.term, side).items() for side in Side)
        return OptionsView(
            written(position.term), tuple(tuple((move, written(it)) for move, it in side) for side in sides)
        )

    def describe(self, position: Stage, move: Move) -> str:
        return f"Move to {written(self.play(position, move).term)}."

    def spelt_out(self, position: Stage, move: Move) -> str:
        return f"This would move to {written(self.play(position, move).term)}."

    def recounted(self, position: Stage, move: Move) -> str:
        return f"{written(position.term)} became {written(self.play(position, move).term)}."

    def refusal(self, position: Stage, picks: Picks, pick: str) -> str:
        return "That option is your opponent's."

    def touched(self, position: Stage, move: Move) -> Picks:
        return ()

    def answer_places(self, position: Stage, move: Move, reply: Move) -> Picks:
        """The reply is an option of what the move leaves, which is not in view yet."""
        return (move,)

    def preview(self, position: Stage, picks: Picks) -> Picks:
        return picks
