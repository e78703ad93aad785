"""The help asked for in one position: a nudge, the move, the line, and the answer to a try."""

from dataclasses import dataclass
from enum import IntEnum

from ai.analysis import Rating
from games.game import Move
from games.timeline import Timeline


class HelpLevel(IntEnum):
    """How much the player has asked to be shown."""

    NONE = 0
    NUDGE = 1
    MOVE = 2
    LINE = 3


@dataclass(frozen=True)
class Help:
    level: HelpLevel = HelpLevel.NONE
    line: Timeline | None = None
    """The game so far and then the line, with its cursor at the position in view."""
    line_is_proved: bool = False
    line_is_whole: bool = False
    """False while the engine is still following it."""
    pointed: Move | None = None
    """The move that the player is pointing at."""
    refutation: Rating | None = None
    """What is proved of that move."""
