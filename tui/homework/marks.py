"""How a student has done, kept with the rest of their progress."""

import json
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from time import time
from typing import Any, NamedTuple
from uuid import uuid4

from games.records import Record, read_record, write_record
from games.timeline import Timeline
from tui.homework.questions import Exercise, Homework
from tui.table.achievements import Achievements

LONGEST_ANSWER = 4000
_MOST_ANSWERS = 200
_STORED = (
    "wrong_tries",
    "helps",
    "solved",
    "failed",
    "opened",
    "gave_up",
    "handed_in",
    "drafted",
    "was_told",
)
"""The fields of a mark in the order of its JSON list, which may stop after the fourth."""


class Answer(NamedTuple):
    """One try: what was chosen, typed or played, and when."""

    text: str
    is_right: bool | None
    """None for a written answer."""
    time: float


@dataclass(frozen=True)
class Mark:
    """How one student has done at one question."""

    wrong_tries: int = 0
    helps: int = 0
    solved: bool = False
    failed: bool = False
    """Whether the last try that was allowed was wrong."""
    opened: bool = False
    """Whether a question without help has been seen. The ban on analysis lasts from then until it closes."""
    gave_up: bool = False
    handed_in: bool = False
    """Whether a written answer has gone to the teacher."""
    drafted: bool = False
    """Whether a written answer has been begun. The teacher can mark it even if it is never handed in."""
    was_told: bool = False
    """Whether a hint has given the answer, or a move, away. The question then earns no points."""
    awarded: int | None = None
    """The points that the teacher has given for it. The server keeps them, and not the pupil's folder."""

    def points(self, exercise: Exercise) -> int:
        if self.awarded is not None:
            return min(self.awarded, exercise.points)
        return exercise.points if self.solved and not self.was_told else 0

    @property
    def tries(self) -> int:
        return self.wrong_tries + 1 if self.solved or self.handed_in else self.wrong_tries

    @property
    def closed(self) -> bool:
        return self.solved or self.failed or self.gave_up or self.handed_in

    @property
    def is_written(self) -> bool:
        """Whether there are words for the teacher to mark."""
        return self.handed_in or self.drafted

    @property
    def help_in_words(self) -> str:
        """The help that was had, or "" if there was none."""
        if self.was_told:
            return "answer shown"
        return "with help" if self.helps else ""

    @property
    def result(self) -> str:
        """The mark in a word, or "" if the question has not been touched."""
        if self.solved:
            return "solved"
        if self.failed:
            return "wrong"
        if self.gave_up:
            return "given up"
        if self.awarded is not None:
            return "marked"
        if self.is_written:
            return "handed in" if self.handed_in else "draft"
        return "" if self == Mark() else "begun"


Marks = Mapping[str, Mark]


def solved(homework: Homework, marks: Marks) -> int:
    """Return how many of the questions are solved."""
    return sum(marks.get(exercise.id, Mark()).solved for exercise in homework.exercises)


def points(homework: Homework, marks: Marks) -> int:
    return sum(marks.get(exercise.id, Mark()).points(exercise) for exercise in homework.exercises)


def with_awards(homework: Homework, marks: Marks, awards: Mapping[str, int]) -> dict[str, Mark]:
    """Return the marks with the teacher's points for written answers. Full points count as solved."""
    changed = dict(marks)
    for exercise in homework.exercises:
        if exercise.id in awards and exercise.id in marks:
            given = awards[exercise.id]
            changed[exercise.id] = replace(marks[exercise.id], awarded=given, solved=given >= exercise.points)
    return changed


def still_unaided(homework: Homework, marks: Marks) -> list[Exercise]:
    """Return the questions without help that have been opened, and can still be answered."""
    mine = ((exercise, marks.get(exercise.id, Mark())) for exercise in homework.exercises)
    waiting = [exercise for exercise, mark in mine if mark.opened and not (mark.closed or exercise.help)]
    return [] if homework.lateness() else waiting


class Workbook:
    """One student's marks and positions for one homework. `tell` is called when a mark changes."""

    def __init__(
        self, homework: Homework, progress: Achievements, tell: Callable[[Marks], None] = lambda marks: None
    ) -> None:
        self.homework = homework
        self._progress = progress
        self._tell = tell

    @property
    def student(self) -> str:
        """The seed from which this student's positions are drawn. It is made once, and kept."""
        seed = self._progress.standings("homework").get("student")
        if not seed:
            seed = uuid4().hex
            self._progress.stand("homework", "student", seed)
        return seed

    def marks(self) -> dict[str, Mark]:
        """Return the marks by their exercises' ids, without any that are damaged."""
        marks = {}
        for id, text in self._progress.standings(f"homework/{self.homework.id}").items():
            with suppress(ValueError, TypeError):
                wrong_tries, helps, is_solved, failed, *more = map(int, json.loads(text))
                later: dict[str, Any] = dict(zip(_STORED[4:], map(bool, more), strict=False))
                marks[id] = Mark(wrong_tries, helps, bool(is_solved), bool(failed), **later)
        return marks

    def mark(self, exercise: Exercise) -> Mark:
        return self.marks().get(exercise.id, Mark())

    def change(self, exercise: Exercise, **changes: Any) -> None:
        """Change some fields of a mark, unless it is closed: playing a question again does not alter it."""
        if (mark := self.mark(exercise)).closed:
            return
        mark = replace(mark, **changes)
        self._progress.stand(
            f"homework/{self.homework.id}", exercise.id, json.dumps([getattr(mark, name) for name in _STORED])
        )
        self._tell(self.marks())

    def open(self, exercise: Exercise) -> None:
        """Note that a question is being shown, if it allows no help."""
        if not exercise.help:
            self.change(exercise, opened=True)

    def answers(self, exercise: Exercise) -> tuple[Answer, ...]:
        with suppress(KeyError, ValueError, TypeError):
            rows = json.loads(self._progress.standings(f"answers/{self.homework.id}")[exercise.id])
            return tuple(
                Answer(str(text), None if right is None else bool(right), float(at))
                for text, right, at in rows
            )
        return ()

    def note_answer(self, exercise: Exercise, text: str, is_right: bool | None) -> None:
        """Add a try to the record that the teacher sees, unless the question is closed."""
        if not self.mark(exercise).closed:
            earlier = self.answers(exercise)[: _MOST_ANSWERS - 1]
            answers = [*earlier, Answer(text[:LONGEST_ANSWER], is_right, time())]
            self._progress.stand(f"answers/{self.homework.id}", exercise.id, json.dumps(answers))

    def draft(self, exercise: Exercise) -> str:
        return self._progress.standings(f"draft/{self.homework.id}").get(exercise.id, "")

    def keep_draft(self, exercise: Exercise, text: str) -> None:
        self._progress.stand(f"draft/{self.homework.id}", exercise.id, text)
        if self.mark(exercise).drafted != bool(text.strip()):
            self.change(exercise, drafted=bool(text.strip()))

    def recalled(self, what: str, exercise: Exercise) -> Timeline | None:
        """Return what `keep` stored for an exercise, or None."""
        with suppress(KeyError, ValueError):
            return read_record(self._progress.standings(f"{what}/{self.homework.id}")[exercise.id]).timeline
        return None

    def keep(self, what: str, exercise: Exercise, timeline: Timeline) -> None:
        """Store a timeline. `what` is `position`, for what a recipe gave, or `play`, for a game begun."""
        self._progress.stand(
            f"{what}/{self.homework.id}", exercise.id, write_record(Record(timeline), "json")
        )
