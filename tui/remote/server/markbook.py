"""The class's marks as the server follows them, and the points that a teacher gives."""

import json
from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path

from games.errors import GameError
from games.timeline import Timeline
from tui.homework.gradebook import PupilWork
from tui.homework.marks import Mark, Marks, Workbook, still_unaided, with_awards
from tui.homework.questions import Homework
from tui.remote.guests import GuestBook
from tui.remote.messages import Award, Awards, ClassWork, HandIn
from tui.remote.server.class_work import awards_path, keep_homework, kept_awards, students
from tui.remote.server.store import reading, store

_VERSION = 1
_AllAwards = dict[str, dict[str, dict[str, int]]]
"""Points by guest, homework and question."""


class Markbook:
    """Every pupil's marks. It starts from their folders, so a ban on analysis outlasts a restart."""

    def __init__(self, folder: Path, homework: Sequence[Homework]) -> None:
        self._folder = folder
        self._book = GuestBook(folder)
        self._homework = {each.id: each for each in homework}
        keep_homework(folder, homework)
        self._awards = kept_awards(folder)
        self._marks: dict[str, dict[str, Marks]] = {
            guest.id: {} for guest in self._book.everyone() if guest.is_listed
        }
        """By the guest's id, and then by the homework's."""
        for student in students(folder, homework) if homework else ():
            if student.marks:
                self._marks[student.id] = dict(student.marks)
        self._late: set[str] = set()

    @property
    def students(self) -> list[str]:
        """The ids of the pupils on the class list, and of any other guest who has a mark."""
        return list(self._marks)

    def marks_of(self, guest: str) -> dict[str, Marks]:
        awards = self._awards.get(guest, {})
        own = self._marks.get(guest, {})
        return {id: with_awards(self._homework[id], marks, awards.get(id, {})) for id, marks in own.items()}

    def awards_of(self, guest: str) -> Awards | None:
        return Awards(self._awards[guest]) if guest in self._awards else None

    def take(self, guest: str, work: HandIn) -> None:
        """Note a student's marks. Those for anything that the host has not set are dropped."""
        if homework := self._homework.get(work.homework):
            questions = {exercise.id for exercise in homework.exercises}
            marks = {id: replace(mark, awarded=None) for id, mark in work.marks.items() if id in questions}
            before = self._marks.get(guest, {}).get(homework.id, {})
            self._marks[guest] = self._marks.get(guest, {}) | {homework.id: marks}
            for id, mark in marks.items():
                if mark.handed_in and not before.get(id, Mark()).handed_in:
                    self._withdraw_award(guest, homework.id, id)

    def _withdraw_award(self, guest: str, homework: str, question: str) -> None:
        """Take back the points that a draft was given, so that the finished answer is marked afresh."""
        given = dict(self._awards.get(guest, {}).get(homework, {}))
        if given.pop(question, None) is not None:
            self._awards = self._awards_with(guest, homework, given)
            self._store(self._awards)

    def _awards_with(self, guest: str, homework: str, given: dict[str, int]) -> _AllAwards:
        return self._awards | {guest: self._awards.get(guest, {}) | {homework: given}}

    def _store(self, awards: _AllAwards) -> bool:
        return store(awards_path(self._folder), json.dumps({"version": _VERSION, "points": awards}))

    def open_questions(self, guest: str) -> frozenset[str]:
        """Return the ids of the questions without help that a guest has opened, and not yet closed."""
        own = self._marks.get(guest, {})
        return frozenset(
            exercise.id for id, marks in own.items() for exercise in still_unaided(self._homework[id], marks)
        )

    def notice_lateness(self) -> bool:
        """Return whether any homework has fallen due since the last call, which ends its bans."""
        before, self._late = (
            self._late,
            {id for id, homework in self._homework.items() if homework.lateness()},
        )
        return before != self._late

    def award(self, award: Award) -> None:
        exercises = self._homework[award.homework].exercises if award.homework in self._homework else ()
        exercise = next((exercise for exercise in exercises if exercise.id == award.question), None)
        mark = self.marks_of(award.guest).get(award.homework, {}).get(award.question, Mark())
        if exercise is None or not mark.is_written:
            raise GameError("There is no written answer there.")
        if not 0 <= award.points <= exercise.points:
            raise GameError(f"Give a whole number of points from 0 to {exercise.points}.")
        given = self._awards.get(award.guest, {}).get(award.homework, {}) | {award.question: award.points}
        awards = self._awards_with(award.guest, award.homework, given)
        if not self._store(awards):
            raise GameError("The server could not save those points, so they were not given.")
        self._awards = awards

    def class_work(self, id: str, name_of: Callable[[str], str]) -> ClassWork:
        """Read every student's answers to one homework from their folder."""
        if id not in self._homework:
            raise GameError("That homework is not set.")
        pupils = (self._work_of(guest, name_of(guest), self._homework[id]) for guest in self._marks)
        return ClassWork(id, tuple(sorted(pupils, key=lambda pupil: (pupil.name.casefold(), pupil.id))))

    def _work_of(self, guest: str, name: str, homework: Homework) -> PupilWork:
        marks = self.marks_of(guest).get(homework.id, {})
        with reading(self._book.folder(guest)) as home:
            book = Workbook(homework, home.progress)

            def kept(what: str) -> dict[str, Timeline]:
                return {
                    exercise.id: line
                    for exercise in homework.exercises
                    if (line := book.recalled(what, exercise))
                }

            answers = {exercise.id: book.answers(exercise) for exercise in homework.exercises}
            drafts = {exercise.id: book.draft(exercise) for exercise in homework.exercises}
            return PupilWork(name, guest, marks, answers, drafts, kept("position"), kept("play"))
