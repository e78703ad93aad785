"""Getting a game, or a picture of its board, out of the arcade."""

from dataclasses import replace
from typing import cast

from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import VerticalScroll
from textual.widgets import Label

from games.errors import GameError
from games.records import SUFFIXES, Record, formats_for, write_record
from games.records.formats import left_out
from tui.pictures.picture import picture
from tui.screens.confirm import ConfirmScreen
from tui.screens.host import Pictured
from tui.screens.layouts import FormPage
from tui.storage.files import FileInTheWayError, save_text, typed_path
from tui.terminal.copying import SHOW_COPIED, CopyingApp
from tui.widgets.bars import Buttons, Chip, KeyBar, TitleBar
from tui.widgets.chooser import Chooser
from tui.widgets.forms import NEXT_LINE, PREVIOUS_LINE, Feedback, Field
from tui.widgets.text_field import TextField

_RECORDS = {"json": "JSON", "moves": "move list", "sgf": "SGF", "hexworld": "HexWorld link"}
_PICTURES = {".svg": "SVG picture", ".tex": "TikZ picture"}
_PREVIEWED = 4000
_LONGEST_LINE = 4000


class ExportScreen(FormPage[None]):
    """Previews a game in a chosen format, to be saved, copied or selected."""

    AUTO_FOCUS = "Chooser"
    BINDINGS = [
        Binding("enter", "save", "save", tooltip="Write the file", priority=True),
        Binding("y", "copy", "copy", tooltip="Copy the text to the clipboard"),
        SHOW_COPIED,
        NEXT_LINE,
        PREVIOUS_LINE,
    ]

    def __init__(self, record: Record, pictured: Pictured) -> None:
        super().__init__()
        self._record = record
        self._pictured = pictured
        formats = {key: _RECORDS[key] for key in formats_for(record)} | _PICTURES
        usual = "sgf" if record.notes is not None and "sgf" in formats else "json"
        self._format = Chooser(formats, usual, id="format", breaks=[".svg"])
        self._marks = Chooser({"": "not shown", "hint": "marked"}, "", id="marks")
        self._marks_field = Field("Good moves", self._marks)
        self._path = TextField(record.timeline.game.key + self._suffix, longest=_LONGEST_LINE)
        self._feedback = Feedback()
        self._text = Label(markup=False)

    @property
    def _suffix(self) -> str:
        return SUFFIXES.get(self._format.value, self._format.value)

    @property
    def _is_picture(self) -> bool:
        return self._format.value in _PICTURES

    def written(self) -> str:
        """Return the text to export, in the chosen format."""
        if not self._is_picture:
            return write_record(self._record, self._format.value)
        timeline, analysis, annotations = self._pictured
        return picture(
            replace(self._record, timeline=timeline, resigned=None, notes=None),
            self._suffix,
            self.arcade.look,
            analysis if self._marks.value else None,
            numbered=self.arcade.settings.numbers,
            annotations=annotations,
        )

    def _left_out(self) -> str:
        return "" if self._is_picture else left_out(self._record, self._format.value)

    def compose(self) -> ComposeResult:
        yield TitleBar(f"Export {self._record.timeline.game.name}")
        yield Field("Format", self._format)
        yield self._marks_field
        chips = [Chip("y", "Copy to the clipboard"), Chip(SHOW_COPIED.key, "Show it to select")]
        if self.arcade.USES_FILES:
            yield Field("File", self._path)
            chips.insert(0, Chip("enter", "Save the file"))
        elif self.arcade.DOWNLOADS:
            chips = [Chip("enter", "Download"), chips[0]]
        yield Buttons(*chips, loud=1)
        yield self._feedback
        yield VerticalScroll(self._text, can_focus=False)
        yield KeyBar()

    def on_mount(self) -> None:
        self.on_chooser_chosen()

    def on_chooser_chosen(self) -> None:
        stem, dot, suffix = self._path.value.rpartition(".")
        if dot + suffix in (SUFFIXES.get(format, format) for format in self._format.choices):
            self._path.value = stem + self._suffix
        self._marks_field.display = self._is_picture and self._pictured.analysis is not None
        self._text.update(self.written()[:_PREVIEWED])
        self._feedback.say(self._left_out())

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        downloads = self.arcade.DOWNLOADS
        return {"save": self.arcade.USES_FILES or downloads, "show_copied": not downloads}.get(action, True)

    def action_copy(self) -> None:
        self.arcade.copy(self.written())

    def action_show_copied(self) -> None:
        cast(CopyingApp, self.app).show_to_select(self.written())

    def action_save(self) -> None:
        if self.arcade.DOWNLOADS:
            self.arcade.download(self.written(), self._path.value)
            self._feedback.say(f"It is in your downloads. {self._left_out()}")
        else:
            self._write_file(overwrite=False)

    def _write_file(self, *, overwrite: bool) -> None:
        def overwrite_if(agreed: bool | None) -> None:
            if agreed:
                self._write_file(overwrite=True)

        try:
            path = typed_path(self._path.value).absolute()
            save_text(self.written(), path, overwrite)
        except FileInTheWayError as error:
            self._feedback.say(error)
            self.app.push_screen(ConfirmScreen(f"{error} Replace it?", "Replace it", "Keep it"), overwrite_if)
        except GameError as error:
            self._feedback.say(error)
        else:
            self._feedback.say(f"Saved as {path}. {self._left_out()}")
