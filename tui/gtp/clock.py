"""One colour's clock, and how much of it a move may use."""

import math
from dataclasses import dataclass

from games.errors import GameError
from games.text import quoted, whole_number

_SHARE_USED = 0.8
"""The rest covers checking the chosen move, and the way to the controller."""
_FEWEST_MOVES_PLANNED = 8
_SHORTEST_SEARCH = 0.005


@dataclass(frozen=True)
class GtpClock:
    """The time that one colour has left."""

    seconds: float
    stones: int = 0
    """The moves to be made in that time; 0 means the rest of the game."""

    def allowance(self, empty_cells: int) -> float:
        """Return the seconds that the next move may take."""
        # Games seldom fill more than two thirds of the board, and half of those stones are ours.
        moves = self.stones or max(empty_cells / 3, _FEWEST_MOVES_PLANNED)
        return max(self.seconds * _SHARE_USED / moves, _SHORTEST_SEARCH)

    def after_move(self, seconds: float) -> "GtpClock":
        """Return the clock as it runs on, for controllers that do not report it before every move."""
        if self.stones == 1:
            return self
        return GtpClock(self.seconds - seconds, max(self.stones - 1, 0))


def seconds_in(text: str) -> float:
    try:
        seconds = float(text)
    except ValueError:
        seconds = math.nan
    if not math.isfinite(seconds):
        raise GameError(f"Give a number of seconds, not {quoted(text)}.")
    return seconds


def stones_in(text: str) -> int:
    if (stones := whole_number(text)) is None:
        raise GameError(f"Give a whole number of stones, not {quoted(text)}.")
    return stones
