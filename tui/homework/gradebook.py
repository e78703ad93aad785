"""A class's marks: as CSV, with one row for each student, and the answers that were often wrong."""

from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from games.timeline import Timeline
from tui.homework.marks import Answer, Mark, Marks, points, solved
from tui.homework.questions import Exercise, Homework, Kind
from tui.text.spreadsheet import as_csv


class Student(NamedTuple):
    """One guest, with their marks."""

    name: str
    id: str
    marks: Mapping[str, Marks]
    """By a homework's id."""


class PupilWork(NamedTuple):
    """All that one pupil has done of one homework, by the ids of its questions."""

    name: str
    id: str
    marks: Marks
    answers: Mapping[str, tuple[Answer, ...]]
    drafts: Mapping[str, str]
    positions: Mapping[str, Timeline]
    """Those that were drawn for this pupil."""
    games: Mapping[str, Timeline]
    """The games to win, as far as they have come."""


def common_wrong_answers(exercise: Exercise, pupils: Iterable[PupilWork]) -> list[tuple[str, list[str]]]:
    """Return each wrong answer with who gave it, the commonest first. A lost game goes by its first move."""
    names: dict[str, list[str]] = {}
    for pupil in () if exercise.is_recipe else pupils:
        wrong = [answer.text for answer in pupil.answers.get(exercise.id, ()) if answer.is_right is False]
        if exercise.kind is Kind.WIN:
            wrong = [moves.partition(" ")[0] for moves in wrong]
        for text in dict.fromkeys(wrong):
            names.setdefault(text, []).append(pupil.name)
    return sorted(names.items(), key=lambda entry: -len(entry[1]))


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
    for homework in homeworks:
        prefix = f"{homework.title}: " if len(homeworks) > 1 else ""
        numbers = range(1, len(homework.exercises) + 1)
        headings += [
            prefix + column for column in ("points", "most points", *(f"q{n} points" for n in numbers))
        ]
    return headings


def _row(homeworks: Sequence[Homework], student: Student) -> list[object]:
    row: list[object] = [student.name, student.id]
    for homework in homeworks:
        marks = student.marks.get(homework.id, {})
        row += [solved(homework, marks), len(homework.exercises)]
        for exercise in homework.exercises:
            mark = marks.get(exercise.id, Mark())
            row += [mark.result, mark.tries, mark.helps]
    for homework in homeworks:
        marks = student.marks.get(homework.id, {})
        row += [points(homework, marks), homework.points]
        row += [marks.get(exercise.id, Mark()).points(exercise) for exercise in homework.exercises]
    return row
