"""A game against another guest, or one being watched. The server has the last word on everything."""

from collections.abc import Callable

from games.game import Move, Side
from games.timeline import Timeline
from tui.remote.messages import Ask, Play, SharedView, Wish
from tui.table.ending import Ending
from tui.table.house import HintMode
from tui.table.narration import WON
from tui.table.policy import Act, Policy, Remark, Turn

_WISHES = {
    Act.TAKE_BACK: Wish.TAKE_BACK,
    Act.REFUSE: Wish.REFUSE,
    Act.VOTE: Wish.HINTS,
    Act.RESIGN: Wish.RESIGN,
    Act.REMATCH: Wish.REMATCH,
}


class SharedPolicy(Policy):
    keeps_games = keeps_clock = False
    resigning_is_final = True

    def __init__(self, view: SharedView, tell_server: Callable[[object], None]) -> None:
        super().__init__()
        self.view, self._tell_server = view, tell_server

    def follow_server(self, view: SharedView) -> None:
        self.view = view
        if view.state != self.table.state:
            self.table.mirror(view.state)
        self.table.refresh()

    def leave(self) -> None:
        self._tell_server(Ask(self.view.table, Wish.LEAVE))

    @property
    def playing(self) -> bool:
        return self.view.side is not None and self.table.state.result is None

    def acts(self) -> set[Act]:
        acts = super().acts() & {Act.REVEAL, Act.EXPLAIN, Act.HISTORY, Act.TREE, Act.ANALYSE}
        if self.playing:
            acts |= {Act.TYPE, Act.RESIGN} | (set() if self.view.event else {Act.TAKE_BACK})
            acts |= {Act.VOTE} if self.view.may_vote else set()
            acts |= set() if self.view.asking_back is None else {Act.REFUSE}
        elif self.view.side is not None and not self.view.event:
            acts.add(Act.REMATCH)
        return acts

    def perform(self, act: Act) -> None:
        self._tell_server(Ask(self.view.table, _WISHES[act]))

    def turn(self) -> Turn:
        timeline = self.table.state.timeline
        return Turn(timeline, self.playing and timeline.to_move is self.view.side)

    def submit(self, move: Move) -> None:
        self._tell_server(Play(self.view.table, self.table.state.timeline.ply, move))
        super().submit(move)

    @property
    def activity(self) -> str:
        return self.table.state.timeline.game.name if self.playing else "watching" * (self.view.side is None)

    def play_on_from(self, timeline: Timeline) -> bool:
        return self.table.state.result is None

    @property
    def hint_mode(self) -> HintMode:
        mode = HintMode.FULL if self.table.house.hints is HintMode.FULL else HintMode.ANALYSIS
        return mode if self.hints_allowed else HintMode.OFF

    def no_hints_note(self) -> str:
        if not self.view.may_vote or len(self.view.want_hints) == len(Side):
            return super().no_hints_note()
        if self.view.side in self.view.want_hints:
            return "You have voted for hints. They come on if your opponent does too."
        if self.view.want_hints and self.playing:
            return "Your opponent would like hints. Press h to agree."
        return "Hints are off unless both players press h."

    @property
    def heading(self) -> str:
        return f"{self.view.event}: " * bool(self.view.event) + super().heading

    def status(self) -> str:
        result = self.table.state.result
        if result and self.view.side is not None and result.side is self.view.side:
            return WON.me
        return "Your move" if self.turn().open else super().status()

    def note(self) -> list[Remark]:
        view, state = self.view, self.table.state
        if state.result is not None:
            return self._what_follows()
        away = [state.seats[side].name for side in sorted(view.absent) if side is not view.side]
        if state.clock is None:
            return []
        if state.paused:
            rule = "The server has restarted. The clock waits a little for the player to move."
        elif state.ticking_since is None:
            rule = (
                "The clock starts with the first move."
                + " Without one in a minute, the game is forfeit." * bool(view.event)
            )
        else:
            rule = f"The clock runs on while {away[0]} is away." if away else ""
        return [Remark(rule, "accent" if away else "muted")]

    def _what_follows(self) -> list[Remark]:
        view, asker = self.view, self.view.wants_rematch
        if view.event:
            return [Remark("Any next game opens by itself. F6 has the standings.", "accent")]
        if asker is None:
            return []
        offered = f"{view.state.seats[asker].name} offers a rematch."
        return [Remark("You have offered a rematch." if asker is view.side else offered, "accent", bold=True)]

    def ending(self) -> Ending | None:
        ending, result = super().ending(), self.table.state.result
        if ending and result and result.side is not None and self.view.side is not None:
            return (
                ending._replace(mood="won", headline=WON.me)
                if result.side is self.view.side
                else ending._replace(mood="lost")
            )
        return ending

    def prompt(self) -> Remark | None:
        view, seats = self.view, self.table.state.seats
        if self.table.state.result is not None:
            return super().prompt()
        if view.asking_back is not None:
            return Remark(f"{seats[view.asking_back].name} asks to take a move back.", "accent")
        if away := [side for side in view.absent if side is not view.side]:
            return Remark(f"{seats[away[0]].name} is away, and can come back to this game.", "accent")
        if self.turn().open:
            return None
        return Remark(
            "You are watching." if view.side is None else "Wait for your opponent's move.", "accent"
        )

    def offers(self) -> dict[Act, str]:
        if self.playing and self.view.asking_back not in (None, self.view.side):
            return {Act.TAKE_BACK: "Allow", Act.REFUSE: "Refuse"}
        asker = self.view.wants_rematch
        label = "Rematch" if asker is None else "Withdraw" if asker is self.view.side else "Accept"
        rematch = {Act.REMATCH: label} if Act.REMATCH in self.acts() else {}
        return {} if self.table.state.result is None else rematch | {Act.HISTORY: "Review"}
