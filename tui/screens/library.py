"""Past and unfinished games."""

import asyncio
from contextlib import suppress
from functools import partial
from typing import NamedTuple

from textual import work
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Horizontal, HorizontalGroup
from textual.reactive import var
from textual.widgets import Label
from textual.worker import Worker, WorkerCancelled

from games.catalog import game_titles
from games.records import Record, RecordError, read_record
from games.records.record import MAX_NAME
from games.text import counted, plain
from games.timeline import Timeline
from tui.drawing.scene import Scene, scene_of
from tui.screens.confirm import ConfirmScreen
from tui.screens.history import HistoryScreen
from tui.screens.importing import ImportScreen
from tui.screens.page import ANALYSE, EXPORT, Page
from tui.storage.library import ORDERS, Entry, Slot, Status
from tui.table.records import state_of
from tui.table.table import Table
from tui.text.notes import about_game
from tui.widgets.bars import KeyBar, TitleBar
from tui.widgets.board import Board
from tui.widgets.chooser import Chooser
from tui.widgets.forms import Field
from tui.widgets.game_list import GameList
from tui.widgets.text_field import TextField

_LONG_RECORD = 10_000
"""In characters. Reading a record checks each of its moves, which takes up to a second for the longest."""
_RESTING_SECONDS = 0.15
_LONGEST_NOTE = 600
_ORIGINAL = "This is the game as imported. Your notes are in its row marked analysis."


class _Loaded(NamedTuple):
    """The highlighted game, once it has been read."""

    entry: Entry
    record: Record
    slot: Slot


def _has_review(record: Record) -> bool:
    return record.notes is not None and any(node.score is not None for node in record.notes.nodes)


