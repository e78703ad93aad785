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
    wrong_tries: int = 0
    helps: int = 0
    solved: bool = False
    failed: bool = False
    """A question with two answers allows one try."""

    @property
    def tries(self) -> int:
        return self.wrong_tries + 1 if self.solved else self.wrong_tries

    @property
    def closed(self) -> bool:
        return self.solved or self.failed

    @property
    def result(self) -> str:
        return "solved" if self.solved else "wrong" if self.failed else "begun" if self != Mark() else ""


Marks = Mapping[str, Mark]


def solved(homework: Homework, marks: Marks) -> int:
    return sum(marks.get(it.id, Mark()).solved for it in homework.exercises)


class Workbook:
    def __init__(
        self, homework: Homework, progress: Achievements, tell: Callable[[Marks], None] = lambda marks: None
    ) -> None:
        self.homework, self._progress, self._tell = homework, progress, tell

    @property
    def student(self) -> str:
        """What a recipe draws from."""
        if not (seed := self._progress.standings("homework").get("student")):
            self._progress.stand("homework", "student", seed := uuid4().hex)
        return seed

    def marks(self) -> dict[str, Mark]:
        marks = {}
        for id, text in self._progress.standings(f"homework/{self.homework.id}").items():
            with suppress(ValueError, TypeError):
                wrong_tries, helps, is_solved, failed = map(int, json.loads(text))
                marks[id] = Mark(wrong_tries, helps, bool(is_solved), bool(failed))
        return marks

    def mark(self, exercise: Exercise) -> Mark:
        return self.marks().get(exercise.id, Mark())

    def change(self, exercise: Exercise, **changes: Any) -> None:
        """A closed question may be played again, and its mark stays."""
        if (mark := self.mark(exercise)).closed:
            return
        mark = replace(mark, **changes)
        self._progress.stand(f"homework/{self.homework.id}", exercise.id, json.dumps([*vars(mark).values()]))
        self._tell(self.marks())

    def recalled(self, what: str, exercise: Exercise) -> Timeline | None:
        """`what` is `position`, for what a recipe gave, or `play`, for a game under way."""
        with suppress(KeyError, ValueError):
            return read_record(self._progress.standings(f"{what}/{self.homework.id}")[exercise.id]).timeline
        return None

    def keep(self, what: str, exercise: Exercise, timeline: Timeline) -> None:
        self._progress.stand(
            f"{what}/{self.homework.id}", exercise.id, write_record(Record(timeline), "json")
        )
