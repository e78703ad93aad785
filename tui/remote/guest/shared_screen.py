"""A game against another guest, or one being watched. The server has the last word on everything."""

from typing import cast

from rich.text import Text
from textual.binding import Binding

from games.game import Move, Side
from games.timeline import Timeline
from tui.remote.guest.app import GuestArcade
from tui.remote.messages import Ask, Play, SharedView, Wish
from tui.screens.confirm import ConfirmScreen
from tui.screens.game import GameScreen
from tui.storage.settings import HintMode
from tui.table.table import Table
from tui.widgets.bars import Chip
from tui.widgets.play_board import Turn

_NOT_HERE = {"redo", "pause", "again", "switch"}


class SharedGameScreen(GameScreen):
    KEEPS_GAMES = False
    BINDINGS = [
        Binding("u", "wish('TAKE_BACK')", "take back", tooltip="Ask to take your move back, or allow that"),
        Binding("h", "wish('HINTS')", "hints", tooltip="Vote for hints; they come on if both players do"),
        Binding("z", "wish('REFUSE')", "refuse", tooltip="Refuse the take-back"),
    ]

    def __init__(self, view: SharedView) -> None:
        super().__init__(Table(view.state))
        self.view = view
        self._guest_app = cast(GuestArcade, self.app)
        self._allow_hints()

    def _allow_hints(self) -> None:
        # The review and the decision tree follow this too.
        agreed = len(self.view.want_hints) == len(Side) or self.view.state.result is not None
        self.arcade.hints_allowed = self._guest_app.rules.hints and agreed

    def follow_server(self, view: SharedView) -> None:
        self.view = view
        self._allow_hints()
        if view.state != self.table.state:
            self.table.mirror(view.state)
        if self.is_mounted:
            self.follow_settings()
            self.refresh_bindings()

    def on_unmount(self) -> None:
        self.arcade.hints_allowed = self._guest_app.rules.hints
        self._guest_app.tell_server(Ask(self.view.table, Wish.LEAVE))

    @property
    def hint_mode(self) -> HintMode:
        mode = HintMode.FULL if self.arcade.settings.hints is HintMode.FULL else HintMode.ANALYSIS
        return mode if self.arcade.hints_allowed else HintMode.OFF

    @property
    def _playing(self) -> bool:
        return self.view.side is not None and self.table.state.result is None

    def current_turn(self) -> Turn:
        timeline = self.table.state.timeline
        return Turn(timeline, self._playing and timeline.to_move is self.view.side)

    def submit(self, move: Move) -> None:
        self._guest_app.tell_server(Play(self.view.table, self.table.state.timeline.ply, move))
        super().submit(move)

    def no_hints_note(self) -> str:
        if not self._guest_app.rules.hints:
            return super().no_hints_note()
        if self.view.side in self.view.want_hints:
            return "You have voted for hints. They come on if your opponent does too."
        if self.view.want_hints and self._playing:
            return "Your opponent would like hints. Press h to agree."
        return "Hints are off unless both players press h."

    def show(self) -> None:
        super().show()
        view, seats = self.view, self.table.state.seats
        if self.table.state.result is not None or self.entry.refusal:
            return
        if view.asking_back is not None:
            news = f"{seats[view.asking_back].name} asks to take a move back."
        elif away := [side for side in view.absent if side is not view.side]:
            news = f"{seats[away[0]].name} is away, and can come back to this game."
        elif not self.current_turn().open:
            news = "You are watching." if view.side is None else "Wait for your opponent's move."
        else:
            return
        self._prompt.text = Text(news, self.arcade.look.palette.accent)

    def chips(self) -> tuple[Chip, ...]:
        if self._playing and self.view.asking_back not in (None, self.view.side):
            return Chip("u", "Allow"), Chip("z", "Refuse")
        return tuple(chip for chip in super().chips() if chip.key != "n")

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action == "wish":
            possible = {"REFUSE": self.view.asking_back is not None, "HINTS": self._guest_app.rules.hints}
            return self._playing and possible.get(str(parameters[0]), True)
        if action in ("resign", "type"):
            return self._playing
        return action not in _NOT_HERE and super().check_action(action, parameters)

    def action_wish(self, wish: str) -> None:
        self._guest_app.tell_server(Ask(self.view.table, Wish[wish]))

    def action_resign(self) -> None:
        question = ConfirmScreen("Resign this game? That cannot be taken back.", "Resign", "Play on")
        self.app.push_screen(question, lambda agreed: self.action_wish("RESIGN") if agreed else None)

    def play_on(self, timeline: Timeline | None) -> None:
        if self.table.state.result is not None:
            self.arcade.play_from(timeline)
