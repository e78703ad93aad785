"""All that the hint panel is told."""

from dataclasses import dataclass, field

from ai.analysis import Analysis
from tui.table.help import Help, HelpLevel
from tui.table.services import HintMode
from tui.table.state import TableState


@dataclass(frozen=True)
class Hint:
    state: TableState
    analysis: Analysis | None
    mode: HintMode = HintMode.ANALYSIS
    help: Help = field(default_factory=Help)
    when_off: str = ""
    offers_moves: bool = True
    """Whether there is a key that reveals a move."""
    offers_line: bool = True
    figures_only: bool = False
    mistake: str = ""
    """What was wrong with the move that was played from this position."""

    @property
    def shows_moves(self) -> bool:
        return self.help.level >= HelpLevel.MOVE or self.mode is HintMode.FULL
