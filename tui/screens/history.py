"""The moves of a game beside a board that steps through them, with a review of its mistakes."""

from collections.abc import Callable, Mapping
from dataclasses import replace

from rich.text import Text
from textual import work
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Horizontal, HorizontalGroup, Vertical, VerticalScroll
from textual.reactive import var

from ai.analyse import Limits
from ai.analysis import Analysis
from ai.study.review import Analyses, Judgement, Review, explain, judge
from ai.worker import Channel, EngineError
from games.records import Record, RecordError
from games.text import counted
from games.timeline import Timeline
from tui.drawing.hint_marks import hint_marks
from tui.drawing.scene import Scene, scene_of
from tui.screens.host import Pictured
from tui.screens.page import ANALYSE, EXPLAIN, EXPORT, NUMBERS, RULES, TREE, Page
from tui.storage.library import Slot
from tui.table.challenge import retries
from tui.table.hint import Hint
from tui.table.records import record_of
from tui.table.state import TableState
from tui.widgets.advantage_graph import AdvantageGraph
from tui.widgets.bars import Buttons, Chip, KeyBar, Line, TitleBar
from tui.widgets.board import Board
from tui.widgets.hint_panel import HintPanel
from tui.widgets.move_list import MoveList
from tui.widgets.side_panel import SidePanel

SECONDS_A_POSITION = 0.5
_REDRAW_SECONDS = 0.1


