"""The one screen of every table. It lays out the table's view, and passes on what the player does."""

from functools import partial

from textual import events
from textual.app import ComposeResult
from textual.containers import Horizontal, VerticalScroll
from textual.reactive import var
from textual.widget import Widget

from games.game import MAX_MOVE_TEXT
from games.records import Record
from games.timeline import Timeline
from tui.screens.confirm import ConfirmScreen
from tui.screens.game_keys import KEY_FOR, KEYS
from tui.screens.page import Page
from tui.storage.autosave import Autosave
from tui.storage.library import Slot
from tui.table.actions import Act, Destination, Response
from tui.table.ending import Ending
from tui.table.hint import Hint
from tui.table.records import record_of
from tui.table.state import TableState
from tui.table.table import Table
from tui.table.view import BoardView, Messages, Remark, TableView, Title
from tui.widgets.bars import Chip, KeyBar
from tui.widgets.ending_card import EndingCard
from tui.widgets.hint_panel import HintPanel
from tui.widgets.play_board import PlayBoard
from tui.widgets.players import Players, RecentMoves
from tui.widgets.primer import Primer
from tui.widgets.side_panel import SidePanel
from tui.widgets.table_parts import MessageLines, TableNotes, TableTitle, chips_for
from tui.widgets.text_field import TextField


