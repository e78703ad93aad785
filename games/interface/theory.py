"""What the solvers and the theory of values may assume about a game."""

from collections.abc import Hashable
from typing import ClassVar

from games.interface.picking import Picking
from games.interface.words import P, Pick, Side


class Theory(Picking[P]):
    """By default a position is one part, and is like no other. Saying more makes the analysis faster."""

    impartial: ClassVar[bool] = False
    """Whether both sides always have the same moves."""

    @property
    def has_values(self) -> bool:
        """Whether whoever cannot move loses, so that every position has a value and values add up."""
        return self.decided_by_last_move and self.last_move_wins

    def canonical(self, position: P) -> Hashable:
        """Return a key shared only by positions that are the same game for their player to move."""
        return position

    def parts(self, position: P) -> list[P]:
        """Return the position as a sum, in reading order, without the parts in which nobody can move.

        A move changes one part alone, and is spelt there as it is in the whole.
        """
        for side in Side:
            if next(self.moves(self.with_mover(position, side)), None) is not None:
                return [position]
        return []

    def places(self, part: P) -> list[Pick]:
        """Return the places that a part covers on the board. The first of them is the part's name."""
        places: list[Pick] = []
        for side in Side:
            position = self.with_mover(part, side)
            for move in self.moves(position):
                places += self.touched(position, move)
        return list(dict.fromkeys(places))

    def with_mover(self, position: P, side: Side) -> P:
        """Return the same board with this side to move. Override it if a position is not a named tuple."""
        moved: P = position._replace(to_move=side)  # type: ignore[attr-defined]
        return moved
