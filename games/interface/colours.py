"""What the board can show of each side's colour."""

from games.interface.core import Core
from games.interface.words import P, Pick, Side


class Colours(Core[P]):
    """By default each side keeps its own colour, and has no path to complete."""

    def colour(self, position: P, side: Side) -> Side:
        """Return the colour that a side plays: its own, unless the players have traded colours."""
        return side

    def paths(self, position: P) -> tuple[frozenset[Pick], frozenset[Pick]] | None:
        """Return the places on each colour's shortest way to its goal, or None if the game has none."""
        return None