class GameScreen(Page[None]):
    HINT_ACTIONS = (Act.REVEAL, Act.HINTS)
    AUTO_FOCUS = "PlayBoard"
    BINDINGS = [*KEYS]

    view: var[TableView | None] = var(None)
    # The parts of the view, to which the widgets are bound.
    state: var[TableState | None] = var(None)
    table_title: var[Title | None] = var(None)
    board: var[BoardView | None] = var(None)
    hint: var[Hint | None] = var(None)
    notes: var[tuple[Remark, ...]] = var(())
    messages: var[Messages | None] = var(None)
    ending: var[Ending | None] = var(None)

    def __init__(self, table: Table, slot: Slot | None = None) -> None:
        super().__init__()
        self.table = table
        if table.policy.keeps_games:
            Autosave(self.arcade.home.library, table, slot)
        self._game = table.state.timeline.game
        is_new = self._game.key not in self.arcade.home.progress.done("met")
        self._has_primer = is_new and table.narrator.introduces_game and bool(table.state.humans)
        self._is_covered = False
        self._board = PlayBoard(is_main=True)
        self._card = EndingCard()
        self._typed = TextField(longest=MAX_MOVE_TEXT)
        self._typed.select_on_focus = False
        self.set_class(table.state.clock is not None, "timed", update=False)

    def compose(self) -> ComposeResult:
        yield TableTitle().data_bind(title=GameScreen.table_title)
        if self._has_primer:
            yield Primer(self._game)
        with Horizontal(id="table"):
            yield self._board.data_bind(view=GameScreen.board)
            yield SidePanel(self.table.state.timeline, 4, *self._beside_board())
        yield MessageLines(KEY_FOR).data_bind(GameScreen.messages)
        yield self._typed
        yield KeyBar()

    def _beside_board(self) -> ComposeResult:
        timeline, lists_play = self.table.state.timeline, self.table.narrator.lists_play
        if lists_play or self._game.goal(timeline.position, timeline.to_move):
            yield Players(lambda: self.table.policy.turn().open).data_bind(GameScreen.state)
        scrolled: list[Widget] = [self._card.data_bind(GameScreen.ending)]
        if self._has_primer:
            scrolled.append(Primer(self._game))
        scrolled += [TableNotes().data_bind(GameScreen.notes), HintPanel().data_bind(GameScreen.hint)]
        yield VerticalScroll(*scrolled, can_focus=False)
        if lists_play:
            yield RecentMoves().data_bind(GameScreen.state)

    def on_mount(self) -> None:
        self.table.open(self.arcade.services, partial(setattr, self, "view"))
        self.watch(self.app, "settings", self.table.refresh, init=False)
        self.app.app_suspend_signal.subscribe(self, lambda _: self.table.step_away(), immediate=True)
        self.app.app_resume_signal.subscribe(self, self._return_from_shell)

    def _return_from_shell(self, app: object) -> None:
        if self.is_active:
            self.table.come_back()

    def on_screen_suspend(self) -> None:
        self._is_covered = True
        self.table.step_away()

    def on_screen_resume(self) -> None:
        if self._is_covered:
            self.table.come_back()

    def on_unmount(self) -> None:
        self.table.close()

    def record(self) -> Record:
        return record_of(self.table.state)

    def in_view(self) -> Timeline:
        return self.table.view.board.turn.timeline

    # From the table to the widgets

    def watch_view(self, before: TableView | None, view: TableView | None) -> None:
        if view is None:
            return
        self.state = view.state
        self.table_title = view.title
        self.board = view.board
        self.hint = view.hint
        self.notes = view.notes
        self.ending = view.ending
        # The ending's card takes the buttons over.
        self.messages = view.messages._replace(buttons=()) if view.ending else view.messages
        if view.ending:
            leave = Chip("escape", "Menu" if len(self.app.screen_stack) == 2 else "Back")
            self._card.chips = (*chips_for(view.messages.buttons, KEY_FOR), leave)
        if before is None or before.actions != view.actions:
            self.refresh_bindings()
        if self._has_primer and not self.table.untouched:
            self._has_primer = False
            self.query("SidePanel Primer").remove()
            self.arcade.home.progress.mark("met", self._game.key)
        for notice in self.table.take_notices():
            self.notify(notice, markup=False)
        self.arcade.tell_notices()

    def watch_ending(self, ending: Ending | None) -> None:
        # A class on the screen itself would have every widget styled again.
        self.query("HintPanel, Primer, RecentMoves").set_class(ending is not None, "ended")

    # From the player to the table

    def on_play_board_progressed(self, event: PlayBoard.Progressed) -> None:
        self.table.enter(event.turn, event.entry)

    def on_play_board_moved(self, event: PlayBoard.Moved) -> None:
        if self.table.view.board.turn == (event.timeline, True):
            self.table.submit(event.move)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if self.has_class("typing"):
            return action == "back"
        if action == "do":
            return self.view is not None and parameters[0] in self.view.actions
        return True

    def action_do(self, name: str) -> None:
        act = Act(name)
        if act is Act.RESIGN and self.table.policy.resigning_is_final:
            question = ConfirmScreen("Resign this game? That cannot be taken back.", "Resign", "Play on")
            self.app.push_screen(question, self._resign_if)
        elif self.is_active or act in self.HINT_ACTIONS:
            self._go_to(self.table.do(act))

    def _resign_if(self, agreed: bool | None) -> None:
        if agreed and Act.RESIGN in self.table.view.actions:
            self.table.do(Act.RESIGN)

    def _go_to(self, destination: Destination | Table | None) -> None:
        match destination:
            case Table():
                self.app.switch_screen(GameScreen(destination))
            case Destination.BACK:
                self.dismiss()
            case Destination.TYPING:
                self._start_typing()
            case Destination.EXPLANATION:
                self.action_explain()
            case Destination.HISTORY:
                self.arcade.show_history(self.table.state, self._play_on)
            case Destination.TREE:
                self.arcade.show_tree(self.table.state.timeline, self._play_on)
            case Destination.ANALYSIS_BOARD:
                self.arcade.show_analysis_board(self.record())

    def _play_on(self, timeline: Timeline | None) -> None:
        if timeline is not None and not self.table.policy.play_on_from(timeline):
            self.arcade.play_from(timeline)

    def action_back(self) -> None:
        if self.has_class("typing"):
            self._stop_typing()
        elif Act.LINE_BACK in self.table.view.actions:
            self.table.leave_line()
        elif self._board.entry.picks:
            self._board.cancel()
        else:
            super().action_back()

    def action_button(self) -> None:
        self._board.press_button()

    def action_shrink(self, by: int) -> None:
        smallest = max(len(self._board.fitting()) - 1, 0)
        shrink = min(self._board.shrink_by, smallest) + by
        self.arcade.change(shrink=min(max(shrink, 0), smallest))
        if shrink < 0:
            self.table.respond(Response.LARGEST_BOARD)
        elif shrink > smallest:
            self.table.respond(Response.SMALLEST_BOARD)

    def action_rules(self) -> None:
        self.arcade.show_rules(type(self._game))

    def action_picture(self) -> None:
        self.arcade.show_picture(self.record(), self.table.analysis_for_export())

    # Typing a move

    def _start_typing(self) -> None:
        self._typed.placeholder = self.table.narrator.typing_prompt()
        self._typed.clear()
        self.add_class("typing")
        self.set_focus(self._typed)

    def _stop_typing(self) -> None:
        self.remove_class("typing")
        self.set_focus(self._board)

    def on_paste(self, event: events.Paste) -> None:
        """Take pasted text as a move, and never as a series of commands."""
        if self.check_action("do", (Act.TYPE,)):
            self._start_typing()
            self._typed.paste(event.text.removeprefix("/"))
            if self._typed.value and event.text.endswith(("\r", "\n")):
                self.app.simulate_key("enter")

    def on_input_blurred(self) -> None:
        self._stop_typing()

    def on_input_submitted(self, event: TextField.Submitted) -> None:
        self._stop_typing()
        if event.value.strip():
            self.table.submit(event.value)
