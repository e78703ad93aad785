"""The one screen of every table. It lays out the table's view, and passes on what the player does."""

from functools import partial

from textual import events
from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical, VerticalScroll
from textual.reactive import var

from games.game import MAX_MOVE_TEXT, Move
from games.records import Record
from games.timeline import Timeline
from tui.practice.mistakes import note_mistake
from tui.screens.confirm import ConfirmScreen
from tui.screens.explanation import ExplanationScreen
from tui.screens.game_keys import KEY_FOR, KEYS
from tui.screens.host import Pictured
from tui.screens.page import Page
from tui.storage.autosave import Autosave
from tui.storage.library import Slot
from tui.table.achievements import today
from tui.table.actions import Act, Destination, Response
from tui.table.challenge import retries
from tui.table.ending import Ending
from tui.table.hint import Hint
from tui.table.records import record_of
from tui.table.state import TableState
from tui.table.table import Table
from tui.table.view import BoardView, Messages, PlayedMoves, QuestionView, Remark, TableView, Title
from tui.widgets.bars import Chip, KeyBar
from tui.widgets.choices import Choices
from tui.widgets.ending_card import EndingCard
from tui.widgets.hint_panel import HintPanel
from tui.widgets.move_list import PlayedMoveList
from tui.widgets.play_board import PlayBoard
from tui.widgets.players import Players
from tui.widgets.side_panel import SidePanel
from tui.widgets.table_parts import MessageLines, TableNotes, TableTitle, chips_for
from tui.widgets.text_field import TextField

_MOST_REMEMBERED = 3
"""Of one game's mistakes."""


