"""All that the hint panel is told."""

from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from ai.analysis import Analysis
from ai.study.review import Explanation
from games.game import Picks
from tui.table.coaching import Objection
from tui.table.help import Help, HelpLevel
from tui.table.services import HintMode
from tui.table.state import TableState


class Offer(NamedTuple):
    """An action as the player sees it."""

    label: str
    warning: str = ""
    """What the action costs, if anything."""


@dataclass(frozen=True)
class Hint:
    state: TableState
    analysis: Analysis | None
    mode: HintMode = HintMode.ANALYSIS
    help: Help = field(default_factory=Help)
    picks: Picks = ()
    """The part of a move that has been entered."""
    offer: Offer | None = None
    """The next step of help, if one can be asked for."""
    when_off: str = ""
    """What to say while hints are off."""
    offers_moves: bool = True
    """Whether moves may be named, if the mode or the help calls for that."""
    judges_pointed: bool = False
    """Whether to say who wins after the move that is pointed at."""
    is_earlier: bool = False
    """Whether the position is an earlier one of a game that has gone on."""
    working: Literal["open", "folded", "fixed"] = "fixed"
    """A fixed working is open, and cannot be folded."""
    figures_only: bool = False
    """Whether to show the working's figures and nothing else, as some lessons do."""
    explains_terms: bool = False
    mistake: Explanation | None = None
    """What was wrong with the move that was played from this position."""
    objection: Objection | None = None
    """What the coach has against the move that led to this position."""

    @property
    def shows_moves(self) -> bool:
        return self.offers_moves and (self.help.level >= HelpLevel.MOVE or self.mode is HintMode.FULL)
