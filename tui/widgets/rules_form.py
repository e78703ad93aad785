"""A game's presets and options as a form, built from the options' own descriptions."""

from dataclasses import dataclass

from textual.app import ComposeResult
from textual.containers import HorizontalGroup, VerticalGroup
from textual.message import Message
from textual.widget import Widget
from textual.widgets import Input, Label

from games.errors import GameError
from games.game import AnyGame
from games.options import MAX_TEXT, Choice, Setting, Switch
from tui.widgets.chooser import Chooser


def field(label: str, control: Widget) -> Widget:
    return HorizontalGroup(Label(label, markup=False), control, classes="field")


class RulesForm(VerticalGroup):
    @dataclass
    class Changed(Message):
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
            return Chooser({"False": "no", "True": "yes"}, str(value), id=name)
        if isinstance(option, Choice):
            return Chooser({choice: choice for choice in option.choices}, str(value), id=name)
        return Input(str(value), placeholder="none", max_length=MAX_TEXT, compact=True, id=name)

    def _preset_of(self, game: AnyGame) -> str:
        return next((name for name, preset in self._presets.items() if preset == game), "")

    def compose(self) -> ComposeResult:
        yield field("Preset", self._preset)
        for name, control in self._controls.items():
            yield field(self._kind.options[name].label, control)

    def on_chooser_chosen(self, event: Chooser.Chosen) -> None:
        event.stop()
        if event.chooser is self._preset:
            self.fill(self._presets[event.value])
        else:
            self._read()

    def fill(self, game: AnyGame) -> None:
        with self.prevent(Input.Changed):
            for name, value in game.settings.items():
                self._controls[name].value = str(value)
        self._read()

    def on_input_changed(self, event: Input.Changed) -> None:
        event.stop()
        self._read()

    def _read(self) -> None:
        try:
            game = self._kind(**{name: control.value for name, control in self._controls.items()})
        except GameError as error:
            self._preset.value = ""
            self.post_message(self.Changed(error))
        else:
            self._preset.value = self._preset_of(game)
            self.post_message(self.Changed(game))