class HistoryScreen(Page[Timeline | None]):
    """Returns the position to play on from, if the player chooses one."""

    DEFAULT_CSS = """
    HistoryScreen {
        MoveList { height: 40%; }
        &.-cramped AdvantageGraph { display: none; }
    }
    """
    AUTO_FOCUS = "MoveList"
    IS_ANALYSIS = True
    BINDINGS = [
        Binding("left", "step(-1)", "previous", tooltip="Go one move back", priority=True),
        Binding("right", "step(1)", "next", tooltip="Go one move on", priority=True),
        Binding("enter", "play_on", "play on from here", tooltip="Play on from this position", priority=True),
        Binding("j", "next_mistake", "next mistake", tooltip="Jump to the next mistake"),
        Binding("n", "retry", "try again", tooltip="Look for a better move than your mistake"),
        EXPLAIN,
        ANALYSE,
        TREE,
        NUMBERS,
        RULES,
        EXPORT,
        Binding("m", "back", show=False),
    ]

    ply: var[int] = var(0)
    known: var[Analyses] = var(dict)
    errors: var[Mapping[int, Judgement]] = var(dict)
    scene: var[Scene | None] = var(None)
    hint: var[Hint | None] = var(None)

    def __init__(self, state: TableState, notes: Callable[[], tuple[Record, Slot]] | None = None) -> None:
        """`notes` loads the analysis that notes are added to. Without it, they begin a new one."""
        super().__init__()
        self._notes = notes
        self._state = state
        self._timeline = state.timeline
        self._title = TitleBar(f"The moves of {state.timeline.game.name}")
        self._list = MoveList(state.timeline)
        self._fresh: dict[int, Analysis] = {}
        self._summary = Line(id="prompt")
        self._buttons = Buttons()

    def compose(self) -> ComposeResult:
        review = {"analyses": HistoryScreen.known, "errors": HistoryScreen.errors}
        yield self._title
        with Horizontal(id="table"):
            with Vertical():
                yield Board().data_bind(HistoryScreen.scene)
                yield AdvantageGraph(self._timeline).data_bind(HistoryScreen.ply, **review)
            with SidePanel(self._timeline, rows_elsewhere=3 + 6, least_rows=8):
                yield self._list.data_bind(**review)
                yield VerticalScroll(HintPanel().data_bind(HistoryScreen.hint), can_focus=False)
        yield HorizontalGroup(self._summary, self._buttons, id="message")
        yield KeyBar()

    def on_mount(self) -> None:
        self.ply = self._timeline.ply
        self.watch(self.app, "settings", self._show)
        for name in ("ply", "known"):
            self.watch(self, name, self._show, init=False)

    def on_screen_resume(self) -> None:
        if self.hints_allowed and len(self.known) < len(self._timeline.positions):
            self._review()

    @work(exclusive=True)
    async def _review(self) -> None:
        review = Review(self._timeline, Limits(SECONDS_A_POSITION), with_lines=True)
        try:
            async for ply, analysis in self.arcade.engine.stream(Channel.BACKGROUND, review):
                if not self._fresh:
                    self.set_timer(_REDRAW_SECONDS, self._catch_up)
                self._fresh[ply] = analysis
        except EngineError as error:
            self.notify(f"The review has stopped. {error}", severity="error", markup=False)

    def _catch_up(self) -> None:
        """Show the analyses that have come meanwhile. There can be thousands a second."""
        fresh, self._fresh = self._fresh, {}
        known = {**self.known, **fresh}
        plies = {*fresh, *(ply + 1 for ply in fresh)} - {0, len(self._timeline.positions)}
        judged = {**self.errors, **{ply: judge(self._timeline, known, ply) for ply in plies}}
        self.errors = {ply: judged[ply] for ply in sorted(judged) if judged[ply].mistake}
        self.known = known

    def _show(self) -> None:
        timeline, palette = self._timeline.at(self.ply), self.arcade.look.palette
        self._title.status = Text(f"Move {self.ply} of {len(timeline.moves)}")
        mistake = self.errors.get(self.ply)
        analysed = self.ply - 1 if mistake else self.ply
        state = replace(self._state, timeline=self._timeline.at(analysed), resigned=None)
        hint = Hint(
            state,
            self.known.get(analysed),
            offers_moves=False,
            mistake=explain(self._timeline, mistake, self.known[analysed]) if mistake else None,
        )
        self.hint = hint if self.hints_allowed else None
        shown = hint.analysis if self.hint and not mistake else None
        marks = hint_marks(timeline, (), shown, moves_shown=0)
        self.scene = replace(scene_of(timeline, numbered=self.arcade.settings.numbers), hints=marks)
        self._summary.text = Text(self._progress(), palette.muted)
        chips = []
        if self.errors:
            chips.append(Chip("j", "Next mistake"))
        if self._retries():
            chips.append(Chip("n", "Try again"))
        if self._is_reviewed:
            chips.append(Chip("f", "Add notes"))
        self._buttons.chips = tuple(chips)
        self.refresh_bindings()

    def _progress(self) -> str:
        if not self._timeline.moves:
            return "No move has been played yet."
        if not self.hints_allowed:
            return "Hints are off here, so there is no review."
        if missing := len(self._timeline.positions) - len(self.known):
            return counted(missing, "Reviewing: one position to go.", "Reviewing: {n} positions to go.")
        if not self.errors:
            return "The review found no mistake."
        return counted(len(self.errors), "The review found one mistake.", "The review found {n} mistakes.")

    def _retries(self) -> list[int]:
        """Return the moves to try again: the mistake in view, and then those that people made."""
        people = [ply for ply in self.errors if self._timeline.mover(ply - 1) in self._state.humans]
        in_view = [self.ply] if self.ply in self.errors else []
        return list(dict.fromkeys(in_view + people))

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        allowed = {
            "next_mistake": bool(self.errors),
            "retry": bool(self._retries()),
            "explain": self.hints_allowed,
            "tree": self.hints_allowed,
            "analyse": self.hints_allowed,
        }
        return allowed.get(action, True)

    def on_line_list_highlighted(self, event: MoveList.Highlighted) -> None:
        self.ply = event.index

    def on_hint_panel_pointed(self, event: HintPanel.Pointed) -> None:
        if self.scene is not None:
            self.scene = replace(self.scene, lit=event.places)

    def on_advantage_graph_chosen(self, event: AdvantageGraph.Chosen) -> None:
        self._list.go_to(event.ply)

    def record(self) -> Record:
        return record_of(self._state)

    def in_view(self) -> Timeline:
        return self._timeline.at(self.ply)

    def pictured(self, record: Record) -> Pictured:
        return Pictured(self.in_view(), self.known.get(self.ply) if self.hints_allowed else None)

    def action_step(self, step: int) -> None:
        self._list.action_move(step)

    def action_next_mistake(self) -> None:
        self._list.go_to(next((ply for ply in self.errors if ply > self.ply), min(self.errors)))

    def action_retry(self) -> None:
        self.arcade.challenge(retries(self._timeline, self._retries(), self.known))

    def action_play_on(self) -> None:
        self._leave_for(self._timeline.at(self.ply))

    def _leave_for(self, timeline: Timeline | None) -> None:
        if timeline is not None and self.is_active:
            self.dismiss(timeline)

    def action_analyse(self) -> None:
        """Open the analysis board. A finished review is kept in its tree."""
        try:
            record, slot = self._notes() if self._notes else (self.record(), None)
        except RecordError as error:
            self.notify(str(error), severity="error", markup=False)
            return
        if record.timeline.moves != self._timeline.moves:
            # Its main line has been changed, so this review is not of it.
            self.arcade.show_analysis_board(record, slot)
            return
        record = replace(record, timeline=record.timeline.at(self.ply))
        self.arcade.show_analysis_board(record, slot, self.known if self._is_reviewed else None)

    @property
    def _is_reviewed(self) -> bool:
        return bool(self._timeline.moves) and len(self.known) == len(self._timeline.positions)

    def action_tree(self) -> None:
        self.arcade.show_tree(self._timeline.at(self.ply), self._leave_for)

    def action_rules(self) -> None:
        self.arcade.show_rules(type(self._timeline.game))
