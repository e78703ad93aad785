"""Reading a file, a collection, a folder or pasted text into rows for the library."""

import os
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import islice
from pathlib import Path
from time import monotonic

from games.frozen import Frozen
from games.game import AnyGame
from games.records import RecordError
from games.records.formats import games_in
from games.records.record import NoGameNamedError
from games.text import counted, plain
from tui.storage.files import contents_of, contents_of_file, typed_path
from tui.storage.library import Row, imported_row

MOST_FILES = 20_000
_BATCH_SECONDS = 0.1


@dataclass
class Batch:
    rows: list[Row] = field(default_factory=list)
    refusals: list[str] = field(default_factory=list)
    omissions: list[str] = field(default_factory=list)
    names_no_game: bool = False
    files_read: int = 0
    files: int = 1


class Import(Frozen):
    """A task for an engine."""

    text: str
    is_record: bool
    """Otherwise the text names a file or a folder, or is a link."""
    bare: AnyGame | None = None
    """The game of moves that name none."""

    def run(self, cache: object = None) -> Iterator[Batch]:
        folder = typed_path(self.text)
        paths: list[Path | None] = [None]
        if not self.is_record and os.path.isdir(folder):  # noqa: PTH112 (Path's raises for a long name)
            paths = list(islice(_files_in(folder), MOST_FILES + 1))
        if not 0 < len(paths) <= MOST_FILES:
            yield Batch(refusals=[f"A folder must hold from 1 to {MOST_FILES:,} files."])
            return
        batch, due = Batch(files=len(paths)), monotonic() + _BATCH_SECONDS
        for done, path in enumerate(paths):
            for place, read in self._games_of(path, "" if path is None else str(path.relative_to(folder))):
                if isinstance(read, RecordError):
                    batch.refusals.append(f"{place}{read}")
                    batch.names_no_game |= isinstance(read, NoGameNamedError)
                else:
                    batch.rows.append(read[0])
                    batch.omissions += (f"{place}{it}" for it in read[1])
                if monotonic() > due:
                    yield batch
                    batch, due = Batch(files_read=done, files=len(paths)), monotonic() + _BATCH_SECONDS
        batch.files_read = len(paths)
        yield batch

    def _games_of(
        self, path: Path | None, name: str
    ) -> Iterator[tuple[str, tuple[Row, tuple[str, ...]] | RecordError]]:
        """Each game's row and omissions, or why it was refused, after words that say which game it is."""
        number = 0
        try:
            data = contents_of_file(path) if path else self.text if self.is_record else contents_of(self.text)
            for number, reading in enumerate(games_in(data, self.bare), 1):
                try:
                    record = reading()
                except RecordError as error:
                    yield _place(name, number), error
                else:
                    yield _place(name, number), (imported_row(record), record.omissions)
        except RecordError as error:
            yield _place(name, number + 1), error


def _place(name: str, number: int) -> str:
    words = ", ".join(filter(None, [plain(name), f"game {number}" * (number > 1)]))
    return words and words + ": "


def _files_in(folder: Path) -> Iterator[Path]:
    """In order, and without what is hidden."""
    for parent, folders, names in os.walk(folder):
        folders[:] = sorted(it for it in folders if not it.startswith("."))
        yield from (Path(parent, name) for name in sorted(names) if not name.startswith("."))


class ImportTally:
    def __init__(self) -> None:
        self.read = self.added = self.repeated = 0
        self.refusals: list[str] = []
        self.omissions: list[str] = []
        self.unstored: list[str] = []
        self.names_no_game = False

    def count(self, batch: Batch, added: int | None) -> None:
        self.read += len(batch.rows)
        self.refusals += batch.refusals
        self.omissions += batch.omissions
        self.names_no_game |= batch.names_no_game
        if added is None:
            self.unstored += (str(row[-1]) for row in batch.rows)
        else:
            self.added, self.repeated = self.added + added, self.repeated + len(batch.rows) - added

    def summary(self) -> str:
        counts = (
            (self.repeated, "One was already here.", "{n} were already here."),
            (len(self.refusals), "One was refused.", "{n} were refused."),
            (len(self.unstored), "One could not be stored.", "Up to {n} could not be stored."),
        )
        imported = counted(self.added, "One game was imported.", "{n} games were imported.")
        return " ".join([imported, *(counted(*it) for it in counts if it[0])])
