"""Past and unfinished games, and my record."""

from rich.table import Table as Columns
from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Horizontal, VerticalScroll
from textual.reactive import var
from textual.widgets import Label, Static

from games.catalog import GAME_TITLES, GAMES
from games.records import Record, RecordError
from games.text import counted, plain
from games.timeline import Timeline
from tui.drawing.scene import Scene, scene_of
from tui.screens.confirm import ConfirmScreen
from tui.screens.history import HistoryScreen
from tui.screens.page import COPY, EXPORT, Page
from tui.screens.transfer import ImportScreen
from tui.storage.library import Status
from tui.table.records import state_of
from tui.table.table import Table
from tui.widgets.bars import KeyBar, TitleBar
from tui.widgets.board import Board
from tui.widgets.chooser import Chooser
from tui.widgets.forms import Field
from tui.widgets.game_list import GameList


class LibraryScreen(Page[None]):
    DEFAULT_CSS = """
    LibraryScreen {
        Field > Label { width: 8; padding-left: 1; }
        #games, #record { height: 1fr; margin-top: 1; }
        #record, Board { display: none; }
        #note { width: 100%; height: auto; max-height: 2; padding: 0 1; color: $text-muted; }
        &.-wide GameList { width: 74; }
        &.-wide Board, &.record #record { display: block; }
        &.record #games { display: none; }
        &.empty #games { height: 1; }
        &.empty #note { margin-top: 1; }
    }
    """
    AUTO_FOCUS = "GameList"
    BINDINGS = [
        Binding("enter", "resume", "resume", tooltip="Open this game where it was left"),
        Binding("m", "history", "moves", tooltip="Step through this game"),
        Binding("i", "import", "import", tooltip="Import a game from a file, a link or pasted text"),
        EXPORT,
        Binding("delete,backspace", "delete", "delete", tooltip="Delete this game"),
        COPY,
        Binding(
            "tab", "app.focus_next", "filters", tooltip="Go to the next filter; left and right change it"
        ),
    ]

    scene: var[Scene | None] = var(None)

    def __init__(self) -> None:
        super().__init__()
        self._library = self.arcade.home.library
        self._title, self._list, self._tallies = TitleBar("Library"), GameList(), Static()
        self._note = Label(id="note", markup=False)
        self._view = Chooser({"games": "games", "record": "my record"}, "games", id="view")
        self._game = Chooser({"": "all"} | GAME_TITLES, "", id="game")
        self._status = Chooser(
            {"": "all"} | {status.value: status.value for status in Status}, "", id="status"
        )

    def compose(self) -> ComposeResult:
        yield self._title
        yield Field("Show", self._view)
        yield Field("Game", self._game)
        yield Field("Result", self._status)
        yield Horizontal(self._list, Board().data_bind(LibraryScreen.scene), id="games")
        yield VerticalScroll(self._tallies, id="record")
        yield self._note
        yield KeyBar()

    def on_screen_resume(self) -> None:
        self._reload()

    def on_chooser_chosen(self) -> None:
        self._list.index = 0
        self._reload()

    def _reload(self) -> None:
        self._list.entries = entries = self._library.entries(self._game.value, self._status.value)
        self._title.heading = counted(len(entries), "Library: one game", "Library: {n} games")
        self.set_class(self._view.value == "record", "record").set_class(not entries, "empty")
        if self._view.value == "record":
            self._show_record()
        else:
            self._list.action_move(0)
        self.arcade.tell_notices()

    def _show_record(self) -> None:
        table = Columns("Game", "Opponent", "Won", "Lost", "Drawn", box=None)
        for game, opponent, *counts in self._library.tallies():
            if game in GAMES and self._game.value in ("", game):
                table.add_row(GAMES[game].title, Text(plain(opponent)), *map(str, counts))
        self._tallies.update(table)
        self._note.update("" if table.rows else "Finish a game against an opponent, and it is counted here.")
        self.refresh_bindings()

    def on_line_list_highlighted(self) -> None:
        self.refresh_bindings()
        if self._view.value == "record":
            return
        self.scene = None
        filtered = self._game.value or self._status.value
        self._note.update(
            "No game matches."
            if filtered
            else "Every game that you play is saved here. Press i to import one."
        )
        if record := self.record():
            self.scene = scene_of(record.timeline)
            self._note.update(record.comment or record.timeline.game.name)

    def record(self) -> Record | None:
        try:
            return self._library.load(self._list.entry.id)[0] if self._list.entry else None
        except RecordError as error:
            self._note.update(f"This game cannot be opened. {error}")
            return None

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        needs_a_game = action in ("resume", "history", "export", "delete", "copy")
        return not needs_a_game or (self._list.entry is not None and self._view.value == "games")

    def on_line_list_opened(self) -> None:
        self.action_resume()

    def action_resume(self) -> None:
        if self._list.entry and self.is_active:
            self.arcade.resume(self._list.entry.id)

    def action_history(self) -> None:
        if (record := self.record()) is None:
            return
        table = Table(state_of(record))

        def play_on(timeline: Timeline | None) -> None:
            if timeline is not None:
                table.play_on_from(timeline)
                self.arcade.sit_at(table)

        self.app.push_screen(HistoryScreen(table.state), play_on)

    def action_import(self) -> None:
        def store(record: Record | None) -> None:
            if record is None:
                return
            self.arcade.home.notices += record.omissions
            if self._library.save(record, mine=False) is None:
                self.arcade.sit_at(Table(state_of(record)))
            self._view.value, self._game.value, self._status.value = "games", "", ""
            self.on_chooser_chosen()

        self.app.push_screen(ImportScreen(), store)

    def action_delete(self) -> None:
        if (entry := self._list.entry) is None:
            return

        def delete(agreed: bool | None) -> None:
            if agreed:
                self._library.delete(entry.id)
                self._reload()

        question = f"Delete {plain(entry.title)} ({plain(entry.players)}) for good?"
        self.app.push_screen(ConfirmScreen(question, "Delete it", "Keep it"), delete)
