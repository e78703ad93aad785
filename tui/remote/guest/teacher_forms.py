"""The teacher's small forms: a tournament, a position to send, and a line of text."""

from collections.abc import Callable

from textual.app import ComposeResult
from textual.containers import VerticalScroll
from textual.widgets import Input, Label

from games.errors import GameError
from games.game import AnyGame
from games.records.clock import Clock
from games.timeline import Timeline
from tui.remote.guest.game_form_page import GameFormPage
from tui.remote.messages import BeginTournament, Show
from tui.remote.standings import Format, System
from tui.screens.editor import EditorScreen
from tui.screens.layouts import FormPage
from tui.widgets.bars import Buttons, Chip, KeyBar, TitleBar
from tui.widgets.chooser import Chooser
from tui.widgets.clock_chooser import ClockChooser
from tui.widgets.forms import Feedback, Field
from tui.widgets.text_field import TextField


class NewTournamentScreen(GameFormPage):
    def __init__(self) -> None:
        super().__init__(
            "A new tournament", "Begin", "Everyone who is here plays, and so does whoever comes later."
        )
        self._clock = ClockChooser(Clock.of("3+2"), needed=True)
        self._system = Chooser({system.value: system.value for system in System}, System.SWISS, id="system")
        self._games = Chooser({"2": "two games, sides changed", "1": "one game"}, "2", id="games")
        rounds = {"0": "as needed"} | {str(number): str(number) for number in range(2, 10)}
        self._rounds = Chooser(rounds, "0", id="rounds")

    def fields(self) -> list[Field]:
        controls = {
            "Clock": self._clock,
            "System": self._system,
            "A pairing is": self._games,
            "Swiss rounds": self._rounds,
        }
        return [Field(label, control) for label, control in controls.items()]

    def confirmed(self, game: AnyGame) -> None:
        format = Format(
            game,
            Clock.of(self._clock.value),
            System(self._system.value),
            games=int(self._games.value),
            rounds=int(self._rounds.value),
        )
        self.club.tell_server(BeginTournament(format))


class SendPositionScreen(GameFormPage):
    def __init__(self) -> None:
        about = (
            "Set the position up, and send it with F7. That key also sends the position of any other board."
        )
        super().__init__("Send a position to everyone", "Set it up", about)

    def confirmed(self, game: AnyGame) -> None:
        if game.position_option():
            self.app.push_screen(EditorScreen(game))
        else:
            self.club.tell_server(Show(Timeline.of(game)))


class AskScreen(FormPage[str]):
    """Asks for one line of text, and returns it."""

    DEFAULT_CSS = "AskScreen VerticalScroll > Label { color: $text; }"
    AUTO_FOCUS = "Input"

    def __init__(
        self,
        title: str,
        label: str,
        text: str,
        longest: int,
        *,
        about: str = "",
        fault_of: Callable[[str], str] = lambda text: "",
    ) -> None:
        """`about` is text to read while answering. `fault_of` says what is wrong with an answer."""
        super().__init__()
        self._about = about
        self._fault_of = fault_of
        self._feedback = Feedback()
        self._heading = title
        self._field = Field(label, TextField(text[:longest], longest=longest))

    def compose(self) -> ComposeResult:
        yield TitleBar(self._heading)
        yield self._field
        yield Buttons(Chip("enter", "Done"), Chip("escape", "Cancel"), loud=1)
        yield self._feedback
        if self._about:
            yield VerticalScroll(Label(self._about, markup=False))
        yield KeyBar()

    def on_input_submitted(self, event: Input.Submitted) -> None:
        if fault := self._fault_of(event.value):
            self._feedback.say(GameError(fault))
        elif self.is_active:
            self.dismiss(event.value)
