"""A class's marks as CSV, with one row for each student."""

from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from tui.homework.marks import Mark, Marks, solved
from tui.homework.questions import Homework
from tui.text.spreadsheet import as_csv


class Student(NamedTuple):
    name: str
    id: str
    marks: Mapping[str, Marks]
    """By a homework's id."""


def marks_csv(homeworks: Sequence[Homework], students: Iterable[Student]) -> str:
    rows: list[list[object]] = [["name", "guest"]]
    for homework in homeworks:
        prefix = f"{homework.title}: " if len(homeworks) > 1 else ""
        numbers = range(1, len(homework.exercises) + 1)
        columns = [f"q{number}{part}" for number in numbers for part in ("", " tries", " help")]
        rows[0] += [prefix + column for column in ("solved", "out of", *columns)]
    for student in sorted(students, key=lambda it: (it.name.casefold(), it.id)):
        rows.append([student.name, student.id])
        for homework in homeworks:
            marks = student.marks.get(homework.id, {})
            rows[-1] += [solved(homework, marks), len(homework.exercises)]
            for mark in (marks.get(it.id, Mark()) for it in homework.exercises):
                rows[-1] += [mark.result, mark.tries, mark.helps]
    return as_csv(rows)
