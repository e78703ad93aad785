"""What the app provides to a table: the engine, and the settings and limits for using it."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from enum import StrEnum

from ai.outside.names import Outside
from ai.worker import Engine


class HintMode(StrEnum):
    OFF = "off"
    ANALYSIS = "analysis"
    """Say who wins and why, and show a move only on request."""
    FULL = "full"
    """Always mark the best moves."""


class CoachMode(StrEnum):
    """Where the coach speaks up, in a game against the computer."""

    OFF = "off"
    FIRST_LEVELS = "first levels"
    ALWAYS = "always"


@dataclass
class Services:
    engine: Engine
    pace: float = 0
    """The least time in seconds that the computer takes over a reply."""
    hints: HintMode = HintMode.ANALYSIS
    store_hints: Callable[[HintMode], None] = lambda mode: None
    """Keeps the player's new choice of hints for other tables and later runs."""
    coach: CoachMode = CoachMode.FIRST_LEVELS
    store_coach: Callable[[CoachMode], None] = lambda mode: None
    shows_working: bool | None = None
    """Whether the working is unfolded. Until the player chooses, that depends on the game."""
    hints_allowed: bool = True
    why_no_hints: str = "The host has turned hints off."
    analysis_ban: str = ""
    """Why the engine answers nothing at all just now, not even with a move."""
    open_questions: frozenset[str] = frozenset()
    """The ids of the questions of homework that may be opened in spite of that, since they are its cause."""
    hint_seconds: float = 5.0
    thinking_seconds: float = 2.0
    shares_cores: bool = False
    """Whether other people's searches need the cores too, so that each keeps to one thread."""
    is_crowded: bool = False
    """Whether so many screens share the cores that each should draw as few frames as it can."""
    outside: Mapping[str, Outside] = field(default_factory=dict)
    """The engines that the player has named. A guest has none."""
