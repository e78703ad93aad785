"""The ways from one screen to another. Each is imported when needed, so that the first is painted sooner."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, Any

from textual.reactive import var

from ai.worker import Channel, Engine, EngineError
from games.game import AnyGame
from games.records import Record
from games.timeline import Timeline
from tui.screens.host import Pictured
from tui.storage.home import Home
from tui.storage.library import Slot
from tui.table.records import state_of
from tui.table.state import TableState, me_against
from tui.terminal.recovering import RecoveringApp
from tui.widgets.bars import chips_of

if TYPE_CHECKING:
    from ai.study.review import Analyses
    from tui.homework.questions import Homework
    from tui.table.challenge import Challenge, Upcoming
    from tui.table.table import Table

_PATIENCE_SECONDS = 1.5


class NavigatingApp(RecoveringApp, inherit_bindings=False):
    """The part of the arcade that opens screens, so that they need not import each other."""

    engine: Engine
    home: Home
    homework: "var[tuple[Homework, ...]]" = var((), init=False)

    def begin(self, start: "Table | Challenge | Homework") -> None:
        from tui.table.challenge import Challenge
        from tui.table.table import Table

        if isinstance(start, Table):
            self.sit_at(start)
        elif isinstance(start, Challenge):
            self.challenge(start)
        else:
            self.show_homework(start)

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

    def show_export(self, record: Record, pictured: Pictured) -> None:
        from tui.screens.export import ExportScreen

        self.push_screen(ExportScreen(record, pictured))

    def show_explanation(self, source: Any) -> None:
        from tui.screens.explanation import ExplanationScreen

        self.push_screen(ExplanationScreen(source))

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

    def action_settings(self) -> None:
        from tui.screens.settings import SettingsScreen

        self.push_screen(SettingsScreen())
