"""What is allowed in a game against another guest, or one being watched. The server has the last word."""

from collections.abc import Callable

from games.game import Move, Side
from games.timeline import Timeline
from tui.remote.messages import Ask, Play, SharedView, Wish
from tui.table.actions import Act, Action, Cost, Destination
from tui.table.policy import VIEWING_ACTS, Actions, Policy, only
from tui.table.services import HintMode
from tui.table.view import Turn

_LOCAL_ACTS = (*VIEWING_ACTS, Act.HISTORY, Act.TREE, Act.ANALYSE, Act.RETRY)
"""The actions that do not concern the server."""


class SharedPolicy(Policy):
    keeps_games = False
    may_be_coached = False
    keeps_clock = False

    def __init__(self, shared: SharedView, tell_server: Callable[[object], None]) -> None:
        super().__init__()
        self.shared = shared
        """The server's latest word on the game."""
        self._tell_server = tell_server

    def follow_server(self, shared: SharedView) -> None:
        self.shared = shared
        if shared.state != self.state:
            self.referee.mirror(shared.state)
        self.context.changed()

    @property
    def playing(self) -> bool:
        """Whether this guest has a side, in a game that is not over."""
        return self.shared.side is not None and self.state.result is None

    @property
    def _opponent_asks_back(self) -> bool:
        return self.playing and self.shared.asking_back not in (None, self.shared.side)

    def actions(self) -> Actions:
        shared = self.shared
        actions = only(super().actions(), *_LOCAL_ACTS)
        if self.playing:
            actions[Act.TYPE] = Action("Type a move", lambda: Destination.TYPING)
            actions[Act.RESIGN] = self._request("Resign", Wish.RESIGN)._replace(cost=Cost.GAME)
            if not shared.event:
                label = "Allow" if self._opponent_asks_back else "Take back"
                actions[Act.TAKE_BACK] = self._request(label, Wish.TAKE_BACK)
            if shared.asking_back is not None:
                actions[Act.REFUSE] = self._request("Refuse", Wish.REFUSE)
            if shared.may_vote:
                actions[Act.VOTE] = self._request("Vote for hints", Wish.HINTS)
        elif shared.side is not None and not shared.event:
            actions[Act.REMATCH] = self._request(self._rematch_label(), Wish.REMATCH)
        return actions

    def _request(self, label: str, wish: Wish) -> Action:
        """Return an action that the server carries out."""
        return Action(label, lambda: self._tell_server(Ask(self.shared.table, wish)))

    def _rematch_label(self) -> str:
        if self.shared.wants_rematch is None:
            return "Rematch"
        return "Withdraw" if self.shared.wants_rematch is self.shared.side else "Accept"

    def buttons(self) -> list[Act]:
        if self._opponent_asks_back:
            return [Act.TAKE_BACK, Act.REFUSE]
        return [] if self.state.result is None else [Act.REMATCH, Act.RETRY, Act.HISTORY]

    @property
    def reported_sides(self) -> list[Side]:
        return list(Side) if self.shared.side is None else [self.shared.side]

    @property
    def may_ask_for_help(self) -> bool:
        return self.playing and self.hints_allowed

    def turn(self) -> Turn:
        timeline = self.state.timeline
        return Turn(timeline, self.playing and timeline.to_move is self.shared.side)

    def take_move(self, move: Move) -> None:
        self._tell_server(Play(self.shared.table, self.state.timeline.ply, move))
        super().take_move(move)

    def play_on_from(self, timeline: Timeline) -> bool:
        """Ignore the wish while the game goes on. Afterwards it needs a table of its own."""
        return self.state.result is None

    @property
    def hint_mode(self) -> HintMode:
        """Once both players have agreed to hints, they are on whatever the settings say."""
        if not self.hints_allowed:
            return HintMode.OFF
        return HintMode.FULL if self.context.services.hints is HintMode.FULL else HintMode.ANALYSIS

    def on_close(self) -> None:
        self._tell_server(Ask(self.shared.table, Wish.LEAVE))
