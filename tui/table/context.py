"""The parts of a table that its policy and its narrator work with."""

from collections.abc import AsyncIterator, Callable

from ai.analysis import Analysis
from ai.core.question import Question
from ai.worker import Channel
from tui.table import asking
from tui.table.adviser import Adviser
from tui.table.background import BackgroundTasks
from tui.table.referee import Referee
from tui.table.services import Services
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
        self.entry = Entry()
        self.trouble = ""
        """Why the computer is not moving, if the game had to be paused."""
        self.turning_point = ""
        """A sentence on the move that decided a finished game."""
        self.notices: list[str] = []
        """Things to tell the player once. Whoever tells them removes them."""

    def analyses(self, channel: Channel, question: Question) -> AsyncIterator[Analysis]:
        """Ask the engine, and return ever better analyses."""
        return asking.analyses(self.services.engine, channel, question)
