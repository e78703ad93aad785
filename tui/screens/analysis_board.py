"""The analysis board. It mirrors a study and the engine's thoughts, and saves each change."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from rich.text import Text
from textual import events, work
from textual.app import ComposeResult
from textual.containers import Horizontal, HorizontalGroup, VerticalScroll
from textual.reactive import var
from textual.timer import Timer
from textual.widget import Widget
from textual.widgets import Input

from ai.analyse import Limits
from ai.outside.names import Outside, plays
from ai.study.annotate import with_review
from ai.study.review import Analyses, Review
from ai.worker import Channel, EngineError
from games.errors import GameError
from games.game import MAX_MOVE_TEXT, Pick, Side
from games.records import Record
from games.text import counted
from games.timeline import Timeline
from tui.drawing.hint_marks import ALL_MOVES
from tui.screens.analysis_keys import KEYS
from tui.screens.explanation import ExplanationScreen
from tui.screens.page import Page
from tui.screens.picture import PictureScreen
from tui.storage.library import Slot
from tui.table.hint import Hint
from tui.table.house import HintMode
from tui.table.outside_seats import OutsideSeats
from tui.table.policy import Turn
from tui.table.pondering import Thoughts, ponder, ponder_outside
from tui.table.records import state_of
from tui.table.state import Seat, TableState
from tui.table.study import LONGEST_LABEL, Study
from tui.text.notes import notes_of
from tui.text.verdicts import name_of
from tui.widgets.bars import Buttons, Chip, KeyBar, Line, TitleBar
from tui.widgets.best_lines import BestLines
from tui.widgets.comment_editor import CommentEditor
from tui.widgets.note import Note
from tui.widgets.play_board import Overlay, PlayBoard
from tui.widgets.players import side_mark
from tui.widgets.side_panel import SidePanel
from tui.widgets.text_field import TextField
from tui.widgets.variation_list import VariationList

_REVIEWING = Limits(0.5)
_SECONDS_BETWEEN_SAVES = 1.0
_TO_GO = "Reviewing: one position to go.", "Reviewing: {n} positions to go."
_KEPT = "The review is kept. It marks one mistake.", "The review is kept. It marks {n} mistakes."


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

    hint: var[Hint | None] = var(None)

    def __init__(self, record: Record, slot: Slot | None = None, review: Analyses | None = None) -> None:
        """`slot` is where this analysis is already stored, and `review` one to keep in it."""
        super().__init__()
        self.study, self._slot, self._review_to_keep = Study(record), slot, review
        self.study.edited = self._save
        self.thoughts: Thoughts | None = Thoughts()
        self._pondered: Timeline | None = None
        self._outside: Outside | None = None
        self._seats = OutsideSeats()
        self._take_text: Callable[[str], None] = self.study.play
        self._comment_changed = False
        self._typing_timer: Timer | None = None
        self._news = ""
        self._focused_before: Widget | None = None
        players = " - ".join(it.name for it in state_of(record).seats) * any(it.name for it in record.players)
        self._title = TitleBar(f"Analysis of {record.timeline.game.name}" + (players and f": {players}"))
        self._board, self._list, self._lines = PlayBoard(), VariationList(self.study), BestLines()
        self._board.FOCUS_ON_CLICK = False  # type: ignore[misc]
        self._note, self._prompt, self._buttons = Note(), Line(id="prompt"), Buttons(loud=0)
        self._comment, self._typed = CommentEditor(), TextField(longest=MAX_MOVE_TEXT)

    def compose(self) -> ComposeResult:
        yield self._title
        with Horizontal(id="table"):
            yield self._board
            notes = VerticalScroll(self._note, id="notes", can_focus=False)
            yield SidePanel(
                self.study.timeline, 3, self._lines, self._list, notes, self._comment, least_rows=9
            )
        yield HorizontalGroup(self._prompt, self._buttons, id="message")
        yield self._typed
        yield KeyBar()

    def on_mount(self) -> None:
        if self._review_to_keep:
            self._keep_review(self.study.main_line, self._review_to_keep)
        for name in ("settings", "look", "unsaved"):
            self.watch(self.app, name, self._show, init=False)

    def on_screen_resume(self) -> None:
        self._pondered = None
        self._show()

    def on_screen_suspend(self) -> None:
        self._keep_comment()
        # The explanation at full width follows this screen's hint.
        if not isinstance(self.app.screen_stack[-1], ExplanationScreen):
            self.workers.cancel_group(self, "ponder")

    def on_unmount(self) -> None:
        self._keep_comment()
        self._seats.close()

    def record(self) -> Record:
        return self.study.record()

    def in_view(self) -> Timeline:
        return self.study.timeline

    def _save(self) -> None:
        self._slot = self.arcade.home.library.save(self.record(), self._slot, analysis=True)
        self.arcade.tell_notices()

    # From the study to the widgets

    def _show(self) -> None:
        study, look = self.study, self.arcade.look
        timeline = study.timeline
        if timeline != self._pondered:
            self._pondered, self.thoughts = timeline, self.thoughts and Thoughts()
            self._ponder(timeline)
        mover = f" {name_of(timeline, timeline.to_move, look)} to move"
        self._title.status = (
            Text() if timeline.winner else side_mark(timeline, timeline.to_move, look) + mover
        )
        self._board.turn = Turn(timeline, timeline.winner is None)
        self._list.follow()
        self._note.text = notes_of(study.node, look.palette)
        self.set_class(not self._note.text, "bare")
        chips = [Chip("circumflex_accent", "Promote"), Chip("delete", "Delete")] * (not study.is_on_main_line)
        self._buttons.chips = (Chip("escape", "Done"),) if self.has_class("commenting") else tuple(chips)
        self._show_thoughts()
        self._say(self._news)
        self.arcade.tell_notices()
        self.refresh_bindings()

    def _show_thoughts(self) -> None:
        timeline, analysis = self.study.timeline, self.thoughts.analysis if self.thoughts else None
        self._lines.shown = timeline, self.thoughts, self._outside.name if self._outside else ""
        numbered, marks = self.arcade.settings.numbers, self.study.node.marks
        # A person's own marks would be lost among the engine's.
        self._board.overlay = Overlay(
            timeline, None if marks else analysis, ALL_MOVES, numbered=numbered, annotations=marks
        )
        first, second = (Seat(name=name_of(timeline, side, self.arcade.look)) for side in Side)
        self.hint = Hint(TableState(timeline, (first, second)), analysis, HintMode.FULL, offers_line=False)

    def _say(self, news: str | GameError) -> None:
        entry, palette = self._board.entry, self.arcade.look.palette
        if self.has_class("commenting"):
            usual = "Write your comment beside the board."
        elif entry.picks and entry.step:
            usual = entry.step.prompt
        elif self.arcade.unsaved:
            usual = "Play either side. Changes will be saved as soon as they can be."
        else:
            usual = "Play either side. Changes are saved."
        colour = palette.bad if isinstance(news, GameError) else palette.accent if news else palette.muted
        pointed = f"This is {entry.pointed}. " * bool(entry.pointed)
        self._prompt.text = Text(str(news) or pointed + usual, colour)

    @work(exclusive=True, group="ponder")
    async def _ponder(self, timeline: Timeline) -> None:
        if self.thoughts is None or timeline.winner is not None:
            return
        outside = self._outside and ponder_outside(self._seats, self._outside, timeline)
        async for thoughts in outside or ponder(self.arcade.house, timeline):
            self.thoughts = thoughts
            self._show_thoughts()

    # From the player to the study

    def _do(self, deed: Callable[[], object]) -> None:
        self._stop_commenting()
        try:
            deed()
        except GameError as error:
            self._say(error)
        else:
            self._show()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        study = self.study
        allowed: dict[str, Callable[[], object]] = {
            "undo": lambda: study.can_undo,
            "redo": lambda: study.can_redo,
            "promote": lambda: not study.is_on_main_line,
            "delete": lambda: study.at,
            "sidestep": lambda: study.tree.branches,
            "switch": lambda: study.can_pass,
            "review": lambda: len(study.tree.nodes) > 1,
            "next_mistake": lambda: any(it.mistake for it in study.tree.nodes),
            "other_engine": lambda: self.arcade.house.outside and plays(study.timeline.game),
            "explain": lambda: self.thoughts and not self._outside,
            "type": lambda: study.timeline.winner is None,
            "play_on": lambda: study.timeline.winner is None,
        }
        return action not in allowed or bool(allowed[action]())

    def on_play_board_moved(self, event: PlayBoard.Moved) -> None:
        if event.timeline == self.study.timeline:
            self._do(partial(self.study.play, event.move))

    def on_play_board_progressed(self, event: PlayBoard.Progressed) -> None:
        step = event.entry.step
        if step and step.buttons:
            self._buttons.chips = (Chip("b", next(iter(step.buttons.values()))),)
        if event.entry.refusal or event.entry.pointed or event.entry.picks:
            self._say(GameError(event.entry.refusal) if event.entry.refusal else self._news)

    def key_b(self) -> None:
        if (step := self._board.entry.step) and step.buttons:
            self._board.picked(next(iter(step.buttons)))

    def on_line_list_highlighted(self) -> None:
        self._do(partial(self.study.go, self._list.rows[self._list.index].node))

    def on_mouse_down(self, event: events.MouseDown) -> None:
        if event.button == 3 and (
            place := self._board.pick_at(event.screen_offset - self._board.region.offset)
        ):
            self._do(partial(self.study.mark, place))

    def action_step(self, by: int) -> None:
        self._do(partial(self.study.step, by))

    def action_sidestep(self, by: int) -> None:
        self._do(partial(self.study.sidestep, by))

    def action_promote(self) -> None:
        self._do(self.study.promote)

    def action_delete(self) -> None:
        self._do(self.study.delete)
        self._say("Deleted. Press u to have it back.")

    def action_undo(self) -> None:
        self._do(self.study.undo)

    def action_redo(self) -> None:
        self._do(self.study.redo)

    def action_switch(self) -> None:
        self._do(self.study.pass_turn)

    def action_other_side(self) -> None:
        self.set_focus(self._list if self.focused is self._board else self._board)
        self._say("The arrow keys are on the board." if self.focused is self._board else "")

    def action_add_line(self, number: int) -> None:
        if lines := self.thoughts.lines[number:] if self.thoughts else ():
            self._do(partial(self.study.add_line, lines[0].moves))
        else:
            self._say("The engine has no such line.")

    def _pointed(self) -> Pick | None:
        board = self._board
        place = board.entry.pointed or (board.cursor if board.cursor_shown else None)
        if place is None:
            self._say("First point at a place: with the mouse, or with tab and the arrow keys.")
        return place

    def action_mark(self) -> None:
        if place := self._pointed():
            self._do(partial(self.study.mark, place))

    def action_label(self) -> None:
        if place := self._pointed():
            self._ask_for(
                f"Type a label for {place}, then Enter.", partial(self.study.label, place), LONGEST_LABEL
            )

    def action_type(self) -> None:
        self._ask_for("Type a move, then Enter.", self.study.play, MAX_MOVE_TEXT)

    def _ask_for(self, words: str, take: Callable[[str], None], longest: int) -> None:
        self._typed.placeholder, self._typed.max_length, self._take_text = words, longest, take
        self._typed.clear()
        self._focused_before = self.focused
        self.add_class("typing").set_focus(self._typed)

    def on_input_blurred(self) -> None:
        self.remove_class("typing")

    def on_input_submitted(self, event: Input.Submitted) -> None:
        self.remove_class("typing").set_focus(self._focused_before)
        self._do(partial(self._take_text, event.value))

    def action_comment(self) -> None:
        self._comment.edit_comment(self.study.node.comment)
        self._comment_changed = False
        self.add_class("commenting").set_focus(self._comment)
        self._show()

    def on_text_area_changed(self) -> None:
        if self._typing_timer is None:
            self._typing_timer = self.set_timer(_SECONDS_BETWEEN_SAVES, self._keep_typing)

    def _keep_typing(self) -> None:
        self._typing_timer = None
        self._keep_comment()

    def _keep_comment(self) -> bool:
        """All the typing of one comment is one change to undo. Says whether the comment could be kept."""
        try:
            if self.has_class("commenting"):
                self._comment_changed |= self.study.comment(
                    self._comment.comment, joins_last=self._comment_changed
                )
                self._list.follow()
        except GameError as error:
            self._say(error)
            return False
        return True

    def _stop_commenting(self) -> None:
        if self.has_class("commenting"):
            self._keep_comment()
            self.remove_class("commenting").set_focus(self._list)

    def action_back(self) -> None:
        if self.has_class("commenting"):
            if self._keep_comment():
                self._do(lambda: None)
        elif self.has_class("typing"):
            self.remove_class("typing").set_focus(self._focused_before)
        elif self._board.entry.picks:
            self._board.cancel()
        else:
            super().action_back()

    # The engine

    def action_engine(self) -> None:
        self.thoughts, self._pondered = None if self.thoughts else Thoughts(), None
        self._seats.close()
        self._show()

    def action_other_engine(self) -> None:
        engines = [None, *self.arcade.house.outside.values()]
        at = engines.index(self._outside) if self._outside in engines else 0
        self._outside, self.thoughts = engines[(at + 1) % len(engines)], None
        self.action_engine()

    @work(exclusive=True, group="review")
    async def action_review(self) -> None:
        timeline, analyses = self.study.main_line, {}
        try:
            # On the background's channel, it would wait for ever behind the engine's thinking.
            review = Review(timeline, _REVIEWING, with_lines=True)
            async for ply, analysis in self.arcade.engine.stream(Channel.MOVE, review):
                analyses[ply], self._news = analysis, counted(ply, *_TO_GO)
                self._say(self._news)
        except EngineError as error:
            self.notify(f"The review has stopped. {error}", severity="error", markup=False)
        self._news = ""
        self._keep_review(timeline, analyses)

    def _keep_review(self, timeline: Timeline, analyses: Analyses) -> None:
        study = self.study
        if (study.main_line.game, study.main_line.moves) != (timeline.game, timeline.moves):
            self._say("The main line changed during the review. Press m to review it again.")
            return
        self._do(lambda: study.edit(with_review(study.tree, timeline, analyses)))
        self._say(counted(len(study.mistakes()), *_KEPT))

    def action_next_mistake(self) -> None:
        mistakes = self.study.mistakes()
        self._do(partial(self.study.go, next((it for it in mistakes if it > self.study.at), mistakes[0])))

    def action_play_on(self) -> None:
        self.arcade.play_from(self.study.timeline)

    def action_picture(self) -> None:
        record = replace(self.record(), timeline=self.study.timeline, resigned=None, notes=None)
        self.app.push_screen(PictureScreen(record, self.thoughts.analysis if self.thoughts else None))

    def action_rules(self) -> None:
        self.arcade.show_rules(type(self.study.timeline.game))
