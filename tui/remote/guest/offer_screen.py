"""Choose a game to offer in the lobby."""

from textual.app import ComposeResult
from textual.binding import Binding

from games.game import Side
from tui.remote.messages import Offer
from tui.screens.page import Page
from tui.widgets.bars import Buttons, Chip, KeyBar, TitleBar
from tui.widgets.chooser import Chooser
from tui.widgets.forms import NEXT_LINE, PREVIOUS_LINE, Feedback, Field
from tui.widgets.rules_form import GameForm
from tui.widgets.shelves import Shelves

_STARTERS = {"random": "at random", "me": "me", "other": "my opponent"}


class OfferScreen(Page[Offer | None]):
    DEFAULT_CSS = """
    OfferScreen Shelves { padding: 1 0 0 1; }
    OfferScreen Buttons, OfferScreen Feedback { margin: 1 0 0 15; }
    OfferScreen Feedback { width: 1fr; }
    """
    AUTO_FOCUS = "#game"
    BINDINGS = [
        Binding("enter", "offer", "offer", tooltip="Put this offer in the lobby", priority=True),
        NEXT_LINE,
        PREVIOUS_LINE,
    ]

    def __init__(self) -> None:
        super().__init__()
        self._form, self._feedback = GameForm(), Feedback()
        self._starter = Chooser(_STARTERS, "random", id="starter")

    def compose(self) -> ComposeResult:
        yield TitleBar("Offer a game")
        with Shelves():
            yield self._form
            yield Field("Who starts", self._starter)
            yield Buttons(Chip("enter", "Offer it"))
            yield self._feedback
        yield KeyBar()

    def on_rules_form_changed(self) -> None:
        self._feedback.say(self._form.error or "")

    def action_offer(self) -> None:
        if self.is_active and self._form.error is None:
            game = self._form.game
            starter: Side = game.start().to_move
            self.dismiss(Offer(game, {"me": starter, "other": starter.other}.get(self._starter.value)))
