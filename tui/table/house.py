"""What a table is given by the place where it stands."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum

from ai.outside.names import Outside
from ai.worker import Engine


class HintMode(StrEnum):
    OFF = "off"
    ANALYSIS = "analysis"
    FULL = "full"


@dataclass
class House:
    engine: Engine
    pace: float = 0
    """The least time in seconds that the computer takes over a reply."""
    hints: HintMode = HintMode.ANALYSIS
    hints_allowed: bool = True
    why_no_hints: str = "The host has turned hints off."
    embargo: str = ""
    """Why the engine answers nothing at all just now, not even with a move."""
    hint_seconds: float = 5.0
    thinking_seconds: float = 2.0
    shares_cores: bool = False
    """Whether other people's searches need the cores too, so that each keeps to one thread."""
    outside: Mapping[str, Outside] = field(default_factory=dict)
    """The engines that the player has named. A guest has none."""
