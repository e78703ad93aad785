"""What is said at a table. This narrator is that of an ordinary game, and the others derive from it."""

from typing import Generic, TypeVar

from tui.table import sayings
from tui.table.actions import Cost, Response
from tui.table.ending import Ending, ending_of
from tui.table.policy import Policy
from tui.table.services import HintMode
from tui.table.state import TableState
from tui.table.view import Remark

P = TypeVar("P", bound=Policy)

_COSTS = {
    Cost.GAME: "Resign this game?",
    Cost.QUESTION: "Give this question up? It earns nothing, and you cannot try it again.",
    Cost.STAR: "That costs this level's star.",
    Cost.UNAIDED: "With help, it does not count as solved.",
    Cost.RECORDED: "Help is recorded.",
    Cost.POINTS: "That costs this question's points.",
}


class Narrator(Generic[P]):
    """It reads a policy and its table, and changes neither."""

    def __init__(self, policy: P) -> None:
        self.policy = policy

    @property
    def state(self) -> TableState:
        return self.policy.state

    @property
    def introduces_game(self) -> bool:
        """Whether the player is told how to win, before their first move."""
        return True

    def heading(self) -> str:
        return self.state.timeline.game.name

    def activity(self) -> str:
        """Return what a lobby says that the player is doing."""
        return self.heading()

    def status(self) -> str:
        """Return the few words at the right of the title, such as whose move it is."""
        if self.policy.objection:
            return "The computer waits"
        return sayings.status(self.state) if self.state.result is None else "Game over"

    def notes(self) -> list[Remark]:
        """Return the paragraphs above the hint."""
        if trouble := self.policy.context.trouble:
            return [Remark(trouble, "bad", bold=True), Remark("The game waits, and nothing is lost.")]
        coaching = self.policy.context.coaching
        if not self.policy.is_coached or self.policy.context.browsed is not None:
            return []
        if coaching.computer_slipped:
            return [Remark("The computer has slipped. You can win from here!", "good", bold=True)]
        if coaching.found_only_move:
            return [Remark("Well found: your last move was the only one that wins.", "good")]
        return []

    def news(self) -> list[Remark]:
        """Return what has just happened, for the line under the board."""
        return [Remark(sayings.last_move(self.state)), Remark(self._aim(), "accent")]

    def _aim(self) -> str:
        """Return how to win, until the player has moved. It gives way to news if the panel has it."""
        timeline = self.state.timeline
        game = timeline.game
        is_in_panel = timeline.ply > 0 and bool(game.goal(timeline.position, timeline.to_move))
        is_wanted = self.introduces_game and self.policy.referee.untouched and self.state.result is None
        return game.how_to_win if is_wanted and not is_in_panel else ""

    def prompt(self) -> Remark | None:
        """Return what to say in place of the game's own prompt, if anything."""
        if self.state.result is not None:
            return Remark(sayings.score(self.state), "muted")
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
        return ending_of(self.state, self.policy.context.report)

    def no_hints_note(self) -> str:
        """Return what stands in place of the hint while hints are off."""
        if self.policy.hints_allowed:
            return "Hints are hidden."
        return self.policy.context.services.why_no_hints

    def warning(self, cost: Cost) -> str:
        """Return what the player is told before an action that has this cost."""
        return _COSTS[cost]

    def response(self, response: Response) -> str:
        """Return the words for what came of an action."""
        match response:
            case Response.HINTS_CHANGED if self.policy.context.services.hints is HintMode.OFF:
                return "Hints are hidden. You can still ask for one."
            case Response.HINTS_CHANGED:
                return "You see who wins and why. A move is shown only if you ask."
            case Response.COACH_CHANGED:
                return "The coach is on." if self.policy.is_coached else "The coach is off."
            case Response.NOT_YOUR_TURN:
                return "Hints are for your own turn."
            case Response.LARGEST_BOARD:
                return "No larger board fits this window."
            case Response.SMALLEST_BOARD:
                return "This is the smallest board."
