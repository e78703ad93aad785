"""Every preference on one screen, beside a board that shows each change at once."""

from collections.abc import Mapping
from typing import NamedTuple

from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Container

from games.catalog import create
from games.timeline import Timeline
from tui.drawing.palettes import STONE_SETS
from tui.drawing.scene import scene_of
from tui.screens.engines import EnginesScreen
from tui.screens.layouts import SplitPage
from tui.storage.settings import ORIENTATIONS, THEMES, THINKING_SECONDS
from tui.table.services import CoachMode, HintMode
from tui.widgets.bars import KeyBar, TitleBar
from tui.widgets.board import Board
from tui.widgets.chooser import Chooser
from tui.widgets.forms import NEXT_LINE, PREVIOUS_LINE, Feedback, Field
from tui.widgets.shelves import Shelves


class _Preference(NamedTuple):
    label: str
    choices: Mapping[object, str]
    about: str


_OFF_OR_ON: Mapping[object, str] = {False: "off", True: "on"}
_PREFERENCES = {
    "theme": _Preference("Theme", {name: name for name in THEMES}, "Light text on dark, or dark on light."),
    "stones": _Preference(
        "Colours",
        {name: name for name in STONE_SETS},
        "The first colour moves first. The hints call the sides by these names.",
    ),
    "orientation": _Preference(
        "Hex board",
        {name: name for name in ORIENTATIONS},
        "For Hex and Nex. Flat has a1 on top, and flipped below. A diamond needs a taller window.",
    ),
    "motion": _Preference(
        "Motion", _OFF_OR_ON, "Show counters leaving, stones sliding and chains lighting up."
    ),
    "hints": _Preference(
        "Hints",
        {mode: mode.value for mode in HintMode},
        "Analysis says who wins and why. Full also marks the best moves, and so earns no star.",
    ),
    "coach": _Preference(
        "Coach",
        {mode: mode.value for mode in CoachMode},
        "The coach speaks up when you throw a win away, or the computer does.",
    ),
    "thinking": _Preference(
        "Thinking",
        {seconds: f"{seconds}s" for seconds in THINKING_SECONDS},
        "The longest that the computer thinks about a move.",
    ),
    "ascii": _Preference(
        "ASCII", _OFF_OR_ON, "Draw with ASCII signs only, for a terminal or font that needs it."
    ),
}


class SettingsScreen(SplitPage[None]):
    DEFAULT_CSS = """
    SettingsScreen Field { margin-bottom: 1; }
    """
    AUTO_FOCUS = "#theme"
    BINDINGS = [
        NEXT_LINE,
        PREVIOUS_LINE,
        Binding("G", "engines", "engines", tooltip="Name your own engines, such as MoHex"),
        Binding("comma", "back", show=False),
    ]

    def __init__(self) -> None:
        super().__init__()
        self._about = Feedback()
        self._choosers = {
            name: Chooser({label: label for label in preference.choices.values()}, "", id=name)
            for name, preference in _PREFERENCES.items()
        }

    def compose(self) -> ComposeResult:
        yield TitleBar("Settings")
        with Container(classes="split"):
            with Shelves(classes="choices"):
                for name, chooser in self._choosers.items():
                    yield Field(_PREFERENCES[name].label, chooser)
                yield self._about
            yield Board(scene_of(Timeline.of(create("hex", size=5), ["c3", "c2", "d2", "b4", "d3", "d1"])))
        yield KeyBar()

    def on_mount(self) -> None:
        self.watch(self.app, "settings", self._show)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "engines" or self.arcade.USES_FILES

    def action_engines(self) -> None:
        self.app.push_screen(EnginesScreen())

    def _show(self) -> None:
        for name, chooser in self._choosers.items():
            chooser.value = _PREFERENCES[name].choices.get(getattr(self.arcade.settings, name), "")

    def on_descendant_focus(self) -> None:
        if self.focused and (preference := _PREFERENCES.get(self.focused.id or "")):
            self._about.say(preference.about)

    def on_chooser_chosen(self, event: Chooser.Chosen) -> None:
        name = event.chooser.id or ""
        values = {label: value for value, label in _PREFERENCES[name].choices.items()}
        self.arcade.change(**{name: values[event.value]})
