"""A game's presets and options as a form, built from the options' own descriptions."""

from dataclasses import dataclass

from textual.app import ComposeResult
from textual.containers import VerticalGroup
from textual.message import Message
from textual.widgets import Input, Label

from games.catalog import GAMES, game_titles
from games.errors import GameError
from games.game import AnyGame
from games.options import MAX_TEXT, Choice, Setting, Switch
from tui.widgets.chooser import Chooser
from tui.widgets.forms import Field
from tui.widgets.text_field import TextField


class RulesForm(VerticalGroup):
    """The presets and the options of one game."""

    DEFAULT_CSS = """
    RulesForm .summary { display: none; }
    """

    @dataclass
    class Changed(Message):
        """The form now describes this game, or has this fault."""

        game: AnyGame | GameError

    def __init__(self, game: AnyGame) -> None:
        super().__init__()
        self._kind = type(game)
        self._presets = {name: self._kind(**settings) for name, settings in game.presets.items()}
        self._preset = Chooser({name: name for name in self._presets}, self._preset_of(game), id="preset")
        self._controls = {name: self._control(name, value) for name, value in game.settings.items()}

    def _control(self, name: str, value: Setting) -> Chooser | Input:
        option = self._kind.options[name]
        if isinstance(option, Switch):
            return Chooser(dict(zip(("False", "True"), option.words, strict=True)), str(value), id=name)
        if isinstance(option, Choice):
            return Chooser({choice: choice for choice in option.choices}, str(value), id=name)
        return TextField(str(value), placeholder="none", longest=MAX_TEXT, id=name)

    def _preset_of(self, game: AnyGame) -> str:
        """Return the name of the preset that is this game, or ""."""
        return next((name for name, preset in self._presets.items() if preset == game), "")

    def compose(self) -> ComposeResult:
        yield Field("Preset", self._preset)
        for name, control in self._controls.items():
            yield Field(self._kind.options[name].label, control)
            yield Label(self._kind.options[name].summary, classes="summary", markup=False)

    def on_chooser_chosen(self, event: Chooser.Chosen) -> None:
        event.stop()
        if event.chooser is self._preset:
            self.fill(self._presets[event.value])
        else:
            self._read()

    def fill(self, game: AnyGame) -> None:
        """Set every control to a game's options."""
        with self.prevent(Input.Changed):
            for name, value in game.settings.items():
                self._controls[name].value = str(value)
        self._read()

    def on_input_changed(self, event: Input.Changed) -> None:
        event.stop()
        self._read()

    def _read(self) -> None:
        """Make the game that the controls describe, and report it or its fault."""
        try:
            game = self._kind(**{name: control.value for name, control in self._controls.items()})
        except GameError as error:
            self._preset.value = ""
            self.post_message(self.Changed(error))
        else:
            self._preset.value = self._preset_of(game)
            self.post_message(self.Changed(game))


class GameForm(VerticalGroup):
    """Any of the games, with its options. It reports as a `RulesForm` does."""

    def __init__(self, key: str = next(iter(GAMES)), *, folded: bool = False) -> None:
        super().__init__()
        self.game: AnyGame = GAMES[key].first_preset()
        self._folded = folded
        self.error: GameError | None = None
        self._rules = VerticalGroup(RulesForm(self.game))

    def compose(self) -> ComposeResult:
        yield Field("Game", Chooser(game_titles(), self.game.key, id="game", folded=self._folded))
        yield self._rules

    async def on_chooser_chosen(self, event: Chooser.Chosen) -> None:
        event.stop()
        if event.value != self.game.key:
            self.game = GAMES[event.value].first_preset()
            self.error = None
            async with self._rules.batch():
                await self._rules.remove_children()
                await self._rules.mount(RulesForm(self.game))
            self.post_message(RulesForm.Changed(self.game))

    def on_rules_form_changed(self, event: RulesForm.Changed) -> None:
        if isinstance(event.game, GameError):
            self.error = event.game
        # A form that has just been replaced may still report.
        elif event.game.key == self.game.key:
            self.game = event.game
            self.error = None
