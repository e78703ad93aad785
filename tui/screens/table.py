"""A screen that mirrors a table in reactives, and asks the engine for its moves and hints."""

import asyncio
from dataclasses import replace

from textual import work
from textual.reactive import var

from ai.analyse import Limits
from ai.core.analysis import Analysis, Stage
from ai.players import Decision
from ai.worker import Channel, Choose, EngineError
from games.game import Move, Picks
from tui.drawing.hint_marks import ALL_MOVES
from tui.screens.page import Page
from tui.storage.settings import HintMode
from tui.table.state import TableState
from tui.table.table import Table
from tui.text.hints import Hint
from tui.widgets.play_board import Entry, Overlay, PlayBoard, Turn

# While the computer is to move, a short look is enough, and leaves the engine's time to it.
GLANCE = Limits(seconds=1.0, simulations=2000)


class TableScreen(Page[None]):
    state: var[TableState | None] = var(None)
    analysis: var[Analysis | None] = var(None)
    entry: var[Entry] = var(Entry())
    revealed: var[bool] = var(False)
    paths: var[bool] = var(False)

    # Derived from those above, for the widgets to bind to.
    turn: var[Turn | None] = var(None)
    overlay: var[Overlay] = var(Overlay())
    hint: var[Hint | None] = var(None)
    shrink_by: var[int] = var(0)

    def __init__(self, table: Table) -> None:
        super().__init__()
        self.table = table
        self._hints_were_on = self._covered = False

    def on_mount(self) -> None:
        self.table.watchers.append(self._follow_table)
        self._follow_table(self.table.state)
        self.watch(self.app, "settings", self.follow_settings)
        self.watch(self.app, "look", self.show)
        for name in ("analysis", "entry", "revealed", "paths"):
            self.watch(self, name, self.show, init=False)

    def on_unmount(self) -> None:
        self.table.watchers.remove(self._follow_table)

    def _follow_table(self, state: TableState) -> None:
        before = self.state
        self.set_reactive(TableScreen.entry, Entry())
        if before is None or (before.timeline, before.seats) != (state.timeline, state.seats):
            self.set_reactive(TableScreen.analysis, None)
            self.set_reactive(TableScreen.revealed, False)
        self.state = state
        self.show()
        self.workers.cancel_group(self, "move")
        if state.computer_to_move:
            self._computer_moves(state)
        self._ask_for_hints(state)
        self.refresh_bindings()

    def follow_settings(self) -> None:
        if self._hints_were_on != (self.hint_mode is not HintMode.OFF):
            self._ask_for_hints(self.table.state)
        self.show()

    def on_play_board_progressed(self, event: PlayBoard.Progressed) -> None:
        if event.turn != self.turn:
            return
        picked = event.entry.picks != self.entry.picks
        self.entry = event.entry
        if picked and self.analysis is not None and self.analysis.by_pick:
            self._ask_for_hints(self.table.state, event.entry.picks)

    def on_play_board_moved(self, event: PlayBoard.Moved) -> None:
        state = self.table.state
        if event.timeline == state.timeline and self.current_turn().open:
            self.submit(event.move)

    def submit(self, move: Move) -> None:
        """A person at this screen has entered a legal move."""
        self.table.play(self.table.state.timeline.to_move, move)

    @property
    def hint_mode(self) -> HintMode:
        return self.arcade.settings.hints if self.arcade.hints_allowed else HintMode.OFF

    def no_hints_note(self) -> str:
        return (
            "Hints are off. Press h to turn them on."
            if self.arcade.hints_allowed
            else "The host has turned hints off."
        )

    def current_turn(self) -> Turn:
        return Turn(self.table.state.timeline, self.table.state.human_to_move)

    def on_screen_resume(self) -> None:
        # Another screen may have used the hints' channel meanwhile.
        if self._covered and (self.analysis is None or self.analysis.stage is not Stage.SETTLED):
            self._ask_for_hints(self.table.state)

    def on_screen_suspend(self) -> None:
        self._covered = True

    def show(self) -> None:
        """Derive what the widgets show."""
        state, settings = self.table.state, self.arcade.settings
        self.turn, self.shrink_by = self.current_turn(), settings.shrink
        self.hint = Hint(
            state, self.analysis, self.hint_mode, self.revealed, self.entry.previewed, self.no_hints_note()
        )
        overlay = Overlay(state.timeline, numbered=settings.numbers, paths=self.paths)
        if self.hint_mode is not HintMode.OFF:
            shown = ALL_MOVES if self.hint_mode is HintMode.FULL else int(self.revealed)
            overlay = replace(
                overlay, analysis=self.analysis or Analysis(), moves_shown=shown * state.human_to_move
            )
        self.overlay = overlay

    @property
    def _threads(self) -> int:
        return 1 if self.arcade.SHARES_CORES else self.table.thinking.threads

    def _ask_for_hints(self, state: TableState, picks: Picks = ()) -> None:
        self.workers.cancel_group(self, "hint")
        self._hints_were_on = self.hint_mode is not HintMode.OFF
        if self._hints_were_on and state.result is None:
            limits = Limits(self.arcade.HINT_SECONDS, threads=self._threads, picks=picks)
            self._follow_analysis(state, GLANCE if state.computer_to_move else limits)

    @work(group="hint")
    async def _follow_analysis(self, state: TableState, limits: Limits) -> None:
        async for analysis in self.analyses(Channel.HINT, state.timeline, limits):
            if state is self.table.state:
                self.analysis = analysis

    @work(group="move")
    async def _computer_moves(self, state: TableState) -> None:
        # An instant reply would be hard to tell from one's own move. An opening follows none.
        pause = self.arcade.pace if state.timeline.ply else 0
        decision, _ = await asyncio.gather(self._decide(state), asyncio.sleep(pause))
        if decision is not None and state is self.table.state:
            self.table.play(state.timeline.to_move, decision.move, decision.remark)

    async def _decide(self, state: TableState) -> Decision | None:
        timeline, thinking, rng = state.timeline, self.table.thinking, self.table.rng
        player = state.seats[timeline.to_move].player
        task = Choose(timeline, player, thinking.seconds, rng.randrange(2**30), self._threads)
        try:
            decisions = [decision async for decision in self.arcade.engine.stream(Channel.MOVE, task)]
        except EngineError:
            move = timeline.game.random_move(timeline.position, rng)
            return Decision(move, "The engine failed, so that move was made at random.")
        return decisions[-1] if decisions else None
