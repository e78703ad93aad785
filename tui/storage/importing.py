"""Reading a file, a collection, a folder or pasted text into rows for the library."""

import os
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from time import monotonic

from games.game import AnyGame
from games.records import Record, RecordError
from games.records.formats import games_in
from games.records.record import NoGameNamedError
from games.text import counted, plain
from tui.storage.files import contents_of, contents_of_file, typed_path
from tui.storage.library import Row, imported_row

MOST_FILES = 20_000
_BATCH_SECONDS = 0.1


@dataclass
class Batch:
    """What an import has read since its last report."""

    rows: list[Row] = field(default_factory=list)
    refusals: list[str] = field(default_factory=list)
    omissions: list[str] = field(default_factory=list)
    names_no_game: bool = False
    files_read: int = 0
    files: int = 1


@dataclass(frozen=True)
class Import:
    """An engine task that reads games, and yields them in batches for the library."""

    text: str
    is_record: bool
    """Whether the text is itself a record. If not, it is a link, or names a file or a folder."""
    bare: AnyGame | None = None
    """The game of moves that name none."""

    def run(self, cache: object = None) -> Iterator[Batch]:
        # The text of a game may be megabytes long, and is no path.
        folder = Path() if self.is_record else typed_path(self.text)
        files: list[Path | None] = [None]
        refusals: list[str] = []
        if not self.is_record and os.path.isdir(folder):  # noqa: PTH112 (Path's raises for a long name)
            found, refusals = _files_in(folder)
            files = list(found)
        if not 0 < len(files) <= MOST_FILES:
            yield Batch(refusals=[*refusals, f"A folder must hold from 1 to {MOST_FILES:,} files."])
            return
        batch = Batch(refusals=refusals, files=len(files))
        due = monotonic() + _BATCH_SECONDS
        for done, path in enumerate(files):
            report = _FileReport("" if path is None else str(path.relative_to(folder)))
            for game in self._games_of(self.text if path is None else path):
                report.count(game)
                if isinstance(game, Record):
                    batch.rows.append(imported_row(game))
                elif isinstance(game, NoGameNamedError):
                    batch.names_no_game = True
                if monotonic() > due:
                    yield batch
                    batch = Batch(files_read=done, files=len(files))
                    due = monotonic() + _BATCH_SECONDS
            batch.refusals += report.refusals()
            batch.omissions += report.omissions()
        batch.files_read = len(files)
        yield batch

    def _games_of(self, source: Path | str) -> Iterator[Record | RecordError]:
        """Yield each game of a file, a link or a text, or why it was refused."""
        try:
            for reading in games_in(self._contents(source), self.bare):
                try:
                    yield reading()
                except RecordError as error:
                    yield error
        except RecordError as error:
            yield error

    def _contents(self, source: Path | str) -> bytes | str:
        if isinstance(source, Path):
            return contents_of_file(source)
        return source if self.is_record else contents_of(source)


class _FileReport:
    """What was refused or left out of one file, in lines that say of which game."""

    def __init__(self, name: str) -> None:
        self._name = plain(name)
        self._games = 0
        self._refused: dict[int, str] = {}
        self._omitted: dict[str, list[int]] = defaultdict(list)

    def count(self, game: Record | RecordError) -> None:
        self._games += 1
        if isinstance(game, RecordError):
            self._refused[self._games] = str(game)
        else:
            for omission in game.omissions:
                self._omitted[omission].append(self._games)

    def refusals(self) -> list[str]:
        return [self._line([number], cause) for number, cause in self._refused.items()]

    def omissions(self) -> list[str]:
        """Return one line for each omission, however many games it concerns."""
        return [self._line(numbers, omission) for omission, numbers in self._omitted.items()]

    def _line(self, numbers: list[int], sentence: str) -> str:
        place = [self._name] if self._name else []
        if len(numbers) > 1:
            place.append(f"game {numbers[0]} and {len(numbers) - 1:,} more")
        elif self._games > 1:
            place.append(f"game {numbers[0]}")
        return f"{', '.join(place)}: {sentence}" if place else sentence


def _files_in(folder: Path) -> tuple[list[Path], list[str]]:
    """Return the files that are not hidden, in order, and a line on each unreadable subfolder.

    Links are followed, and each folder is read once. The search stops soon after `MOST_FILES`.
    """
    files: list[Path] = []
    refusals: list[str] = []
    top = folder.resolve()
    seen: set[Path] = set()

    def refuse(path: str, cause: str) -> None:
        refusals.append(f"{plain(os.path.relpath(path, folder))}: {cause}")

    def unreadable(error: OSError) -> None:
        refuse(error.filename, f"The folder cannot be read: {str(error.strerror).lower()}.")

    for parent, subfolders, names in os.walk(folder, onerror=unreadable, followlinks=True):
        real = Path(parent).resolve()
        if real in top.parents:
            refuse(parent, "This link leads to a folder above the one to import, so it was not followed.")
        if real in top.parents or real in seen:
            subfolders.clear()
            continue
        seen.add(real)
        subfolders[:] = sorted(name for name in subfolders if not name.startswith("."))
        files += (Path(parent, name) for name in sorted(names) if not name.startswith("."))
        if len(files) > MOST_FILES:
            break
    return files, refusals


class ImportTally:
    """The totals of an import so far."""

    def __init__(self) -> None:
        self.read = self.added = self.repeated = 0
        self.refusals: list[str] = []
        self.omissions: list[str] = []
        self.unstored: list[str] = []
        self.names_no_game = False

    def count(self, batch: Batch, added: int | None) -> None:
        """Add a batch to the totals. `added` is how many of its games were new, or None if not stored."""
        self.read += len(batch.rows)
        self.refusals += batch.refusals
        self.omissions += batch.omissions
        self.names_no_game |= batch.names_no_game
        if added is None:
            self.unstored += (str(row[-1]) for row in batch.rows)
        else:
            self.added += added
            self.repeated += len(batch.rows) - added

    def summary(self) -> str:
        counts = (
            (self.repeated, "One was already here.", "{n} were already here."),
            (len(self.refusals), "One was refused.", "{n} were refused."),
            (len(self.unstored), "One could not be stored.", "Up to {n} could not be stored."),
        )
        imported = counted(self.added, "One game was imported.", "{n} games were imported.")
        return " ".join([imported, *(counted(count, one, many) for count, one, many in counts if count)])