class GameScreen(Page[None]):
    HINT_ACTIONS = (Act.HINT,)
    AUTO_FOCUS = "PlayBoard"
    BINDINGS = [*KEYS]

    view: var[TableView | None] = var(None)
    # The parts of the view, to which the widgets are bound.
    state: var[TableState | None] = var(None)
    table_title: var[Title | None] = var(None)
    board: var[BoardView | None] = var(None)
    hint: var[Hint | None] = var(None)
    notes: var[tuple[Remark, ...]] = var(())
    question: var[QuestionView | None] = var(None)
    messages: var[Messages | None] = var(None)
    ending: var[Ending | None] = var(None)
    moves: var[PlayedMoves | None] = var(None)

    def __init__(self, table: Table, slot: Slot | None = None) -> None:
        super().__init__()
        self.table = table
        if table.policy.keeps_games:
            Autosave(self.arcade.home.library, table, slot)
        self._game = table.state.timeline.game
        self._has_moved = False
        self._is_covered = False
        self._remembered: set[tuple[Move, ...]] = set()
        self._board = PlayBoard(is_main=True)
        self._card = EndingCard()
        self._panel = HintPanel()
        self._typed = TextField(longest=MAX_MOVE_TEXT)
        self._typed.select_on_focus = False
        self.set_class(table.state.clock is not None, "timed", update=False)

    def compose(self) -> ComposeResult:
        yield TableTitle().data_bind(title=GameScreen.table_title)
        with Horizontal(id="table"):
            yield self._board.data_bind(view=GameScreen.board)
            yield SidePanel(self.table.state.timeline, 4, *self._beside_board())
        yield MessageLines(KEY_FOR).data_bind(GameScreen.messages)
        yield self._typed
        yield KeyBar(Chip("u", "Undo"), Chip("h", "Hint"), Chip("m", "Moves"), Chip("question_mark", "Rules"))

    def _beside_board(self) -> ComposeResult:
        timeline, lists_moves = self.table.state.timeline, self.table.policy.may_browse
        if lists_moves or self._game.goal(timeline.position, timeline.to_move):
            yield Players(lambda: self.table.policy.turn().open).data_bind(GameScreen.state)
        words = VerticalScroll(
            self._card.data_bind(GameScreen.ending),
            TableNotes().data_bind(GameScreen.notes),
            Choices().data_bind(GameScreen.question),
            self._panel.data_bind(GameScreen.hint),
            can_focus=False,
        )
        if lists_moves:
            yield Vertical(words, PlayedMoveList().data_bind(GameScreen.moves), id="with-moves")
        else:
            yield words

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
        self.table.step_away(hint_in_sight=isinstance(self.app.screen_stack[-1], ExplanationScreen))

    def on_screen_resume(self) -> None:
        if self._is_covered:
            self.table.come_back()

    def on_unmount(self) -> None:
        self.table.close()

    def record(self) -> Record:
        return record_of(self.table.state)

    def in_view(self) -> Timeline:
        # The app's keys may ask before the table has been opened.
        return self.view.board.turn.timeline if self.view else self.table.state.timeline

    def pictured(self, record: Record) -> Pictured:
        analysing = self.table.view.actions.get(Act.ANALYSE)
        is_free = analysing is not None and not analysing.warning
        is_in_play = self.in_view() == self.table.state.timeline
        return Pictured(self.in_view(), self.table.analysis if is_free and is_in_play else None)

    # From the table to the widgets

    def watch_view(self, before: TableView | None, view: TableView | None) -> None:
        if view is None:
            return
        self.state = view.state
        self.table_title = view.title
        self.board = view.board
        self._panel.keeps_its_room = view.board.is_still and view.ending is None
        self.hint = view.hint
        self.notes = view.notes
        self.question = view.question
        self.ending = view.ending
        self.moves = view.moves
        # The ending's card takes the buttons over.
        self.messages = view.messages._replace(buttons=()) if view.ending else view.messages
        if view.ending:
            leave = Chip("escape", "Menu" if len(self.app.screen_stack) == 2 else "Back")
            self._card.chips = (*chips_for(view.messages.buttons, KEY_FOR), leave)
        if before is None or before.actions.keys() != view.actions.keys():
            self.refresh_bindings()
        if (
            view.ending
            and view.ending.mood == "won"
            and self.arcade.settings.motion
            and before
            and not before.state.result
        ):
            self._card.sparkle()
        self._remember_mistakes(view)
        if not self._has_moved and view.state.humans and not self.table.untouched:
            self._has_moved = True
            self.arcade.home.progress.mark("met", self._game.key)
        self._tell_notices()

    def _tell_notices(self) -> None:
        for notice in self.table.take_notices():
            self.notify(notice, markup=False)
        self.arcade.tell_notices()

    def _remember_mistakes(self, view: TableView) -> None:
        """Have the wins that the one player here is proved to have thrown away come back in practice."""
        positions = []
        objection, report = self.table.policy.objection, view.moves.report
        if objection and objection.outcome and objection.earlier.outcome:
            positions.append(objection.before)
        if report and report.is_finished and view.state.me is not None and self._has_moved:
            timeline = view.state.timeline
            positions += [
                timeline.at(mistake.ply - 1).cut() for mistake in report.thrown_wins[-_MOST_REMEMBERED:]
            ]
        for before in positions:
            if before.played not in self._remembered:
                self._remembered.add(before.played)
                note_mistake(self.arcade.home.progress, before, today())

    # From the player to the table

    def on_choices_chosen(self, event: Choices.Chosen) -> None:
        self.table.submit(event.label)

    def on_play_board_progressed(self, event: PlayBoard.Progressed) -> None:
        self.table.enter(event.turn, event.entry)

    def on_play_board_moved(self, event: PlayBoard.Moved) -> None:
        if self.table.view.board.turn == (event.timeline, True):
            self.table.submit(event.move)

    def on_line_list_highlighted(self, event: PlayedMoveList.Highlighted) -> None:
        self.table.browse(event.index)

    def on_ending_card_position_chosen(self, event: EndingCard.PositionChosen) -> None:
        self.table.browse(event.ply)

    def on_hint_panel_pointed(self, event: HintPanel.Pointed) -> None:
        self._board.lit = event.places

    def on_mouse_scroll_up(self, event: events.MouseScrollUp) -> None:
        self._step_by_wheel(event, Act.EARLIER)

    def on_mouse_scroll_down(self, event: events.MouseScrollDown) -> None:
        self._step_by_wheel(event, Act.LATER)

    def _step_by_wheel(self, event: events.MouseEvent, act: Act) -> None:
        """Step through the moves when the wheel turns over a board that has no need to scroll."""
        is_over_board = self._board.region.contains(*event.screen_offset) and not self._board.max_scroll_y
        if is_over_board and act in self.table.view.actions:
            self.table.do(act)

    def action_point(self) -> None:
        self._panel.point_at_next()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if self.has_class("typing"):
            return action == "back"
        if action == "do":
            return self.view is not None and parameters[0] in self.view.actions
        return True

    def action_do(self, name: str) -> None:
        """Carry out an action. If it costs something, ask first, unless its own button has said so."""
        act = Act(name)
        label, warning = self.table.view.actions[act]
        if act is Act.HINT:
            self.table.do(act)
        elif warning and self.is_active:
            self.app.push_screen(ConfirmScreen(warning, label, "Play on"), partial(self._do_if, act))
        elif self.is_active:
            self._go_to(self.table.do(act))

    def _do_if(self, act: Act, agreed: bool | None) -> None:
        if agreed and act in self.table.view.actions:
            self._go_to(self.table.do(act))

    def _go_to(self, destination: Destination | Table | None) -> None:
        match destination:
            case Table():
                self.app.switch_screen(GameScreen(destination))
            case Destination.BACK:
                self._tell_notices()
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
            case Destination.LESSON:
                self.arcade.show_lesson(self.table.policy.lesson, self._game.key)
            case Destination.RETRY if report := self.table.view.moves.report:
                plies = [mistake.ply for mistake in report.mistakes]
                self.arcade.challenge(retries(self.table.state.timeline, plies))

    def _play_on(self, timeline: Timeline | None) -> None:
        if timeline is not None and not self.table.policy.play_on_from(timeline):
            self.arcade.play_from(timeline)

    def action_back(self) -> None:
        if self.has_class("typing"):
            self._stop_typing()
        elif Act.RETURN in self.table.view.actions:
            self.table.do(Act.RETURN)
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

    def action_glossary(self) -> None:
        self.arcade.show_glossary()

    def action_rules(self) -> None:
        self.arcade.show_rules(type(self._game))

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
