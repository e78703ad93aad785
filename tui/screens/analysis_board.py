"""The screen of the analysis board. It lays out the board's view, and passes on what the player does."""

from collections.abc import Callable
from functools import partial

from rich.text import Text
from textual import events
from textual.app import ComposeResult
from textual.containers import Horizontal, HorizontalGroup, VerticalScroll
from textual.reactive import var
from textual.timer import Timer
from textual.widget import Widget
from textual.widgets import Input

from ai.study.review import Analyses
from games.errors import GameError
from games.game import MAX_MOVE_TEXT, Pick, Side
from games.records import Record
from games.timeline import Timeline
from tui.screens.analysis_keys import KEYS
from tui.screens.explanation import ExplanationScreen
from tui.screens.host import Pictured
from tui.screens.page import Page
from tui.storage.library import Slot
from tui.table import sayings
from tui.table.analysis_board import AnalysisBoard, Handler, StudyView
from tui.table.hint import Hint
from tui.table.records import state_of
from tui.table.services import HintMode
from tui.table.state import Seat, TableState
from tui.table.study import LONGEST_LABEL
from tui.table.view import BoardView, Remark
from tui.text.notes import notes_of
from tui.text.remarks import remarks_text
from tui.text.verdicts import name_of, side_mark
from tui.widgets.bars import Buttons, Chip, KeyBar, Line, TitleBar
from tui.widgets.best_lines import BestLines
from tui.widgets.comment_editor import CommentEditor
from tui.widgets.note import Note
from tui.widgets.play_board import PlayBoard
from tui.widgets.side_panel import SidePanel
from tui.widgets.text_field import TextField
from tui.widgets.variation_list import VariationList

_SECONDS_BETWEEN_SAVES = 1.0


def _heading(record: Record) -> str:
    game = record.timeline.game.name
    if not any(player.name for player in record.players):
        return f"Analysis of {game}"
    first, second = state_of(record).seats
    return f"Analysis of {game}: {first.name} - {second.name}"


