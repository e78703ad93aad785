"""The moves of a game, beside a board that steps through them."""

from collections.abc import Mapping
from dataclasses import replace

from rich.text import Text
from textual import work
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Horizontal, VerticalScroll
from textual.reactive import var
from textual.widgets import OptionList

from ai.analyse import Limits
from ai.analysis import Analysis, Outcome, Stage
from ai.worker import Channel
from games.records import Record
from games.timeline import Timeline
from tui.drawing.scene import Scene, scene_of
from tui.hint_text import Hint
from tui.screens.page import COPY, EXPORT, RULES, Page
from tui.storage.settings import HintMode
from tui.table.records import record_of
from tui.table.state import TableState
from tui.widgets.bars import KeyBar, TitleBar
from tui.widgets.board import Board
from tui.widgets.hint_panel import HintPanel
from tui.widgets.move_list import MoveList
from tui.widgets.side_panel import SidePanel

SECONDS_A_POSITION = 0.5


class HistoryScreen(Page[Timeline | None]):
    """Returns the position to play on from, if the player chooses one."""

    AUTO_FOCUS = "MoveList"
    BINDINGS = [
        Binding("left", "step(-1)", "previous", tooltip="Go one move back", priority=True),
        Binding("right", "step(1)", "next", tooltip="Go one move on", priority=True),
        Binding("enter", "play_on", "play on from here", tooltip="Play on from this position", priority=True),
        Binding("number_sign", "app.toggle_numbers", "numbers", tooltip="Show or hide the move numbers"),
        RULES,
        COPY,
        EXPORT,
        Binding("m", "back", show=False),
    ]

    ply: var[int] = var(0)
    known: var[Mapping[int, Analysis]] = var(dict)
    scene: var[Scene | None] = var(None)
    hint: var[Hint | None] = var(None)

    def __init__(self, state: TableState) -> None:
        super().__init__()
        self._state = state
        self._timeline = state.timeline
        self._title = TitleBar(f"The moves of {state.timeline.game.name}")
        self._list = MoveList(state.timeline)

    def compose(self) -> ComposeResult:
        yield self._title
        with Horizontal(id="table"):
            yield Board().data_bind(HistoryScreen.scene)
            with SidePanel(self._timeline, rows_elsewhere=2):
                yield self._list.data_bind(analyses=HistoryScreen.known)
                yield VerticalScroll(HintPanel().data_bind(HistoryScreen.hint), can_focus=False)
        yield KeyBar()

    def on_mount(self) -> None:
        self.ply = self._timeline.ply
        self.watch(self.app, "settings", self._show)
        self._analyse_all()

    def watch_ply(self) -> None:
        self._show()

    def watch_known(self) -> None:
        self._show()

    def _show(self) -> None:
        timeline = self._timeline.at(self.ply)
        self.scene = scene_of(timeline, numbered=self.arcade.settings.numbers)
        state = replace(self._state, timeline=timeline, resigned=None)
        self.hint = Hint(state, self.known.get(self.ply), HintMode.FULL)
        self._title.status = Text(f"Move {self.ply} of {len(timeline.moves)}")

    @work
    async def _analyse_all(self) -> None:
        # From the end, where proofs are cheapest.
        for ply in reversed(range(len(self._timeline.positions))):
            timeline = self._timeline.at(ply)
            if (result := timeline.winner) is not None:
                outcomes = {
                    timeline.to_move: Outcome.WIN,
                    timeline.to_move.other: Outcome.LOSS,
                    None: Outcome.DRAW,
                }
                self.known = {**self.known, ply: Analysis(outcomes[result.side])}
                continue
            async for analysis in self.analyses(Channel.BACKGROUND, timeline, Limits(SECONDS_A_POSITION)):
                if analysis.stage is Stage.SETTLED:
                    self.known = {**self.known, ply: analysis}

    def on_option_list_option_highlighted(self, event: OptionList.OptionHighlighted) -> None:
        self.ply = event.option_index

    def record(self) -> Record:
        return record_of(self._state)

    def action_step(self, step: int) -> None:
        self._list.highlighted = self._timeline.at(self.ply + step).ply

    def action_play_on(self) -> None:
        if self.is_active:
            self.dismiss(self._timeline.at(self.ply))

    def action_rules(self) -> None:
        self.arcade.show_rules(type(self._timeline.game))
