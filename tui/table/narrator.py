"""What is said at a table. This narrator is that of an ordinary game, and the others derive from it."""

from typing import Generic, TypeVar

from tui.table import sayings
from tui.table.actions import Response
from tui.table.ending import Ending, ending_of
from tui.table.policy import Policy
from tui.table.services import HintMode
from tui.table.state import TableState
from tui.table.view import Remark

P = TypeVar("P", bound=Policy)

_HINT_MODES = {
    HintMode.OFF: "Hints: off.",
    HintMode.ANALYSIS: "Hints: analysis. You see who wins and why, and w helps in steps.",
    HintMode.FULL: "Hints: full. A * marks a proved win, and 1, 2, 3 the best guesses.",
}


class Narrator(Generic[P]):
    """It reads a policy and its table, and changes neither."""

    lists_play = True
    """Whether the players and the latest moves are listed beside the board."""

    def __init__(self, policy: P) -> None:
        self.policy = policy

    @property
    def state(self) -> TableState:
        return self.policy.state

    @property
    def introduces_game(self) -> bool:
        """Whether someone new to the game is told how to move and how to win."""
        return True

    def heading(self) -> str:
        return self.state.timeline.game.name

    def activity(self) -> str:
        """Return what a lobby says that the player is doing."""
        return self.heading()

    def status(self) -> str:
        """Return the few words at the right of the title, such as whose move it is."""
        return sayings.status(self.state)

    def notes(self) -> list[Remark]:
        """Return the paragraphs above the hint."""
        if trouble := self.policy.context.trouble:
            return [Remark(trouble, "bad", bold=True), Remark("The game waits, and nothing is lost.")]
        return []

    def news(self) -> list[Remark]:
        """Return what has just happened, for the line under the board."""
        if self.state.result is None:
            return [Remark(sayings.last_move(self.state))]
        return [Remark(sayings.status(self.state), "accent", bold=True), Remark(sayings.score(self.state))]

    def prompt(self) -> Remark | None:
        """Return what to say in place of the game's own prompt, if anything."""
        if self.state.resigned is not None:
            return Remark()
        if self.state.result is not None:
            return Remark(sayings.last_move(self.state), "muted")
        if self.policy.starts_from_a_loss():
            return Remark("Your side starts from a lost position.", "accent")
        return None

    def typing_prompt(self) -> str:
        timeline = self.state.timeline
        return f"Type a move, like {next(timeline.game.moves(timeline.position))}, then Enter."

    def ending(self) -> Ending | None:
        """Return the card for a finished game, or None if there is to be no card."""
        if self.state.result is None:
            return None
        return ending_of(self.state, self.policy.context.turning_point)

    def no_hints_note(self) -> str:
        """Return what stands in place of the hint while hints are off."""
        if self.policy.hints_allowed:
            return "Hints are off. Press h to turn them on."
        return self.policy.context.services.why_no_hints

    def response(self, response: Response) -> str:
        """Return the words for what came of an action."""
        match response:
            case Response.HINTS_CHANGED:
                return _HINT_MODES[self.policy.hint_mode]
            case Response.NO_HINTS:
                return self.no_hints_note()
            case Response.NO_PATHS:
                return f"The paths are a hint. {self.no_hints_note()}"
            case Response.NOT_YOUR_TURN:
                return "Help is given only on your own turn."
            case Response.NO_LINE:
                return "No line is known here yet."
            case Response.LARGEST_BOARD:
                return "No larger board fits this window."
            case Response.SMALLEST_BOARD:
                return "This is the smallest board."
