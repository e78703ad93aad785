"""The app: themes, the first screen, start and exit."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from math import inf
from typing import TYPE_CHECKING, Any

from rich.text import Text
from textual.binding import Binding
from textual.filter import LineFilter
from textual.message import Message
from textual.reactive import var
from textual.screen import Screen
from textual.worker import WorkerFailed

from ai.analysis import Analysis
from ai.outside.names import named_players
from ai.worker import Channel, Engine, EngineError
from games.errors import PluginError
from games.game import AnyGame
from games.records import Record
from games.timeline import Timeline
from tui.drawing.look import Look
from tui.screens.backdrop import Backdrop
from tui.screens.page import SETTINGS
from tui.storage.home import Home
from tui.storage.library import Slot
from tui.storage.settings import Settings
from tui.table.records import state_of
from tui.table.services import Services
from tui.table.state import TableState, me_against
from tui.terminal.frugal_app import FrugalApp
from tui.terminal.running import suspend
from tui.terminal.themes import AsciiFilter, textual_theme
from tui.widgets.bars import chips_of

if TYPE_CHECKING:
    from ai.study.review import Analyses
    from tui.homework.marks import Marks
    from tui.homework.questions import Homework
    from tui.table.challenge import Challenge, Upcoming
    from tui.table.table import Table

_PATIENCE_SECONDS = 1.5
_SECONDS_BETWEEN_TRIES_TO_SAVE = 1.0


def _menu() -> Screen[None]:
    from tui.screens.menu import MenuScreen

    return MenuScreen()


class Arcade(FrugalApp, inherit_bindings=False):
    """Screens are imported when first needed, so that the first is painted sooner."""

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
        Binding("t", "toggle_theme", "theme", tooltip="Switch between the dark and light themes"),
        Binding("a", "toggle_ascii", "ASCII", tooltip="Draw with ASCII signs only, or stop doing so"),
        Binding("q", "quit", "quit", tooltip="Leave the arcade"),
        Binding("ctrl+c,ctrl+q", "quit", show=False, priority=True),
    ]

    settings: var[Settings] = var(Settings())
    look: var[Look] = var(Look.of())
    homework: "var[tuple[Homework, ...]]" = var((), init=False)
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
            self._begin(self._start)
        self.tell_notices()
        self.set_interval(_SECONDS_BETWEEN_TRIES_TO_SAVE, self._save_what_waits)

    def _save_what_waits(self) -> None:
        self.home.flush()
        self.tell_notices()

    def _begin(self, start: "Table | Challenge | Homework") -> None:
        from tui.table.challenge import Challenge
        from tui.table.table import Table

        if isinstance(start, Table):
            self.sit_at(start)
        elif isinstance(start, Challenge):
            self.challenge(start)
        else:
            self.show_homework(start)

    async def on_unmount(self) -> None:
        if not_kept := self.home.close():
            self.exit(return_code=self.return_code or 0, message=Text(not_kept))
        await self.engine.close()

    def _handle_exception(self, error: Exception) -> None:
        cause = error.error if isinstance(error, WorkerFailed) else error
        if isinstance(cause, PluginError):
            self.call_later(self._leave_plugin, cause)
        else:
            super()._handle_exception(error)

    async def _dispatch_message(self, message: Message) -> None:
        """Keep the app's own loop going, in which the actions of keys are run."""
        try:
            await super()._dispatch_message(message)
        except PluginError as error:
            self._handle_exception(error)

    async def _leave_plugin(self, error: PluginError) -> None:
        """Go back to the menu from the screen on which a plug-in has failed. Games are saved at each move."""
        while len(self.screen_stack) > 1 and self.screen_stack[-1].is_attached:
            await self.pop_screen()
        self.clear_notifications()
        self.notify(f"A plug-in has failed. {error}", severity="error", timeout=30, markup=False)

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

    def sit_at(self, table: "Table", slot: Slot | None = None) -> None:
        from tui.screens.game import GameScreen

        self.push_screen(GameScreen(table, slot))

    def play_from(self, timeline: Timeline | None) -> None:
        """Take the side to move, against the best opponent."""
        from tui.table.table import Table

        if timeline is not None:
            self.sit_at(Table(TableState(timeline, me_against("best", timeline.to_move))))

    def challenge(self, challenge: "Challenge | Upcoming") -> None:
        from tui.table.challenge import Upcoming
        from tui.table.challenge_narrator import table_for

        if isinstance(challenge, Upcoming):
            self.run_worker(self._prepare(challenge), group="challenge", exclusive=True)
        else:
            self.sit_at(table_for(challenge, self.home.progress))

    async def _prepare(self, upcoming: "Upcoming") -> None:
        """Open a challenge once the engine has prepared it, unless the player has gone elsewhere."""
        screen = self.screen
        slow = self.set_timer(
            _PATIENCE_SECONDS, partial(self.notify, "Preparing it. The first time takes a while.")
        )
        try:
            async for result in self.engine.stream(Channel.AHEAD, upcoming.task):
                if self.screen is screen:
                    self.challenge(upcoming.build(result))
        except EngineError as error:
            self.notify(f"That could not be prepared. {error}", severity="error", markup=False)
        finally:
            slow.stop()

    def practise(self) -> None:
        from tui.practice.puzzles import next_puzzle

        self.challenge(next_puzzle(self.home.progress))

    def show_lesson(self, key: str, game: str = "") -> None:
        """Open the lesson with this key, or without a key, the one on how to play a game well."""
        from tui.lessons import lesson_about

        if lesson := lesson_about(key, game):
            self.challenge(lesson.resumed(self.home.progress))
        else:
            self.notify("There is no lesson on this game.")

    def show_progress(self) -> None:
        from tui.screens.progress import ProgressScreen

        self.push_screen(ProgressScreen())

    def show_export(self, record: Record) -> None:
        from tui.screens.export import ExportScreen

        self.push_screen(ExportScreen(record))

    def show_explanation(self, source: Any) -> None:
        from tui.screens.explanation import ExplanationScreen

        self.push_screen(ExplanationScreen(source))

    def show_picture(self, record: Record, analysis: Analysis | None) -> None:
        from tui.screens.picture import PictureScreen

        self.push_screen(PictureScreen(record, analysis))

    def show_history(self, state: TableState, play_on: Callable[[Timeline | None], None]) -> None:
        from tui.screens.history import HistoryScreen

        self.push_screen(HistoryScreen(state), play_on)

    def show_tree(self, timeline: Timeline, play_on: Callable[[Timeline | None], None]) -> None:
        from tui.screens.tree import TreeScreen

        self.push_screen(TreeScreen(timeline), play_on)

    def show_analysis_board(
        self, record: Record, slot: Slot | None = None, review: "Analyses | None" = None
    ) -> None:
        from tui.screens.analysis_board import AnalysisBoardScreen

        self.push_screen(AnalysisBoardScreen(record, slot, review))

    def resume(self, record: Record, slot: Slot) -> None:
        from tui.table.ladder import resumed_table

        self.sit_at(resumed_table(state_of(record), self.home.progress), slot)

    def show_homework(self, homework: "Homework | None" = None) -> None:
        from tui.screens.homework import HomeworkScreen
        from tui.screens.homework_shelf import HomeworkShelfScreen

        homework = homework or (self.homework[0] if len(self.homework) == 1 else None)
        self.push_screen(HomeworkScreen(homework) if homework else HomeworkShelfScreen())

    def download(self, text: str, name: str) -> None:
        """Hand a file to the player's browser. Here there is none, so this does nothing."""

    def show_lobby(self) -> None:
        """Open the lobby. Only a guest's arcade has one, so this does nothing."""

    def hand_in(self, homework: str, marks: "Marks") -> None:
        """Tell the teacher of new marks. Only a guest's arcade can, so this does nothing."""

    def work_unaided(self, unaided: bool) -> None:
        """Have the server ban analysis in a guest's other windows meanwhile. Here there are none."""

    def show_rules(self, game: type[AnyGame]) -> None:
        from tui.screens.rules import RulesScreen

        self.push_screen(RulesScreen(game))

    def show_glossary(self, term: str = "") -> None:
        from tui.screens.glossary import GlossaryScreen

        self.push_screen(GlossaryScreen(term))

    def action_keys(self) -> None:
        from tui.screens.keys import KeysScreen

        def press(key: str | None) -> None:
            if key is not None:
                self.simulate_key(key)

        self.push_screen(KeysScreen(chips_of(self.screen)), press)

    def action_suspend(self) -> None:
        if self.SUSPENDS:
            suspend(self)

    def action_toggle_theme(self) -> None:
        self.change(theme="light" if self.settings.theme == "dark" else "dark")

    def action_toggle_ascii(self) -> None:
        self.change(ascii=not self.settings.ascii)

    def action_settings(self) -> None:
        from tui.screens.settings import SettingsScreen

        self.push_screen(SettingsScreen())

    def action_toggle_numbers(self) -> None:
        self.change(numbers=not self.settings.numbers)
