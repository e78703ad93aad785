"""A game against another guest, or one being watched. The server has the last word on everything."""

from collections.abc import Callable

from games.game import Move, Side
from games.timeline import Timeline
from tui.remote.messages import Ask, Play, SharedView, Wish
from tui.table.house import HintMode
from tui.table.policy import Act, Policy, Remark, Turn

_WISHES = {
    Act.TAKE_BACK: Wish.TAKE_BACK,
    Act.REFUSE: Wish.REFUSE,
    Act.VOTE: Wish.HINTS,
    Act.RESIGN: Wish.RESIGN,
}


class SharedPolicy(Policy):
    keeps_games = False
    resigning_is_final = True

    def __init__(self, view: SharedView, tell_server: Callable[[object], None], *, hints: bool) -> None:
        """`hints` is whether the host allows them."""
        super().__init__()
        self.view, self._tell_server, self._host_allows_hints = view, tell_server, hints

    def follow_server(self, view: SharedView) -> None:
        self.view = view
        if view.state != self.table.state:
            self.table.mirror(view.state)
        self.table.refresh()

    def leave(self) -> None:
        self._tell_server(Ask(self.view.table, Wish.LEAVE))

    @property
    def _playing(self) -> bool:
        return self.view.side is not None and self.table.state.result is None

    def acts(self) -> set[Act]:
        acts = super().acts() & {Act.REVEAL, Act.EXPLAIN, Act.HISTORY, Act.TREE, Act.ANALYSE}
        if self._playing:
            acts |= {Act.TYPE, Act.RESIGN, Act.TAKE_BACK}
            acts |= {Act.VOTE} if self._host_allows_hints else set()
            acts |= set() if self.view.asking_back is None else {Act.REFUSE}
        return acts

    def perform(self, act: Act) -> None:
        self._tell_server(Ask(self.view.table, _WISHES[act]))

    def turn(self) -> Turn:
        timeline = self.table.state.timeline
        return Turn(timeline, self._playing and timeline.to_move is self.view.side)

    def submit(self, move: Move) -> None:
        self._tell_server(Play(self.view.table, self.table.state.timeline.ply, move))
        super().submit(move)

    def play_on_from(self, timeline: Timeline) -> bool:
        return self.table.state.result is None

    @property
    def hints_allowed(self) -> bool:
        agreed = len(self.view.want_hints) == len(Side) or self.view.state.result is not None
        return self._host_allows_hints and agreed

    @property
    def hint_mode(self) -> HintMode:
        mode = HintMode.FULL if self.table.house.hints is HintMode.FULL else HintMode.ANALYSIS
        return mode if self.hints_allowed else HintMode.OFF

    def no_hints_note(self) -> str:
        if not self._host_allows_hints:
            return super().no_hints_note()
        if self.view.side in self.view.want_hints:
            return "You have voted for hints. They come on if your opponent does too."
        if self.view.want_hints and self._playing:
            return "Your opponent would like hints. Press h to agree."
        return "Hints are off unless both players press h."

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
        if self._playing and self.view.asking_back not in (None, self.view.side):
            return {Act.TAKE_BACK: "Allow", Act.REFUSE: "Refuse"}
        return {} if self.table.state.result is None else {Act.HISTORY: "Review"}
