"""All that a screen may ask of the app."""

from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING, Any, Protocol

from textual.screen import Screen

from ai.worker import Engine
from games.game import AnyGame
from games.records import Record
from games.timeline import Timeline
from tui.drawing.look import Look
from tui.storage.home import Home
from tui.storage.library import Slot
from tui.storage.settings import Settings
from tui.table.challenge import Challenge
from tui.table.house import House

if TYPE_CHECKING:
    from ai.study.review import Analyses
    from tui.table.table import Table


class Host(Protocol):
    engine: Engine
    home: Home
    house: House
    settings: Settings
    look: Look
    has_lobby: bool
    USES_FILES: bool

    def tell_notices(self) -> None: ...
    def change(self, **settings: Any) -> None: ...
    def remember_setup(self, key: str, setup: Mapping[str, Any]) -> None: ...
    def copy(self, text: str) -> None: ...
    def sit_at(self, table: "Table") -> None: ...
    def play_from(self, timeline: Timeline | None) -> None: ...
    def resume(self, id: str) -> None: ...
    def challenge(self, challenge: Challenge) -> None: ...
    def show_tree(self, timeline: Timeline, play_on: Callable[[Timeline | None], None]) -> None: ...
    def show_rules(self, game: type[AnyGame]) -> None: ...
    def show_export(self, record: Record) -> None: ...
    def show_explanation(self, source: Screen[Any]) -> None: ...
    def show_analysis_board(
        self, record: Record, slot: Slot | None = None, review: "Analyses | None" = None
    ) -> None: ...
    def show_lobby(self) -> None: ...
