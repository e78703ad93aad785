"""The games that an expression puts side by side."""

from itertools import islice
from typing import NamedTuple

from games.catalog import GAMES
from games.errors import BadOptionError, GameError
from games.game import AnyGame, Side
from games.notation.syntax import parse_term
from games.notation.terms import GameTerm, Summand, summands, written
from games.sums.form import Form, check_playable

MOST_PARTS = 9


class Component(NamedTuple):
    """One game of a sum, with its caption. If it is negated, the sides' roles in it are exchanged."""

    game: AnyGame
    text: str
    negated: bool = False

    @property
    def caption(self) -> str:
        """The words above this part's board. A bare value needs none."""
        if not self.text:
            return ""
        return f"minus {self.game.name}" if self.negated else self.game.name

    def side_of(self, side: Side) -> Side:
        """Return the side of this game whose moves a side of the sum has."""
        return side.other if self.negated else side


def _component(part: Summand) -> Component:
    if isinstance(part.term, GameTerm):
        sign = "-" if part.negated else ""
        return Component(part.term.game, sign + part.term.text, part.negated)
    check_playable(part.term)
    return Component(Form(value=written(part.signed)), "")


def components_of(expression: str) -> tuple[Component, ...]:
    """Return the games of a sum such as `nim(3) - {1|0}`, or raise `BadOptionError`."""
    try:
        parts = list(islice(summands(parse_term(expression, GAMES)), MOST_PARTS + 1))
    except GameError as error:
        raise BadOptionError(f"The sum cannot be read. {error}") from None
    if not 0 < len(parts) <= MOST_PARTS:
        raise BadOptionError(f"A sum must have 1 to {MOST_PARTS} parts.")
    return tuple(map(_component, parts))