class AnalysisBoardScreen(Page[None]):
    DEFAULT_CSS = """
    AnalysisBoardScreen {
        VariationList { margin-top: 1; }
        TextArea { display: none; height: 40%; background: $panel; scrollbar-size-vertical: 1; }
        Input { display: none; padding: 0 1; background: $panel; }
        &.commenting TextArea, &.typing Input { display: block; }
        &.commenting #notes, &.typing #message, &.bare #notes { display: none; }
    }
    """
    AUTO_FOCUS = "VariationList"
    IS_ANALYSIS = True
    BINDINGS = [*KEYS]

    view: var[StudyView | None] = var(None, always_update=True)
    board: var[BoardView | None] = var(None)
    hint: var[Hint | None] = var(None)

    def __init__(self, record: Record, slot: Slot | None = None, review: Analyses | None = None) -> None:
        """`slot` is where this analysis is already stored, and `review` one to keep in it."""
        super().__init__()
        self._model = AnalysisBoard(record, self.arcade.services, partial(setattr, self, "view"))
        self.study = self._model.study
        self.study.edited = self._save
        self._slot = slot
        self._players = record.players
        self._review_to_keep = review
        self._take_text: Callable[[str], None] = self.study.play
        self._comment_changed = False
        self._typing_timer: Timer | None = None
        self._focused_before: Widget | None = None
        self._title = TitleBar(_heading(record))
        self._board = PlayBoard()
        self._board.FOCUS_ON_CLICK = False  # type: ignore[misc]
        self._list = VariationList(self.study)
        self._lines = BestLines()
        self._note = Note()
        self._prompt = Line(id="prompt")
        self._buttons = Buttons(loud=0)
        self._comment = CommentEditor()
        self._typed = TextField(longest=MAX_MOVE_TEXT)

    def compose(self) -> ComposeResult:
        yield self._title
        with Horizontal(id="table"):
            yield self._board.data_bind(view=AnalysisBoardScreen.board)
            notes = VerticalScroll(self._note, id="notes", can_focus=False)
            yield SidePanel(
                self.study.timeline, 3, self._lines, self._list, notes, self._comment, least_rows=9
            )
        yield HorizontalGroup(self._prompt, self._buttons, id="message")
        yield self._typed
        yield KeyBar()

    def on_mount(self) -> None:
        self._model.refresh()
        if self._review_to_keep:
            self._apply(partial(self._model.keep_review, self.study.main_line, self._review_to_keep))
        for name in ("look", "unsaved"):
            self.watch(self.app, name, self._model.refresh, init=False)

    def on_screen_resume(self) -> None:
        self._model.start_thinking()

    def on_screen_suspend(self) -> None:
        self._keep_comment()
        # The explanation at full width follows this screen's hint.
        if not isinstance(self.app.screen_stack[-1], ExplanationScreen):
            self._model.stop_thinking()

    def on_unmount(self) -> None:
        self._keep_comment()
        self._model.close()

    def record(self) -> Record:
        return self.study.record()

    def in_view(self) -> Timeline:
        return self.study.timeline

    def pictured(self, record: Record) -> Pictured:
        return Pictured(self.study.timeline, self.hint.analysis if self.hint else None, self.study.node.marks)

    def _save(self) -> None:
        self._slot = self.arcade.home.library.save(self.record(), self._slot, analysis=True)
        self.arcade.tell_notices()

    # From the view to the widgets

    def watch_view(self, before: StudyView | None, view: StudyView | None) -> None:
        if view is None:
            return
        look, timeline = self.arcade.look, view.board.turn.timeline
        self.board = view.board
        self._title.status = self._status(timeline)
        self._lines.shown = timeline, view.thoughts, view.outside
        self._list.follow()
        self._note.text = notes_of(view.node, look.palette)
        self.set_class(not self._note.text, "bare")
        self._prompt.text = remarks_text([view.news or self._usual_prompt(view)], look)
        self._buttons.chips = self._chips(view)
        first, second = (Seat(name=name_of(timeline, side, look)) for side in Side)
        analysis = view.thoughts.analysis if view.thoughts else None
        self.hint = Hint(TableState(timeline, (first, second)), analysis, HintMode.FULL)
        if before is None or before.actions is not view.actions:
            self.refresh_bindings()

    def _status(self, timeline: Timeline) -> Text:
        if timeline.winner is not None:
            return Text()
        if self.study.at == self.study.tree.end_of_line() and (record := self.record()).resigned is not None:
            return Text(sayings.why_it_ended(state_of(record)))
        look, mover = self.arcade.look, timeline.to_move
        colour, player = name_of(timeline, mover, look), self._players[mover].name
        words = f"{player} ({colour}) to move" if player else f"{colour} to move"
        return Text.assemble(side_mark(timeline, mover, look), " ", words)

    def _usual_prompt(self, view: StudyView) -> Remark:
        if self.has_class("commenting"):
            words = "Write your comment beside the board."
        elif view.entry.picks and view.entry.step:
            words = view.entry.step.prompt
        elif self.arcade.unsaved:
            words = "Play either side. Changes will be saved as soon as they can be."
        else:
            words = "Play either side. Changes are saved in the library, as an analysis."
        return Remark(f"This is {view.entry.pointed}. {words}" if view.entry.pointed else words, "muted")

    def _chips(self, view: StudyView) -> tuple[Chip, ...]:
        if self.has_class("commenting"):
            return (Chip("escape", "Done"),)
        if view.entry.step and view.entry.step.buttons:
            return (Chip("b", next(iter(view.entry.step.buttons.values()))),)
        if "promote" in view.actions:
            return Chip("circumflex_accent", "Promote"), Chip("delete", "Delete")
        return ()

    # From the player to the board

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if (view := self.view) is None:
            return False
        if action == "do":
            return parameters[0] in view.actions
        if self.has_class("commenting") and action in ("type", "other_side"):
            return False
        if action == "explain":
            return view.thoughts is not None and not view.outside
        return view.board.turn.open or action not in ("type", "play_on")

    def action_do(self, name: str) -> None:
        self._stop_commenting()
        self._model.do(name)

    def _apply(self, handler: Handler) -> None:
        self._stop_commenting()
        self._model.apply(handler)

    def on_play_board_moved(self, event: PlayBoard.Moved) -> None:
        if event.timeline == self.study.timeline:
            self._apply(partial(self.study.play, event.move))

    def on_play_board_progressed(self, event: PlayBoard.Progressed) -> None:
        self._model.enter(event.entry)

    def key_b(self) -> None:
        self._board.press_button()

    def on_line_list_highlighted(self) -> None:
        self._apply(partial(self.study.go, self._list.rows[self._list.index].node))

    def on_mouse_down(self, event: events.MouseDown) -> None:
        place = self._board.pick_at(event.screen_offset - self._board.region.offset)
        if event.button == 3 and place:
            self._apply(partial(self.study.mark, place))

    def action_other_side(self) -> None:
        if self.focused is self._board:
            self.set_focus(self._list)
            self._model.apply(lambda: None)
        else:
            self.set_focus(self._board)
            self._model.say(Remark("The arrow keys are on the board.", "accent"))

    def _pointed_place(self) -> Pick | None:
        """Return the place under the mouse or the cursor. If there is none, say how to point at one."""
        place = self._model.pointed or (self._board.cursor if self._board.cursor_shown else None)
        if place is None:
            advice = "First point at a place: with the mouse, or with tab and the arrow keys."
            self._model.say(Remark(advice, "accent"))
        return place

    def action_mark(self) -> None:
        if place := self._pointed_place():
            self._apply(partial(self.study.mark, place))

    def action_play_on(self) -> None:
        self.arcade.play_from(self.study.timeline)

    def action_rules(self) -> None:
        self.arcade.show_rules(type(self.study.timeline.game))

    def action_back(self) -> None:
        if self.has_class("commenting"):
            if self._keep_comment():
                self._apply(lambda: None)
        elif self.has_class("typing"):
            self.remove_class("typing").set_focus(self._focused_before)
        elif self._board.entry.picks:
            self._board.cancel()
        else:
            super().action_back()

    # Typing a move or a label

    def action_label(self) -> None:
        if place := self._pointed_place():
            self._ask_for(
                f"Type a label for {place}, then Enter.", partial(self.study.label, place), LONGEST_LABEL
            )

    def action_type(self) -> None:
        self._ask_for("Type a move, then Enter.", self.study.play, MAX_MOVE_TEXT)

    def _ask_for(self, words: str, take: Callable[[str], None], longest: int) -> None:
        self._typed.placeholder = words
        self._typed.max_length = longest
        self._typed.clear()
        self._take_text = take
        self._focused_before = self.focused
        self.add_class("typing").set_focus(self._typed)

    def on_input_blurred(self) -> None:
        self.remove_class("typing")

    def on_input_submitted(self, event: Input.Submitted) -> None:
        self.remove_class("typing").set_focus(self._focused_before)
        self._apply(partial(self._take_text, event.value))

    # Writing a comment

    def action_comment(self) -> None:
        self._comment.edit_comment(self.study.node.comment)
        self._comment_changed = False
        self.add_class("commenting").set_focus(self._comment)
        self.refresh_bindings()
        self._model.apply(lambda: None)

    def on_text_area_changed(self) -> None:
        if self._typing_timer is None:
            self._typing_timer = self.set_timer(_SECONDS_BETWEEN_SAVES, self._keep_typing)

    def _keep_typing(self) -> None:
        self._typing_timer = None
        self._keep_comment()

    def _keep_comment(self) -> bool:
        """Store the comment, and return whether it fitted. All its typing is one change to undo."""
        if not self.has_class("commenting"):
            return True
        try:
            if self.study.comment(self._comment.comment, joins_last=self._comment_changed):
                self._comment_changed = True
        except GameError as error:
            self._model.say(Remark(str(error), "bad"))
            return False
        self._list.follow()
        return True

    def _stop_commenting(self) -> None:
        if self.has_class("commenting"):
            self._keep_comment()
            self.remove_class("commenting").set_focus(self._list)
            self.refresh_bindings()
