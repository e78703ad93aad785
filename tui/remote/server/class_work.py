"""The homework that a host has set, and the marks that lie in the guests' folders."""

import json
from collections.abc import Sequence
from functools import partial
from pathlib import Path

from games.errors import GameError
from tui.homework.file import read_homework
from tui.homework.gradebook import Student
from tui.homework.marks import Workbook, with_awards
from tui.homework.questions import Homework
from tui.remote.guests import GuestBook
from tui.remote.server.store import reading, restored, store

_WOULD_DROP_MARKS = (
    "Question {number} of {title} has marks, and is now changed or gone. Put it back, or give the file a new "
    "title, which keeps the earlier marks in the export. With --force that question's marks are dropped."
)


def keep_homework(folder: Path, homeworks: Sequence[Homework]) -> None:
    """Store a copy of each homework, so that the marks can be exported without the host's files."""
    for homework in homeworks:
        store(folder / "homework" / f"{homework.id}.toml", homework.source)


def check_marks_are_kept(folder: Path, homeworks: Sequence[Homework]) -> None:
    """Raise GameError if a homework has lost a question that was served before, and has marks."""
    questions = {homework.id: {exercise.id for exercise in homework.exercises} for homework in homeworks}
    for earlier in kept_homework(folder):
        if earlier.id not in questions:
            continue
        for number, exercise in enumerate(earlier.exercises, 1):
            if exercise.id in questions[earlier.id]:
                continue
            if any(
                exercise.id in student.marks.get(earlier.id, {}) for student in students(folder, [earlier])
            ):
                raise GameError(_WOULD_DROP_MARKS.format(number=number, title=earlier.title))


def kept_homework(folder: Path) -> list[Homework]:
    """Return every homework that has been served from this folder, by title."""
    paths = (folder / "homework").glob("*.toml")
    kept = (restored(path, partial(read_homework, name=path.name)) for path in paths)
    return sorted(filter(None, kept), key=lambda homework: homework.title)


def awards_path(folder: Path) -> Path:
    return folder / "points.json"


def kept_awards(folder: Path) -> dict[str, dict[str, dict[str, int]]]:
    """Return the teacher's points for written answers, by guest, homework and question."""

    def read(text: bytes) -> dict[str, dict[str, dict[str, int]]]:
        return {
            guest: {homework: {id: int(n) for id, n in given.items()} for homework, given in own.items()}
            for guest, own in json.loads(text)["points"].items()
        }

    if not awards_path(folder).exists():
        return {}
    if (awards := restored(awards_path(folder), read)) is None:
        # Going on would overwrite it with the next points that are given.
        raise GameError(f"{awards_path(folder)} cannot be read. Mend it, or move it away.")
    return awards


def students(folder: Path, homeworks: Sequence[Homework]) -> list[Student]:
    """Read each guest's marks from their folder. A teacher is listed only if they have some."""
    book = GuestBook(folder)
    awards = kept_awards(folder)
    found = []
    for guest in book.everyone():
        with reading(book.folder(guest.id)) as home:
            given = awards.get(guest.id, {})
            every = {
                homework.id: with_awards(
                    homework, Workbook(homework, home.progress).marks(), given.get(homework.id, {})
                )
                for homework in homeworks
            }
        marks = {id: begun for id, begun in every.items() if begun}
        if marks or not guest.teacher:
            found.append(Student(guest.name, guest.id, marks))
    return found