class LibraryScreen(Page[None]):
    """The saved games with filters and a preview."""

    DEFAULT_CSS = """
    LibraryScreen {
        Field > Label { width: 8; padding-left: 1; }
        .filters > Field { width: 1fr; }
        #games { height: 1fr; margin-top: 1; }
        Board { display: none; }
        #note { width: 100%; height: auto; max-height: 2; padding: 0 1; color: $text-muted; }
        &.-wide GameList { width: 74; }
        &.-wide Board { display: block; }
        &.empty #games { height: 1; }
        &.empty #note { margin-top: 1; }
    }
    """
    AUTO_FOCUS = "GameList"
    BINDINGS = [
        Binding("enter", "resume", "open", tooltip="Open this game where it was left"),
        Binding("m", "history", "moves", tooltip="Step through this game"),
        ANALYSE,
        Binding("i", "import", "import", tooltip="Import games from a file, a folder, a link or pasted text"),
        Binding("slash", "search", "search", tooltip="Type part of a player's name"),
        EXPORT,
        Binding("delete,backspace", "delete", "delete", tooltip="Delete this game"),
        Binding(
            "tab", "app.focus_next", "filters", tooltip="Go to the next filter; left and right change it"
        ),
    ]

    scene: var[Scene | None] = var(None)

    def __init__(self) -> None:
        super().__init__()
        self._library = self.arcade.home.library
        self._loading: Worker[None] | None = None
        self._loaded: _Loaded | None = None
        self._title = TitleBar("Library")
        self._list = GameList()
        self._note = Label(id="note", markup=False)
        self._game = Chooser({"": "all"} | game_titles(), "", id="game", folded=True)
        self._status = Chooser(
            {"": "all"} | {status.value: status.value for status in Status}, "", id="status", folded=True
        )
        self._order = Chooser({order: order for order in ORDERS}, "newest", id="order", folded=True)
        self._player = TextField(longest=MAX_NAME, placeholder="/ searches", id="player")

    def compose(self) -> ComposeResult:
        yield self._title
        yield HorizontalGroup(Field("Game", self._game), Field("Result", self._status), classes="filters")
        yield HorizontalGroup(Field("Player", self._player), Field("Order", self._order), classes="filters")
        yield Horizontal(self._list, Board().data_bind(LibraryScreen.scene), id="games")
        yield self._note
        yield KeyBar()

    def on_screen_resume(self) -> None:
        self._reload()

    def on_chooser_chosen(self) -> None:
        self._list.index = 0
        self._reload()

    def on_input_changed(self) -> None:
        self.on_chooser_chosen()

    def on_input_submitted(self) -> None:
        self.set_focus(self._list)

    def action_search(self) -> None:
        self.set_focus(self._player)

    def action_back(self) -> None:
        if self.focused is self._player:
            self.set_focus(self._list)
        else:
            super().action_back()

    def _reload(self) -> None:
        name = self._player.value.strip().casefold()
        found = self._library.entries(self._game.value, self._status.value)
        entries = [entry for entry in found if name in entry.players.casefold()]
        entries.sort(key=ORDERS[self._order.value])
        self._list.entries = entries
        self._title.heading = counted(len(entries), "Library: one game", "Library: {n} games")
        self.set_class(not entries, "empty")
        self._list.action_move(0)
        self.arcade.tell_notices()

    def on_line_list_highlighted(self) -> None:
        self.refresh_bindings()
        self.scene = None
        filtered = self._game.value or self._status.value or self._player.value
        # This stays only if the list is empty.
        if filtered:
            self._note.update("No game matches.")
        else:
            self._note.update("Every game that you play is saved here. Press i to import one.")
        self._loaded = None
        self._loading = self._load(self._list.entry)

    @work(exclusive=True, group="load")
    async def _load(self, entry: Entry | None) -> None:
        """Read the highlighted game and show it. A long one is read aside, once the highlight rests."""
        if entry is None:
            return
        try:
            text, slot = self._library.stored_text(entry.id)
            if len(text) > _LONG_RECORD:
                self._note.update("Reading this game...")
                await asyncio.sleep(_RESTING_SECONDS)
                record = await asyncio.to_thread(read_record, text)
            else:
                record = read_record(text)
        except RecordError as error:
            self._note.update(f"This game cannot be opened. {error}")
            return
        self._loaded = _Loaded(entry, record, slot)
        self.scene = scene_of(record.timeline)
        about = plain(about_game(record), _LONGEST_NOTE) or record.timeline.game.name
        self._note.update(f"{_ORIGINAL} {about}" if self._library.has_analysis(entry.id) else about)

    async def _highlighted(self) -> _Loaded | None:
        """Wait for the highlighted game. None if it cannot be read, or the screen has been left meanwhile."""
        if self._loading is not None:
            with suppress(WorkerCancelled):
                await self._loading.wait()
        return self._loaded if self.is_active else None

    async def action_export(self) -> None:  # type: ignore[override]
        if await self._highlighted():
            super().action_export()

    def record(self) -> Record | None:
        return self._loaded.record if self._loaded else None

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        needs_a_game = action in ("resume", "history", "analyse", "export", "delete")
        if action == "analyse" and not self.hints_allowed:
            return False
        return not needs_a_game or self._list.entry is not None

    async def on_line_list_opened(self) -> None:
        await self.action_resume()

    async def action_resume(self) -> None:
        if (loaded := await self._highlighted()) is None:
            return
        entry, record, slot = loaded
        is_analysis = entry.status == Status.ANALYSIS
        has_notes = record.notes is not None and record.notes.is_annotated
        if self.hints_allowed and (has_notes or is_analysis):
            await self.action_analyse()
        else:
            # Playing on from an analysis makes a game of its own.
            self.arcade.resume(record, Slot() if is_analysis else slot)

    async def action_analyse(self) -> None:
        """Open the analysis board. Notes on a game that was played or imported go into a copy of it."""
        if (loaded := await self._highlighted()) and (analysis := self._readable_analysis_of(loaded)):
            self.arcade.show_analysis_board(*analysis)

    def _analysis_of(self, loaded: _Loaded) -> tuple[Record, Slot]:
        if loaded.entry.status == Status.ANALYSIS:
            return self._library.load(loaded.entry.id)
        return self._library.analysis_of(loaded.entry.id, loaded.record)

    def _readable_analysis_of(self, loaded: _Loaded) -> tuple[Record, Slot] | None:
        """Return a game's analysis, or else say why it cannot be read."""
        if loaded.entry.status == Status.ANALYSIS:
            return loaded.record, loaded.slot
        try:
            return self._analysis_of(loaded)
        except RecordError as error:
            self._note.update(f"This game's analysis cannot be opened. {error}")
            return None

    async def action_history(self) -> None:
        """Step through the game with a new review, unless its analysis has kept one."""
        if (loaded := await self._highlighted()) is None:
            return
        analysis = self._readable_analysis_of(loaded)
        if self.hints_allowed and analysis and _has_review(analysis[0]):
            self.arcade.show_analysis_board(*analysis)
            return
        record = loaded.record
        table = Table(state_of(record))

        def play_on(timeline: Timeline | None) -> None:
            if timeline is not None:
                table.play_on_from(timeline)
                self.arcade.sit_at(table)

        self.app.push_screen(HistoryScreen(table.state, notes=partial(self._analysis_of, loaded)), play_on)

    def action_import(self) -> None:
        def show(record: Record | None) -> None:
            if record is not None:
                self.arcade.sit_at(Table(state_of(record)))
            self._game.value = ""
            self._status.value = ""
            self._order.value = "newest"
            self._player.value = ""
            self.on_chooser_chosen()

        self.app.push_screen(ImportScreen(), show)

    def action_delete(self) -> None:
        if (entry := self._list.entry) is None:
            return

        def delete(agreed: bool | None) -> None:
            if agreed:
                self._library.delete(entry.id)
                self._reload()

        question = f"Delete {plain(entry.title)} ({plain(entry.players)}) for good?"
        self.app.push_screen(ConfirmScreen(question, "Delete it", "Keep it"), delete)
