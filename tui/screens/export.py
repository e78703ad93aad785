"""Getting a game out of the arcade."""

from collections.abc import Mapping
from typing import cast

from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import VerticalScroll
from textual.widgets import Label

from games.errors import GameError
from games.records import SUFFIXES, Record, formats_for, write_record
from games.records.formats import left_out
from tui.screens.confirm import ConfirmScreen
from tui.screens.layouts import FormPage
from tui.storage.files import FileInTheWayError, save_text, typed_path
from tui.terminal.copying import SHOW_COPIED, CopyingApp
from tui.widgets.bars import Buttons, Chip, KeyBar, TitleBar
from tui.widgets.chooser import Chooser
from tui.widgets.forms import NEXT_LINE, PREVIOUS_LINE, Feedback, Field
from tui.widgets.text_field import TextField

_FORMATS = {"json": "combi-tui JSON", "moves": "move list", "sgf": "SGF", "hexworld": "HexWorld link"}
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

    def __init__(self, record: Record, formats: Mapping[str, str] | None = None) -> None:
        """`formats` gives each format's label, by its name or suffix. The default is for a record."""
        super().__init__()
        self._record = record
        formats = formats or {key: _FORMATS[key] for key in formats_for(record)}
        self._format = Chooser(formats, next(iter(formats)), id="format")
        self._path = TextField(record.timeline.game.key + self._suffix, longest=_LONGEST_LINE)
        self._feedback = Feedback()
        self._text = Label(markup=False)

    @property
    def _suffix(self) -> str:
        return SUFFIXES.get(self._format.value, self._format.value)

    def written(self) -> str:
        """Return the text to export, in the chosen format."""
        return write_record(self._record, self._format.value)

    def more_fields(self) -> list[Field]:
        """Return the lines that a subclass adds to the form."""
        return []

    def compose(self) -> ComposeResult:
        yield TitleBar(f"Export {self._record.timeline.game.name}")
        yield Field("Format", self._format)
        yield from self.more_fields()
        chips = [Chip("y", "Copy to the clipboard"), Chip(SHOW_COPIED.key, "Show it to select")]
        if self.arcade.USES_FILES:
            yield Field("File", self._path)
            chips.insert(0, Chip("enter", "Save the file"))
        elif self.arcade.DOWNLOADS:
            chips = [Chip("enter", "Download"), chips[0]]
        yield Buttons(*chips)
        yield self._feedback
        yield VerticalScroll(self._text, can_focus=False)
        yield KeyBar()

    def on_mount(self) -> None:
        self.on_chooser_chosen()

    def on_chooser_chosen(self) -> None:
        stem, dot, suffix = self._path.value.rpartition(".")
        if dot + suffix in (SUFFIXES.get(format, format) for format in self._format.choices):
            self._path.value = stem + self._suffix
        self._text.update(self.written()[:_PREVIEWED])
        self._feedback.say(left_out(self._record, self._format.value))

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
            self._feedback.say(f"It is in your downloads. {left_out(self._record, self._format.value)}")
        else:
            self._write_file(overwrite=False)

    def _write_file(self, *, overwrite: bool) -> None:
        def replace(agreed: bool | None) -> None:
            if agreed:
                self._write_file(overwrite=True)

        try:
            path = typed_path(self._path.value).absolute()
            save_text(self.written(), path, overwrite)
        except FileInTheWayError as error:
            self._feedback.say(error)
            self.app.push_screen(ConfirmScreen(f"{error} Replace it?", "Replace it", "Keep it"), replace)
        except GameError as error:
            self._feedback.say(error)
        else:
            self._feedback.say(f"Saved as {path}. {left_out(self._record, self._format.value)}")
