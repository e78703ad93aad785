"""The game screen: its layout, its keys and what it says."""

from dataclasses import replace

from rich.text import Text
from textual import events, work
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Horizontal, HorizontalGroup, VerticalScroll
from textual.widgets import Input

from ai.analyse import Limits
from ai.core.analysis import Outcome, Stage
from ai.worker import Channel
from games.connection.connection import ConnectionGame
from games.errors import GameError, IllegalMoveError
from games.game import MAX_MOVE_TEXT, Side
from games.records import Record
from games.timeline import Timeline
from tui.screens.history import HistoryScreen
from tui.screens.page import COPY, EXPLAIN, EXPORT, NUMBERS, RULES, TREE
from tui.screens.table import TableScreen
from tui.storage.autosave import Autosave
from tui.storage.library import Slot
from tui.storage.settings import HintMode
from tui.table import narration
from tui.table.records import record_of
from tui.table.table import Table
from tui.widgets.bars import Buttons, Chip, KeyBar, Line, TitleBar
from tui.widgets.hint_panel import HintPanel
from tui.widgets.play_board import PlayBoard
from tui.widgets.players import Players, RecentMoves, side_mark
from tui.widgets.side_panel import SidePanel
from tui.widgets.text_field import TextField


class GameScreen(TableScreen):
    KEEPS_GAMES = True
    HINT_ACTIONS: tuple[str, ...] = ("reveal", "hints")
    AUTO_FOCUS = "PlayBoard"
    BINDINGS = [
        Binding("u", "undo", "undo", tooltip="Take back to your last turn"),
        Binding("r", "redo", "redo", tooltip="Play the undone moves again"),
        Binding("p", "pause", "pause", tooltip="Pause or resume the two computers"),
        Binding("h", "hints", "hints", tooltip="Change the hints: off, analysis or full"),
        Binding("m", "history", "moves", tooltip="Step through the moves so far"),
        RULES,
        Binding("slash", "type", "type", tooltip="Type a move"),
        Binding("w", "reveal", "show move", tooltip="Show a winning move, or the best try"),
        EXPLAIN,
        Binding("c", "paths", "paths", tooltip="Show or hide each side's shortest connection"),
        Binding("n", "again", "new game", tooltip="Start a new game with the same rules"),
        Binding("x", "resign", "resign", tooltip="Resign this game"),
        Binding("s", "switch", "switch sides", tooltip="Change places with your opponent"),
        TREE,
        NUMBERS,
        Binding("minus", "shrink(1)", "smaller", tooltip="Draw the board smaller"),
        Binding("plus", "shrink(-1)", "larger", tooltip="Draw the board larger"),
        COPY,
        EXPORT,
        Binding("b", "button", show=False),
    ]

    def __init__(self, table: Table, slot: Slot | None = None, *, favour_me: bool = False) -> None:
        """With `favour_me`, the person is given the winning side if that is proved before they move."""
        super().__init__(table)
        self._autosave = Autosave(self.arcade.home.library, table, slot) if self.KEEPS_GAMES else None
        self._favour_me = favour_me
        self._winning_side: Side | None = None
        self._title = TitleBar(table.state.timeline.game.name)
        self._board = PlayBoard()
        self._news, self._prompt, self._buttons = Line(id="news"), Line(id="prompt"), Buttons()
        self._typed = TextField(longest=MAX_MOVE_TEXT)

    def compose(self) -> ComposeResult:
        yield self._title
        with Horizontal(id="table"):
            yield self._board.data_bind(GameScreen.turn, GameScreen.overlay, GameScreen.shrink_by)
            with SidePanel(self.table.state.timeline, rows_elsewhere=4):
                yield from self.compose_panel()
        yield self._news
        yield HorizontalGroup(self._prompt, self._buttons, id="message")
        yield self._typed
        yield KeyBar()

    def compose_panel(self) -> ComposeResult:
        yield Players().data_bind(GameScreen.state)
        yield VerticalScroll(HintPanel().data_bind(GameScreen.hint), can_focus=False)
        yield RecentMoves().data_bind(GameScreen.state)

    def on_mount(self) -> None:
        self._judge_start()

    def on_unmount(self) -> None:
        if self._autosave is not None:
            self._autosave.flush()

    def record(self) -> Record:
        return record_of(self.table.state)

    @work
    async def _judge_start(self) -> None:
        opening = self.table.opening
        if not self.arcade.hints_allowed:
            return
        async for analysis in self.analyses(Channel.BACKGROUND, opening, Limits(1.0, simulations=2000)):
            if analysis.stage is Stage.SETTLED and analysis.outcome in (Outcome.WIN, Outcome.LOSS):
                mover = opening.to_move
                self.learn_winning_side(mover if analysis.outcome is Outcome.WIN else mover.other)

    def learn_winning_side(self, side: Side) -> None:
        """It has been proved who wins from the opening position."""
        self._winning_side = side
        if self._favour_me and self._on_the_losing_side():
            self.table.switch_sides()
            self.notify("You have been given the side that can win. The other loses to best play.")
        self.show()

    def _on_the_losing_side(self) -> bool:
        state = self.table.state
        if state.human_to_move and self.analysis is not None and self.analysis.outcome is Outcome.WIN:
            return False
        lost = self._winning_side is not None and state.me is self._winning_side.other
        return lost and self.table.untouched and state.result is None and not self.entry.picks

    def show(self) -> None:
        super().show()
        self.arcade.tell_notices()
        state, look = self.table.state, self.arcade.look
        status = Text(narration.status(state), "bold")
        if state.result is None:
            status = side_mark(state.timeline, state.timeline.to_move, look) + " " + status
        self._title.status = status
        self._news.text = self._news_text()
        self._prompt.text = self._prompt_text()
        self._buttons.chips = self.chips()

    def _news_text(self) -> Text:
        state = self.table.state
        if state.result is None:
            return Text(narration.last_move(state))
        ending = (narration.status(state), f"bold {self.arcade.look.palette.accent}")
        return Text.assemble(ending, " ", narration.score(state))

    def _prompt_text(self) -> Text:
        state, entry, palette = self.table.state, self.entry, self.arcade.look.palette
        if state.result is not None:
            return Text("" if state.resigned is not None else narration.last_move(state), palette.muted)
        if entry.refusal:
            return Text(entry.refusal, f"bold {palette.bad}")
        if entry.previewed:
            return Text(state.timeline.game.describe(state.timeline.position, entry.previewed))
        if self._on_the_losing_side():
            return Text("Your side starts from a lost position.", palette.accent)
        return Text(entry.step.prompt if entry.step else "", palette.muted)

    def chips(self) -> tuple[Chip, ...]:
        state, step = self.table.state, self.entry.step
        if state.result is not None:
            return Chip("n", "Play again"), Chip("m", "Review")
        if step is not None and step.buttons:
            return (Chip("b", next(iter(step.buttons.values()))),)
        if self._on_the_losing_side() and not self.entry.refusal:
            return (Chip("s", "Switch sides"),)
        return (Chip("p", "Resume"),) if state.paused else ()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        state = self.table.state
        allowed = {
            "undo": self.table.can_undo,
            "redo": self.table.can_redo,
            "pause": not state.humans and state.result is None,
            "type": bool(state.humans) and state.result is None,
            "resign": bool(state.humans) and state.result is None,
            "switch": state.result is None,
            "reveal": state.result is None and self.arcade.hints_allowed,
            "tree": self.arcade.hints_allowed,
            "hints": self.arcade.hints_allowed,
            "paths": isinstance(state.timeline.game, ConnectionGame),
        }
        return allowed.get(action, True)

    def action_back(self) -> None:
        if self.has_class("typing"):
            self._stop_typing()
        elif self.entry.picks:
            self._board.cancel()
        else:
            super().action_back()

    def action_undo(self) -> None:
        self.table.undo()

    def action_redo(self) -> None:
        self.table.redo()

    def action_pause(self) -> None:
        self.table.pause(not self.table.state.paused)

    def action_again(self) -> None:
        self.table.play_again()

    def action_resign(self) -> None:
        self.table.resign()

    def action_switch(self) -> None:
        self._favour_me = False
        self.table.switch_sides()

    def action_button(self) -> None:
        if self.entry.step is not None and self.entry.step.buttons:
            self._board.picked(next(iter(self.entry.step.buttons)))

    def action_hints(self) -> None:
        modes = list(HintMode)
        mode = modes[(modes.index(self.arcade.settings.hints) + 1) % len(modes)]
        self.arcade.change(hints=mode)
        self.tell(_HINT_MODES[mode])

    def tell(self, news: str) -> None:
        """Answer a key under the board, until the next change."""
        self._prompt.text = Text(news, self.arcade.look.palette.accent)

    def action_reveal(self) -> None:
        if self.hint_mode is HintMode.OFF and self.HINT_ACTIONS:
            self.tell(self.no_hints_note())
        elif not self.table.state.human_to_move:
            self.tell("A move is shown only on your own turn.")
        else:
            self.revealed = not self.revealed

    def action_paths(self) -> None:
        if self.hint_mode is HintMode.OFF:
            self.tell(f"The paths are a hint. {self.no_hints_note()}")
        else:
            self.paths = not self.paths

    def action_shrink(self, step: int) -> None:
        smallest = max(len(self._board.fitting()) - 1, 0)
        shrink = min(self.shrink_by, smallest) + step
        self.arcade.change(shrink=min(max(shrink, 0), smallest))
        if not 0 <= shrink <= smallest:
            self.tell("No larger board fits this window." if step < 0 else "This is the smallest board.")

    def action_rules(self) -> None:
        self.arcade.show_rules(type(self.table.state.timeline.game))

    def play_on(self, timeline: Timeline | None) -> None:
        if timeline is not None:
            self.table.play_on_from(timeline)

    def action_tree(self) -> None:
        self.arcade.show_tree(self.table.state.timeline, self.play_on)

    def action_history(self) -> None:
        if not self.table.state.humans:
            self.table.pause(True)
        self.app.push_screen(HistoryScreen(self.table.state), self.play_on)

    def action_type(self) -> None:
        timeline = self.table.state.timeline
        self._typed.placeholder = (
            f"Type a move, like {next(timeline.game.moves(timeline.position))}, then Enter."
        )
        self._typed.clear()
        self.add_class("typing")
        self.set_focus(self._typed)

    def on_paste(self, event: events.Paste) -> None:
        """Pasted text is a move, and never a series of commands."""
        if self.check_action("type", ()):
            self.action_type()
            self._typed.paste(event.text.removeprefix("/"))
            if self._typed.value and event.text.endswith(("\r", "\n")):
                self.app.simulate_key("enter")

    def _stop_typing(self) -> None:
        self.remove_class("typing")
        self.set_focus(self._board)

    def on_input_blurred(self) -> None:
        self._stop_typing()

    def on_input_submitted(self, event: Input.Submitted) -> None:
        state = self.table.state
        self._stop_typing()
        try:
            if event.value.strip() and not self.current_turn().open:
                raise IllegalMoveError("It is not your turn.")
            if event.value.strip():
                self.submit(state.timeline.game.read_move(state.timeline.position, event.value))
        except GameError as error:
            self.entry = replace(self.entry, refusal=str(error))


_HINT_MODES = {
    HintMode.OFF: "Hints: off.",
    HintMode.ANALYSIS: "Hints: analysis. You see who wins and why, and w shows a move.",
    HintMode.FULL: "Hints: full. A * marks a proved win, and 1, 2, 3 the best guesses.",
}
