"""Getting games into the library."""

from dataclasses import dataclass

from rich.text import Text
from textual import work
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import VerticalScroll
from textual.message import Message
from textual.widgets import Label

from ai.worker import Channel, EngineError
from games.errors import GameError
from games.records import Record, read_record
from tui.screens.layouts import FormPage
from tui.storage.importing import Batch, Import, ImportTally
from tui.storage.progress_text import is_progress_text, restore
from tui.widgets.bars import Buttons, Chip, KeyBar, TitleBar
from tui.widgets.forms import NEXT_LINE, PREVIOUS_LINE, Feedback
from tui.widgets.rules_form import GameForm
from tui.widgets.text_field import TextField

_LONGEST_LINE = 4000
_MOST_LISTED = 500
_RECOGNISED = (
    "These are recognised: combi-tui JSON, SGF of Hex, Y and Havannah, collections, "
    "HexWorld, PlayHex and trmph links, and lists of moves."
)


class PasteBox(TextField):
    """A field for a path or a link. The text of a game is not drawn in it, but posted to be read."""

    @dataclass
    class Pasted(Message):
        """The text of a game was pasted."""

        text: str

    def paste(self, text: str) -> None:
        if len(text) > _LONGEST_LINE or len(text.strip().splitlines()) > 1:
            self.post_message(self.Pasted(text))
        else:
            super().paste(text)


class ImportScreen(FormPage[Record | None]):
    """Imports what is pasted or named. It returns a game that was read but could not be stored."""

    DEFAULT_CSS = """
    ImportScreen GameForm { height: auto; padding-left: 1; }
    ImportScreen GameForm Field { margin-top: 0; }
    """
    AUTO_FOCUS = "Input"
    BINDINGS = [Binding("enter", "import", "import", priority=True), NEXT_LINE, PREVIOUS_LINE]

    def __init__(self) -> None:
        super().__init__()
        self._feedback = Feedback()
        self._box = PasteBox(longest=_LONGEST_LINE)
        self._report = Label(_RECOGNISED, markup=False)
        self._pasted = ""
        self._tally = ImportTally()
        self._form: GameForm | None = None

    def compose(self) -> ComposeResult:
        yield TitleBar("Import games")
        files = " Or type the path of a file or a folder." if self.arcade.USES_FILES else ""
        yield Label("Paste a link, or the text of a game." + files, classes="note")
        yield self._box
        yield Buttons(Chip("enter", "Import"))
        yield self._feedback
        yield VerticalScroll(self._report)
        yield KeyBar()

    def action_import(self) -> None:
        if self._form and self._form.error:
            self._feedback.say(self._form.error)
        elif text := self._box.value.strip():
            self._read(text, is_game=text[0] in "({" or not self.arcade.USES_FILES)
        elif self._pasted:
            self._read(self._pasted, is_game=True)

    def on_paste_box_pasted(self, event: PasteBox.Pasted) -> None:
        self._pasted = event.text
        self._box.clear()
        self._read(event.text, is_game=True)

    @work(exclusive=True)
    async def _read(self, text: str, *, is_game: bool) -> None:
        # Guests may not restore progress, since they could forge their marks.
        if is_progress_text(text) and self.arcade.USES_FILES:
            self._restore_progress(text)
            return
        self._feedback.say("Reading...")
        # In a process of its own, since a thread that reads megabytes would hold the screen up.
        engine = self.arcade.engine.sibling() if len(text) > _LONGEST_LINE or not is_game else None
        task = Import(text, is_game, self._form.game if self._form else None)
        self._tally = ImportTally()
        try:
            if engine is None:
                self._store(*task.run())
            else:
                async for batch in engine.stream(Channel.BACKGROUND, task):
                    self._store(batch)
        except EngineError as error:
            self._tally.refusals.append(str(error))
        finally:
            if engine:
                self.app.run_worker(engine.close())
        self._finish()

    def _restore_progress(self, text: str) -> None:
        try:
            restore(self.arcade.home.progress, text)
        except GameError as error:
            self._feedback.say(error)
        else:
            self._feedback.say("Your progress is restored. Anything that you have done since is kept.")
            self.arcade.tell_notices()

    def _store(self, *batches: Batch) -> None:
        tally = self._tally
        for batch in batches:
            added = self.arcade.home.library.keep_imported(batch.rows) if batch.rows else 0
            tally.count(batch, added)
            files = f"{batch.files_read:,} of {batch.files:,} files read. " if batch.files > 1 else ""
            self._feedback.say(files + tally.summary())

    def _finish(self) -> None:
        """Leave the screen if just one game came, and otherwise report on them all."""
        tally = self._tally
        palette = self.arcade.look.palette
        if tally.read == 1 and not tally.refusals and self.is_active:
            self.arcade.home.notices += tally.omissions
            if tally.repeated:
                self.arcade.home.notices.append("That game is already here.")
            self.dismiss(read_record(tally.unstored[0]) if tally.unstored else None)
            return
        self.arcade.tell_notices()
        lines = [Text(refusal, palette.bad) for refusal in tally.refusals] + list(map(Text, tally.omissions))
        more = len(lines) - _MOST_LISTED
        if more > 0:
            lines[_MOST_LISTED:] = [Text(f"And {more:,} more.")]
        if not tally.read and len(tally.refusals) == 1:
            self._feedback.say(GameError(tally.refusals[0]))
            lines = [Text(_RECOGNISED)]
        self._report.update(Text("\n").join(lines))
        if tally.names_no_game and self._form is None:
            self._form = GameForm("hex", folded=True)
            self.mount(self._form, after=self._box)
            advice = "These moves name no game. Choose it, and import again."
            self._feedback.say(f"{tally.summary()} {advice}" if tally.read else advice)
