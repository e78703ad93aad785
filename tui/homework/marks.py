"""How a student has done, kept with the rest of their progress."""

import json
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any
from uuid import uuid4

from games.records import Record, read_record, write_record
from games.timeline import Timeline
from tui.homework.questions import Exercise, Homework
from tui.table.achievements import Achievements


@dataclass(frozen=True)
class Mark:
    """How one student has done at one question."""

    wrong_tries: int = 0
    helps: int = 0
    solved: bool = False
    failed: bool = False
    """Whether the only try was wrong. A question with two possible answers allows just one."""

    @property
    def tries(self) -> int:
        return self.wrong_tries + 1 if self.solved else self.wrong_tries

    @property
    def closed(self) -> bool:
        return self.solved or self.failed

    @property
    def result(self) -> str:
        """The mark in a word, or "" if the question has not been touched."""
        if self.solved:
            return "solved"
        if self.failed:
            return "wrong"
        return "" if self == Mark() else "begun"


Marks = Mapping[str, Mark]


def solved(homework: Homework, marks: Marks) -> int:
    """Return how many of the questions are solved."""
    return sum(marks.get(exercise.id, Mark()).solved for exercise in homework.exercises)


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
                wrong_tries, helps, is_solved, failed = map(int, json.loads(text))
                marks[id] = Mark(wrong_tries, helps, bool(is_solved), bool(failed))
        return marks

    def mark(self, exercise: Exercise) -> Mark:
        return self.marks().get(exercise.id, Mark())

    def change(self, exercise: Exercise, **changes: Any) -> None:
        """Change some fields of a mark, unless it is closed: playing a question again does not alter it."""
        if (mark := self.mark(exercise)).closed:
            return
        mark = replace(mark, **changes)
        self._progress.stand(f"homework/{self.homework.id}", exercise.id, json.dumps([*vars(mark).values()]))
        self._tell(self.marks())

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
