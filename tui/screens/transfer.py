"""Getting a game out of the arcade, and into it."""

from collections.abc import Mapping
from dataclasses import dataclass

from textual import work
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import VerticalScroll
from textual.message import Message
from textual.widgets import Input, Label

from ai.worker import Channel, EngineError
from games.errors import GameError
from games.records import SUFFIXES, Record, RecordError, formats_for, write_record
from tui.screens.layouts import FormPage
from tui.storage.files import ReadRecord, save_text, typed_path
from tui.widgets.bars import Buttons, Chip, KeyBar, TitleBar
from tui.widgets.chooser import Chooser
from tui.widgets.forms import NEXT_LINE, PREVIOUS_LINE, Feedback, Field
from tui.widgets.text_field import TextField

_FORMATS = {"json": "combi-tui JSON", "moves": "move list", "sgf": "HexGui SGF", "hexworld": "HexWorld link"}
_PREVIEWED = _LONGEST_LINE = 4000


class ExportScreen(FormPage[None]):
    AUTO_FOCUS = "Chooser"
    BINDINGS = [
        Binding("enter", "save", "save", tooltip="Write the file", priority=True),
        Binding("y", "copy", "copy", tooltip="Copy the text to the clipboard"),
        NEXT_LINE,
        PREVIOUS_LINE,
    ]

    def __init__(self, record: Record, formats: Mapping[str, str] | None = None) -> None:
        super().__init__()
        self._record, formats = record, formats or {key: _FORMATS[key] for key in formats_for(record)}
        self._format = Chooser(formats, next(iter(formats)), id="format")
        self._path = TextField(record.timeline.game.key + self._suffix, longest=_LONGEST_LINE)
        self._feedback, self._text = Feedback(), Label(markup=False)

    @property
    def _suffix(self) -> str:
        return SUFFIXES.get(self._format.value, self._format.value)

    def written(self) -> str:
        return write_record(self._record, self._format.value)

    def more_fields(self) -> list[Field]:
        return []

    def compose(self) -> ComposeResult:
        yield TitleBar(f"Export {self._record.timeline.game.name}")
        yield Field("Format", self._format)
        yield from self.more_fields()
        chips = [Chip("y", "Copy to the clipboard")]
        if self.arcade.USES_FILES:
            yield Field("File", self._path)
            chips.insert(0, Chip("enter", "Save the file"))
        yield Buttons(*chips)
        yield self._feedback
        yield VerticalScroll(self._text, can_focus=False)
        yield KeyBar()

    def on_mount(self) -> None:
        self.on_chooser_chosen()

    def on_chooser_chosen(self) -> None:
        stem, dot, suffix = self._path.value.rpartition(".")
        if dot + suffix in (SUFFIXES.get(it, it) for it in self._format.choices):
            self._path.value = stem + self._suffix
        self._text.update(self.written()[:_PREVIEWED])

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "save" or self.arcade.USES_FILES

    def action_copy(self) -> None:
        self.arcade.copy(self.written())

    def action_save(self) -> None:
        try:
            path = typed_path(self._path.value).absolute()
            save_text(self.written(), path)
        except GameError as error:
            self._feedback.say(error)
        else:
            self._feedback.say(f"Saved as {path}.")


class PasteBox(TextField):
    """A path or a link goes into the field. The text of a game is read at once, and never drawn."""

    @dataclass
    class Pasted(Message):
        text: str

    def paste(self, text: str) -> None:
        if len(text) > _LONGEST_LINE or len(text.strip().splitlines()) > 1:
            self.post_message(self.Pasted(text))
        else:
            super().paste(text)


class ImportScreen(FormPage[Record | None]):
    AUTO_FOCUS = "Input"

    def __init__(self) -> None:
        super().__init__()
        self._feedback = Feedback()

    def compose(self) -> ComposeResult:
        yield TitleBar("Import a game")
        files = " Or type a file's path." if self.arcade.USES_FILES else ""
        yield Label("Paste a link, or the text of a game." + files, classes="note")
        yield PasteBox(longest=_LONGEST_LINE)
        yield Buttons(Chip("enter", "Import"))
        yield self._feedback
        formats = "combi-tui JSON, HexGui SGF, Little Golem's Hex and Havannah, HexWorld links and move lists"
        yield Label(f"These are recognised: {formats}.", classes="note")
        yield KeyBar()

    def on_input_submitted(self, event: Input.Submitted) -> None:
        if text := event.value.strip():
            self._read(text, is_game=text[0] in "({" or not self.arcade.USES_FILES)

    def on_paste_box_pasted(self, event: PasteBox.Pasted) -> None:
        self._read(event.text, is_game=True)

    @work(exclusive=True)
    async def _read(self, text: str, *, is_game: bool) -> None:
        self._feedback.say("Reading...")
        # In the engine's process, since a thread that reads megabytes would hold the screen up.
        engine = self.arcade.engine.sibling() if len(text) > _LONGEST_LINE or not is_game else None
        try:
            task = ReadRecord(text, is_game)
            [read] = [it async for it in engine.stream(Channel.BACKGROUND, task)] if engine else task.run()
        except EngineError as error:
            read = RecordError(str(error))
        finally:
            if engine:
                self.app.run_worker(engine.close())
        if isinstance(read, GameError):
            self._feedback.say(read)
        elif self.is_active:
            self.dismiss(read)
