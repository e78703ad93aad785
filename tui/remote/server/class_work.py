"""The homework that a host has set, and the marks that lie in the guests' folders."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

from tui.homework.file import read_homework
from tui.homework.gradebook import Student
from tui.homework.marks import Workbook
from tui.homework.questions import Homework
from tui.remote.guests import GuestBook
from tui.remote.server.store import reading, restored, store


def keep_homework(folder: Path, homeworks: Sequence[Homework]) -> None:
    """Store a copy of each homework, so that the marks can be exported without the host's files."""
    for homework in homeworks:
        store(folder / "homework" / f"{homework.id}.toml", homework.source)


def kept_homework(folder: Path) -> list[Homework]:
    """Return every homework that has been served from this folder, by title."""
    paths = (folder / "homework").glob("*.toml")
    kept = (restored(path, partial(read_homework, name=path.name)) for path in paths)
    return sorted(filter(None, kept), key=lambda homework: homework.title)


def students(folder: Path, homeworks: Sequence[Homework]) -> list[Student]:
    """Read each guest's marks from their folder. A teacher is listed only if they have some."""
    book = GuestBook(folder)
    found = []
    for guest in book.everyone():
        with reading(book.folder(guest.id)) as home:
            every = {homework.id: Workbook(homework, home.progress).marks() for homework in homeworks}
        marks = {id: begun for id, begun in every.items() if begun}
        if marks or not guest.teacher:
            found.append(Student(guest.name, guest.id, marks))
    return found
