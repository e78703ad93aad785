"""What a person may do at a table other than move, and what can come of it."""

from collections.abc import Callable
from enum import Enum, StrEnum, auto
from typing import NamedTuple


class Act(StrEnum):
    """The name of an action. Keys and buttons refer to actions by these."""

    UNDO = auto()
    REDO = auto()
    PAUSE = auto()
    RESIGN = auto()
    SWITCH = auto()
    AGAIN = auto()
    NEXT_LEVEL = auto()
    TYPE = auto()
    HINT = auto()
    WORKING = auto()
    EXPLAIN = auto()
    TOGGLE_HINTS = auto()
    TOGGLE_COACH = auto()
    CARRY_ON = auto()
    EARLIER = auto()
    LATER = auto()
    RETURN = auto()
    PLAY_ON = auto()
    RETRY = auto()
    HISTORY = auto()
    TREE = auto()
    ANALYSE = auto()
    STAND_IN = auto()
    RESTART = auto()
    ONWARD = auto()
    CHECK = auto()
    LESSON = auto()
    TAKE_BACK = auto()
    REFUSE = auto()
    VOTE = auto()
    REMATCH = auto()
    SAY_MOVER = auto()
    SAY_OTHER = auto()


class Response(Enum):
    """Something to tell the player about an action. The narrator has the words."""

    HINTS_CHANGED = auto()
    COACH_CHANGED = auto()
    NOT_YOUR_TURN = auto()
    LARGEST_BOARD = auto()
    SMALLEST_BOARD = auto()


class Destination(Enum):
    """Where the screen should take the player after an action."""

    BACK = auto()
    NEXT_TABLE = auto()
    TYPING = auto()
    EXPLANATION = auto()
    HISTORY = auto()
    TREE = auto()
    ANALYSIS_BOARD = auto()
    RETRY = auto()
    LESSON = auto()


class Cost(Enum):
    """What an action gives up. The player is told before they take it."""

    GAME = auto()
    QUESTION = auto()
    """A question of homework closes, and earns nothing."""
    STAR = auto()
    UNAIDED = auto()
    """The puzzle no longer counts as solved without help."""
    RECORDED = auto()
    """The teacher sees that help was asked for."""
    POINTS = auto()
    """The teacher sees that too, and the question earns no points."""


class Action(NamedTuple):
    label: str
    handler: Callable[[], Response | Destination | None]
    cost: Cost | None = None
