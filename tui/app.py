"""The app: themes, the first screen, start and exit."""

from collections.abc import Mapping, Sequence
from math import inf
from typing import TYPE_CHECKING, Any

from rich.text import Text
from textual.binding import Binding
from textual.filter import LineFilter
from textual.reactive import var
from textual.screen import Screen

from ai.outside.names import named_players
from ai.worker import Engine
from tui.drawing.look import Look
from tui.navigation import NavigatingApp
from tui.screens.backdrop import Backdrop
from tui.screens.page import SETTINGS
from tui.storage.home import Home
from tui.storage.settings import Settings
from tui.table.services import Services
from tui.terminal.running import suspend
from tui.terminal.themes import AsciiFilter, textual_theme

if TYPE_CHECKING:
    from tui.homework.marks import Marks
    from tui.homework.questions import Homework
    from tui.table.challenge import Challenge
    from tui.table.table import Table

_SECONDS_BETWEEN_TRIES_TO_SAVE = 1.0


def _menu() -> Screen[None]:
    from tui.screens.menu import MenuScreen

    return MenuScreen()


class Arcade(NavigatingApp, inherit_bindings=False):
    """The whole app. It keeps the look in step with the settings, and saves what waits to be saved."""

    TITLE = "combi-tui"
    MODES = {"menu": _menu}
    CSS_PATH = "arcade.tcss"
    ENABLE_COMMAND_PALETTE = False
    # Dragging enters moves. With Shift, the terminal itself still selects.
    ALLOW_SELECT = False
    HINT_SECONDS = 5.0
    MOST_THINKING_SECONDS = inf
    USES_FILES = True
    """Whether import and export may name files on this machine, and the settings programs on it."""
    DOWNLOADS = False
    """Whether a file can be handed to the player's browser."""
    SUSPENDS = True
    BINDINGS = [
        Binding("ctrl+z", "suspend", show=False, priority=True),
        Binding("k", "keys", "more", tooltip="List everything that can be done here"),
        SETTINGS,
        Binding("a", "toggle_ascii", "ASCII", tooltip="Draw with ASCII signs only, or stop doing so"),
        Binding("q", "quit", "quit", tooltip="Leave the arcade"),
        Binding("ctrl+c,ctrl+q", "quit", show=False, priority=True),
    ]

    settings: var[Settings] = var(Settings())
    look: var[Look] = var(Look.of())
    awards: var[Mapping[str, Mapping[str, int]]] = var(dict, init=False)
    """The teacher's points for written answers, by homework and question."""
    unsaved: var[bool] = var(False)
    """Whether any game or progress waits to be written. Each title bar says so meanwhile."""

    def __init__(
        self,
        engine: Engine,
        home: Home,
        start: "Table | Challenge | Homework | None" = None,
        *,
        pace: float = 0.5,
    ) -> None:
        """`pace` is the least time in seconds that the computer takes over a reply."""
        super().__init__()
        self.engine = engine
        self.home = home
        home.take_over_spares()
        self.services = Services(
            engine,
            pace,
            store_hints=lambda mode: self.change(hints=mode),
            store_coach=lambda mode: self.change(coach=mode),
            hint_seconds=self.HINT_SECONDS,
        )
        self.animation_level = "none"
        self._start = start
        self.has_lobby = self.has_desk = False
        self._ascii = AsciiFilter()
        self.set_reactive(Arcade.settings, home.settings.current)
        self.set_reactive(Arcade.look, self._look_for(self.settings))
        self.start_in_theme(self._theme_for(self.look))
        self._follow_settings()

    def _look_for(self, settings: Settings) -> Look:
        # Under NO_COLOR, Textual turns every colour into a grey.
        stones = "black-white" if self.no_color else settings.stones
        few_colours = self.console.color_system in ("standard", "windows")
        return Look.of(
            settings.theme,
            stones,
            settings.orientation,
            ascii=settings.ascii,
            few_colours=few_colours,
            grey=self.no_color,
        )

    def _theme_for(self, look: Look) -> str:
        name = f"{'dark' if look.palette.dark else 'light'}-{look.stone_set}"
        self.register_theme(textual_theme(name, look.palette))
        return name

    def get_default_screen(self) -> Screen[None]:
        return _menu() if self._start is None else Backdrop()

    def get_line_filters(self) -> Sequence[LineFilter]:
        return [*super().get_line_filters(), *([self._ascii] if self.look.ascii else [])]

    def on_mount(self) -> None:
        if self._start is not None:
            self.begin(self._start)
        self.tell_notices()
        self.set_interval(_SECONDS_BETWEEN_TRIES_TO_SAVE, self._save_what_waits)

    def _save_what_waits(self) -> None:
        self.home.flush()
        self.tell_notices()

    async def on_unmount(self) -> None:
        if not_kept := self.home.close(prints_progress=self.USES_FILES):
            self.exit(return_code=self.return_code or 0, message=Text(not_kept))
        await self.engine.close()

    def tell_notices(self) -> None:
        self.unsaved = self.home.has_unsaved
        while self.home.notices:
            self.notify(self.home.notices.pop(0), severity="warning", timeout=15, markup=False)

    def change(self, **changes: Any) -> None:
        self.home.settings.update(**changes)
        self._follow_settings()

    def remember_setup(self, key: str, setup: Mapping[str, Any]) -> None:
        self.home.settings.remember_setup(key, setup)
        self._follow_settings()

    def _follow_settings(self) -> None:
        settings = self.home.settings.current
        self.services.hints = settings.hints
        self.services.coach = settings.coach
        self.services.outside = named_players(settings.engines) if self.USES_FILES else {}
        self.services.thinking_seconds = min(settings.thinking, self.MOST_THINKING_SECONDS)
        look, before = self._look_for(settings), self.look
        if self.is_running:
            self.theme = self._theme_for(look)
            self.look = look
            self.settings = settings
            self.tell_notices()
        if look.ascii != before.ascii:
            for widget in (widget for screen in self.screen_stack for widget in screen.walk_children()):
                widget.refresh()

    def download(self, text: str, name: str) -> None:
        """Hand a file to the player's browser. Here there is none, so this does nothing."""

    def show_lobby(self) -> None:
        """Open the lobby. Only a guest's arcade has one, so this does nothing."""

    def hand_in(self, homework: str, marks: "Marks") -> None:
        """Tell the teacher of new marks. Only a guest's arcade can, so this does nothing."""

    def work_unaided(self, unaided: bool) -> None:
        """Have the server ban analysis in a guest's other windows meanwhile. Here there are none."""

    def action_suspend(self) -> None:
        if self.SUSPENDS:
            suspend(self)

    def action_toggle_ascii(self) -> None:
        self.change(ascii=not self.settings.ascii)

    def action_toggle_numbers(self) -> None:
        self.change(numbers=not self.settings.numbers)
