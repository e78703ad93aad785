"""Who moves first in a pairing, so that everyone gets a fair share of first moves."""

from collections.abc import Sequence
from typing import NamedTuple, Self

from games.game import Side
from tui.remote.server.tournament import Pairing

_LONGEST_RUN = 2
_LARGEST_LEAD = 2


class SidesPlayed(NamedTuple):
    """The side that a player had in each pairing so far. Byes and missed rounds are passed over."""

    sides: tuple[Side, ...]

    @classmethod
    def of(cls, player: str, pairings: Sequence[Pairing]) -> Self:
        return cls(tuple(Side.FIRST if pairing.first == player else Side.SECOND for pairing in pairings))

    @property
    def lead(self) -> int:
        """How many more pairings the player has started than not."""
        return self.sides.count(Side.FIRST) - self.sides.count(Side.SECOND)

    @property
    def required(self) -> Side | None:
        """The side that the player must have next, after having the other twice running."""
        for side in Side:
            if self.sides[-_LONGEST_RUN:] == (side,) * _LONGEST_RUN:
                return side.other
        return None

    @property
    def preferred(self) -> Side | None:
        """The side that would even the player's share, or else alternate. None before the first pairing."""
        if self.required is not None or not self.sides:
            return self.required
        if self.lead == 0:
            return self.sides[-1].other
        return Side.SECOND if self.lead > 0 else Side.FIRST

    @property
    def is_urgent(self) -> bool:
        """Whether the other side than the preferred one would make the player's share plainly unfair."""
        return self.required is not None or abs(self.lead) >= _LARGEST_LEAD

    @property
    def claim_to_start(self) -> tuple[int, ...]:
        """A key by which, of two players, the greater moves first."""
        need = {Side.FIRST: 1, None: 0, Side.SECOND: -1}[self.required]
        # Between equal shares, whoever was second more lately has the better claim.
        return need, -self.lead, *reversed(self.sides)
