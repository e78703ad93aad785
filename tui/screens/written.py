"""A question that is answered in the pupil's own words, for the teacher to mark."""

from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Horizontal, VerticalScroll
from textual.widgets import TextArea

from games.errors import GameError
from games.timeline import Timeline
from tui.drawing.scene import scene_of
from tui.homework.marks import LONGEST_ANSWER, Workbook
from tui.homework.questions import Exercise
from tui.homework.wording import teachers_words
from tui.screens.confirm import ConfirmScreen
from tui.screens.page import Page
from tui.text.remarks import remarks_text
from tui.widgets.bars import Buttons, Chip, KeyBar, TitleBar
from tui.widgets.board import Board
from tui.widgets.forms import Feedback
from tui.widgets.note import Note


class WrittenScreen(Page[None]):
    DEFAULT_CSS = """
    WrittenScreen {
        Horizontal { height: 1fr; margin: 1 1 0 1; }
        Horizontal > * { width: 1fr; }
        Horizontal.words-only { height: auto; }
        .words-only VerticalScroll { height: auto; max-height: 40vh; }
        TextArea { height: 1fr; margin: 1 1 0 1; background: $panel; }
        Feedback, Buttons { margin: 0 1; }
    }
    """
    AUTO_FOCUS = "TextArea"
    BINDINGS = [Binding("f2", "hand_in", "hand in", tooltip="Hand this answer in", priority=True)]

    def __init__(self, book: Workbook, exercise: Exercise, timeline: Timeline | None) -> None:
        super().__init__()
        self._book = book
        self._exercise = exercise
        self._timeline = timeline
        self._is_open = not book.mark(exercise).closed
        self._box = TextArea(book.draft(exercise), compact=True, read_only=not self._is_open)
        self._feedback = Feedback()

    def compose(self) -> ComposeResult:
        yield TitleBar(self._book.homework.heading_of(self._exercise))
        with Horizontal(classes="words-only" if self._timeline is None else ""):
            question = Note()
            question.text = remarks_text([teachers_words(self._exercise)], self.arcade.look)
            yield VerticalScroll(question, can_focus=False)
            if self._timeline is not None:
                yield Board(scene_of(self._timeline))
        yield self._box
        yield self._feedback
        yield Buttons(*([Chip("f2", "Hand it in")] if self._is_open else []), Chip("escape", "Back"), loud=1)
        yield KeyBar()

    def on_mount(self) -> None:
        self._book.open(self._exercise)
        self._box.move_cursor(self._box.document.end)
        self._feedback.say("Your draft is saved as you type." if self._is_open else "It has been handed in.")

    def on_text_area_changed(self) -> None:
        if len(self._box.text) > LONGEST_ANSWER:
            self._box.undo()
            self._feedback.say(GameError(f"An answer may have at most {LONGEST_ANSWER:,} characters."))
        if late := self._book.homework.lateness():
            self._feedback.say(GameError(late))
        else:
            self._book.keep_draft(self._exercise, self._box.text)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "hand_in" or self._is_open

    def action_hand_in(self) -> None:
        def hand_in(agreed: bool | None) -> None:
            if agreed and (late := self._book.homework.lateness()):
                self._feedback.say(GameError(late))
            elif agreed:
                self._book.note_answer(self._exercise, self._box.text, None)
                self._book.change(self._exercise, handed_in=True)
                self.dismiss()

        question = "Hand it in? You cannot change it afterwards."
        self.app.push_screen(ConfirmScreen(question, "Hand it in", "Not yet"), hand_in)
