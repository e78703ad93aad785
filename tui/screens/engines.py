"""The player's own engines: a name and a command for each."""

import shutil

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding
from textual.widgets import Label, OptionList
from textual.widgets.option_list import Option

from ai.outside.names import LONGEST_COMMAND, LONGEST_NAME, PREFIX, player_for, words_of
from games.errors import GameError
from games.text import plain, quoted
from tui.screens.layouts import FormPage
from tui.widgets.bars import Buttons, Chip, KeyBar, TitleBar
from tui.widgets.forms import NEXT_LINE, PREVIOUS_LINE, Feedback, Field
from tui.widgets.rows import Rows
from tui.widgets.text_field import TextField


class EnginesScreen(FormPage[None]):
    """Adds, changes and forgets outside engines."""

    AUTO_FOCUS = "#command"
    BINDINGS = [
        Binding("enter", "save", "save", tooltip="Keep this engine", priority=True),
        Binding(
            "delete,backspace", "delete", "delete", tooltip="Forget the engine that is chosen in the list"
        ),
        NEXT_LINE,
        PREVIOUS_LINE,
    ]

    def __init__(self) -> None:
        super().__init__()
        self._command = TextField(longest=LONGEST_COMMAND, placeholder="~/benzene/mohex", id="command")
        self._engine_name = TextField(longest=LONGEST_NAME, placeholder="that of the program")
        self._feedback = Feedback()
        self._list = Rows(compact=True)

    def compose(self) -> ComposeResult:
        yield TitleBar("Outside engines")
        yield Label(
            "A program that speaks GTP can play Hex, Y or Havannah here: choose it in setup, in the lab, "
            "or with G on the analysis board.",
            classes="note",
        )
        yield Field("Command", self._command)
        yield Field("Name", self._engine_name)
        yield Buttons(Chip("enter", "Save"))
        yield self._feedback
        yield self._list
        yield KeyBar()

    def on_mount(self) -> None:
        self.watch(self.app, "settings", self._show)

    def _show(self) -> None:
        muted = self.arcade.look.palette.muted
        self._list.set_options(
            Option(Text.assemble(f"{PREFIX}{name:{LONGEST_NAME}} ", (plain(command), muted)), name)
            for name, command in self.arcade.settings.engines.items()
        )

    def on_option_list_option_highlighted(self, event: OptionList.OptionHighlighted) -> None:
        name = event.option_id or ""
        self._engine_name.value = name
        self._command.value = self.arcade.settings.engines.get(name, "")

    def action_save(self) -> None:
        engines = self.arcade.settings.engines
        command = self._command.value.strip()
        try:
            program = words_of(command)[0]
            if shutil.which(program) is None:
                raise GameError(f"There is no program {quoted(program)} to run.")
        except GameError as error:
            self._feedback.say(error)
            return
        name = plain(self._engine_name.value.strip()) or player_for(PREFIX + command, engines).name
        self.arcade.change(engines={**engines, name: command})
        self._feedback.say(f"It is kept as {PREFIX}{name}.")

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "delete" or self.focused is self._list

    def action_delete(self) -> None:
        if option := self._list.highlighted_option:
            engines = self.arcade.settings.engines
            self.arcade.change(engines={name: engines[name] for name in engines if name != option.id})
