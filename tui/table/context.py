"""The parts of a table that its policy and its narrator work with."""

from collections.abc import AsyncIterator, Callable
from dataclasses import replace

from ai.analysis import Analysis
from ai.core.question import Question
from ai.worker import Channel
from games.timeline import Timeline
from tui.table import asking
from tui.table.adviser import Adviser
from tui.table.background import BackgroundTasks
from tui.table.coaching import Coaching
from tui.table.help import HelpLevel
from tui.table.referee import Referee
from tui.table.report import Report
from tui.table.services import Services
from tui.table.state import TableState
from tui.table.view import Entry


class TableContext:
    services: Services
    """Set when the table is opened."""

    def __init__(self, referee: Referee, changed: Callable[[], None]) -> None:
        self.referee = referee
        self.changed = changed
        """Has the table show a new view. The table does so by itself after a move or an action."""
        self.tasks = BackgroundTasks()
        self.adviser = Adviser(referee.state.timeline, self.analyses, self.tasks, changed)
        self.coaching = Coaching()
        self.entry = Entry()
        self.trouble = ""
        """Why the computer is not moving, if the game had to be paused."""
        self.browsed: Timeline | None = None
        """An earlier position of the game that the player is looking at."""
        self.report: Report | None = None
        """How well a finished game was played."""
        self.notices: list[str] = []
        """Things to tell the player once. Whoever tells them removes them."""

    @property
    def state_in_view(self) -> TableState:
        """The table's state, at the position that the player is looking at."""
        if self.browsed is None:
            return self.referee.state
        return replace(self.referee.state, timeline=self.browsed, resigned=None)

    def browse(self, ply: int) -> None:
        """Look at the position after so many moves, without changing the game."""
        timeline = self.referee.state.timeline
        browsed = timeline.at(ply) if ply < timeline.ply else None
        if browsed != self.browsed:
            self.browsed = browsed
            self.adviser.turn_to(self.state_in_view.timeline)
        elif self.adviser.help.line is not None:
            self.adviser.set_level(HelpLevel.MOVE)

    def analyses(self, channel: Channel, question: Question) -> AsyncIterator[Analysis]:
        """Ask the engine, and return ever better analyses."""
        return asking.analyses(self.services.engine, channel, question)
