"""A game's time control, and the time that each side has left."""

import re
from dataclasses import dataclass, replace
from typing import Self

from games.errors import BadOptionError
from games.game import Side
from games.text import quoted

MOST_MINUTES = 600
MOST_INCREMENT = 600
_CONTROL = re.compile(r"\s*([0-9]{1,3}(?:\.[0-9]{1,3})?)\s*(?:\+\s*([0-9]{1,3})\s*)?")


@dataclass(frozen=True)
class Clock:
    """A time control such as `5+3`, with the seconds that each side has `left`."""

    minutes: float
    increment: int
    """Seconds added after each move."""
    left: tuple[float, float]

    @classmethod
    def of(cls, control: str) -> Self:
        """Return a full clock, from words such as `5+3`."""
        match = _CONTROL.fullmatch(control)
        minutes = float(match[1]) if match else 0
        increment = int(match[2] or 0) if match else 0
        if not 0 < minutes <= MOST_MINUTES or increment > MOST_INCREMENT:
            raise BadOptionError(
                f"{quoted(control)} is no clock. Give minutes and the seconds added a move, like 5+3: "
                f"more than 0 and up to {MOST_MINUTES} minutes, and up to {MOST_INCREMENT} seconds."
            )
        return cls(minutes, increment, (60 * minutes, 60 * minutes))

    def __str__(self) -> str:
        return f"{self.minutes:g}+{self.increment}"

    def wound(self) -> Self:
        """Return the same control with all of its time left."""
        return self.of(str(self))

    def with_more(self, side: Side, seconds: float) -> Self:
        """Return the clock with seconds added to a side's time, or taken from it. No time falls below 0."""
        left = list(self.left)
        left[side] += seconds
        first, second = (round(max(time, 0), 3) for time in left)
        return replace(self, left=(first, second))
