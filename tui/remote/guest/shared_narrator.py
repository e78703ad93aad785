"""What is said in a game against another guest, or one being watched."""

from games.game import Side
from tui.remote.guest.shared_policy import SharedPolicy
from tui.remote.messages import SharedView
from tui.table.actions import Cost
from tui.table.ending import Ending
from tui.table.narrator import Narrator
from tui.table.sayings import WON
from tui.table.view import Remark


class SharedNarrator(Narrator[SharedPolicy]):
    @property
    def _shared(self) -> SharedView:
        return self.policy.shared

    @property
    def _has_won(self) -> bool:
        result = self.state.result
        return result is not None and result.side is not None and result.side is self._shared.side

    def _absent_player(self) -> str | None:
        """Return the name of a player who is away, other than this guest."""
        away = (side for side in sorted(self._shared.absent) if side is not self._shared.side)
        return next((self.state.seats[side].name for side in away), None)

    def heading(self) -> str:
        if self._shared.event:
            return f"{self._shared.event}: {super().heading()}"
        return super().heading()

    def activity(self) -> str:
        if self.policy.playing:
            return self.state.timeline.game.name
        return "watching" if self._shared.side is None else ""

    def status(self) -> str:
        return "Your move" if self.policy.turn().open else super().status()

    def notes(self) -> list[Remark]:
        if self.state.result is not None:
            return self._what_follows()
        if self.state.clock is None:
            return []
        return [Remark(self._rule_of_the_clock(), "accent" if self._absent_player() else "muted")]

    def _rule_of_the_clock(self) -> str:
        if self.state.paused:
            return "The server has restarted. The clock waits a little for the player to move."
        if self.state.ticking_since is None and self._shared.event:
            return "The clock starts with the first move. Without one in a minute, the game is forfeit."
        if self.state.ticking_since is None:
            return "The clock starts with the first move."
        name = self._absent_player()
        return f"The clock runs on while {name} is away." if name else ""

    def _what_follows(self) -> list[Remark]:
        asker = self._shared.wants_rematch
        if self._shared.event:
            return [Remark("Any next game opens by itself. F6 has the standings.", "accent")]
        if asker is None:
            return []
        if asker is self._shared.side:
            return [Remark("You have offered a rematch.", "accent", bold=True)]
        return [Remark(f"{self.state.seats[asker].name} offers a rematch.", "accent", bold=True)]

    def prompt(self) -> Remark | None:
        asker = self._shared.asking_back
        if self.state.result is not None:
            return super().prompt()
        if asker is not None:
            return Remark(f"{self.state.seats[asker].name} asks to take a move back.", "accent")
        if name := self._absent_player():
            return Remark(f"{name} is away, and can come back to this game.", "accent")
        if self._shared.side is None:
            return Remark("You are watching.", "accent")
        return None if self.policy.turn().open else Remark("Wait for your opponent's move.", "accent")

    def ending(self) -> Ending | None:
        ending, result = super().ending(), self.state.result
        if ending is None or result is None or result.side is None or self._shared.side is None:
            return ending
        return ending._replace(mood="won", headline=WON.me) if self._has_won else ending._replace(mood="lost")

    def warning(self, cost: Cost) -> str:
        return "Resign this game? That cannot be taken back." if cost is Cost.GAME else super().warning(cost)

    def no_hints_note(self) -> str:
        shared = self._shared
        if not shared.may_vote or len(shared.want_hints) == len(Side):
            return super().no_hints_note()
        if shared.side in shared.want_hints:
            return "You have voted for hints. They come on if your opponent does too."
        if shared.want_hints and self.policy.playing:
            return "Your opponent would like hints. Press h to agree."
        return "Hints are off unless both players press h."
