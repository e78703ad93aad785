"""The choice between normal play and misère play."""

from typing import Self

from games.game import Game, P
from games.options import Switch


def misere_option(piece: str, default: bool) -> Switch:
    """Return the `misere` option, worded for a game in which the last `piece` is taken."""
    return Switch(
        "Misère", f"In misère play, taking the last {piece} loses.", default, ("last wins", "last loses")
    )


class MisereChoice(Game[P]):
    """A game with the option `misere`, under which whoever moves last loses."""

    misere = misere_option("turn", False)

    @property
    def last_move_wins(self) -> bool:
        return not self.misere

    @classmethod
    def from_term(cls, arguments: str) -> Self:
        return super().from_term(arguments).changed(misere=False)
