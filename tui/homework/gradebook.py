"""A class's marks as CSV, with one row for each student."""

from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from tui.homework.marks import Mark, Marks, solved
from tui.homework.questions import Homework
from tui.text.spreadsheet import as_csv


class Student(NamedTuple):
    """One guest, with their marks."""

    name: str
    id: str
    marks: Mapping[str, Marks]
    """By a homework's id."""


def marks_csv(homeworks: Sequence[Homework], students: Iterable[Student]) -> str:
    """Return the marks as CSV, with the students in the order of their names."""
    in_order = sorted(students, key=lambda student: (student.name.casefold(), student.id))
    return as_csv([_headings(homeworks), *(_row(homeworks, student) for student in in_order)])


def _headings(homeworks: Sequence[Homework]) -> list[str]:
    headings = ["name", "guest"]
    for homework in homeworks:
        prefix = f"{homework.title}: " if len(homeworks) > 1 else ""
        columns = ["solved", "out of"]
        for number in range(1, len(homework.exercises) + 1):
            columns += [f"q{number}", f"q{number} tries", f"q{number} help"]
        headings += [prefix + column for column in columns]
    return headings


def _row(homeworks: Sequence[Homework], student: Student) -> list[object]:
    row: list[object] = [student.name, student.id]
    for homework in homeworks:
        marks = student.marks.get(homework.id, {})
        row += [solved(homework, marks), len(homework.exercises)]
        for exercise in homework.exercises:
            mark = marks.get(exercise.id, Mark())
            row += [mark.result, mark.tries, mark.helps]
    return row
