"""A form that begins with a game and its rules, and ends with one request to the server."""

from textual.app import ComposeResult
from textual.binding import Binding

from games.game import AnyGame
from tui.remote.guest.club_page import ClubPage
from tui.widgets.bars import Buttons, Chip, KeyBar, TitleBar
from tui.widgets.forms import NEXT_LINE, PREVIOUS_LINE, Feedback, Field
from tui.widgets.rules_form import GameForm
from tui.widgets.shelves import Shelves


class GameFormPage(ClubPage[None]):
    """A form for a game and its rules. A subclass adds its `fields`, and acts in `confirmed`."""

    DEFAULT_CSS = """
    GameFormPage Shelves { padding: 1 0 0 1; }
    GameFormPage Buttons, GameFormPage Feedback { margin: 1 0 0 15; }
    GameFormPage Feedback { width: 1fr; }
    """
    AUTO_FOCUS = "#game"
    BINDINGS = [Binding("enter", "confirm", "go ahead", priority=True), NEXT_LINE, PREVIOUS_LINE]

    def __init__(self, title: str, button: str, about: str = "") -> None:
        super().__init__()
        self._heading = title
        self._button = button
        self._about = about
        self._form = GameForm()
        self._feedback = Feedback()

    def fields(self) -> list[Field]:
        """Return the fields that follow the game's own."""
        return []

    def confirmed(self, game: AnyGame) -> None:
        """Send the request, now that the form has been accepted and closed."""
        raise NotImplementedError

    def compose(self) -> ComposeResult:
        yield TitleBar(self._heading)
        yield Shelves(self._form, *self.fields(), Buttons(Chip("enter", self._button)), self._feedback)
        yield KeyBar()

    def on_mount(self) -> None:
        self.on_rules_form_changed()

    def on_rules_form_changed(self) -> None:
        self._feedback.say(self._form.error or self._about)

    def action_confirm(self) -> None:
        if self.is_active and self._form.error is None:
            self.dismiss()
            self.confirmed(self._form.game)
