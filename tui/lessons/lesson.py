"""A lesson: its steps, and then its exercises, each of which is a table of its file."""

import random
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from ai.study.drawing_lots import game_from
from ai.study.exercises.exercise import Exercise
from ai.study.exercises.make import MakeExercise
from games.text import whole_number
from games.timeline import Timeline
from tui.table.achievements import Achievements
from tui.table.challenge import Challenge, Task, Upcoming

Step = Mapping[str, Any]


def prose(step: Step, field: str) -> str:
    """Return a step's text with its lines run together, and its paragraphs kept."""
    return "\n\n".join(" ".join(paragraph.split()) for paragraph in step.get(field, "").split("\n\n"))


def is_drawn(step: Step) -> bool:
    """Whether the engine must prepare a step, since it asks a question or its position is left to chance."""
    return step.get("task", "read") not in ("read", "find", "win") or "plies" in step or "<" in step["game"]


def drawing(step: Step, seed: int) -> MakeExercise:
    return MakeExercise(step["task"], step["game"], seed, step.get("plies", "0"), step.get("up_to", 0))


def position_of(step: Step) -> Timeline:
    """Return the position of a step that is not drawn."""
    return Timeline.of(game_from(step["game"]), step.get("moves", "").split())


def prepared(step: Step, build: Callable[[Exercise], Challenge]) -> Challenge | Upcoming:
    """Return the challenge that `build` makes of a step: at once, or when the engine has drawn it."""
    if is_drawn(step):
        return Upcoming(drawing(step, random.randrange(2**30)), build)
    return build(Exercise(position_of(step)))


def challenge_of(step: Step, title: str, exercise: Exercise) -> Challenge:
    return Challenge(
        title,
        exercise.timeline,
        "\n\n".join(filter(None, [prose(step, "text"), step.get("listing", "").rstrip()])),
        Task.ANSWER if exercise.asks else Task(step.get("task", "read")),
        prose(step, "praise"),
        asks=exercise.asks,
        explained=step.get("explained", False),
        opponent=step.get("opponent", "best"),
    )


@dataclass(frozen=True)
class Lesson:
    key: str
    chapter: str
    title: str
    steps: tuple[Step, ...]
    exercises: tuple[Step, ...]
    plays: str = ""
    """The key of the game that it teaches how to play well, if it does."""

    @property
    def length(self) -> int:
        return len(self.steps) + len(self.exercises)

    def at(self, index: int = 0) -> Challenge | Upcoming:
        """Return one step or exercise, which leads on to the next."""
        step = (*self.steps, *self.exercises)[index]
        return prepared(step, partial(self._challenge, index, step))

    def _challenge(self, index: int, step: Step, exercise: Exercise) -> Challenge:
        is_last = index == self.length - 1
        title = f"{self.title} ({index + 1} of {self.length})"
        return replace(
            challenge_of(step, title if index < len(self.steps) else f"{title}: your turn", exercise),
            achievement=("lesson", self.key) if is_last else None,
            bookmark=(self.key, str(index)),
            following=None if is_last else partial(self.at, index + 1),
        )

    def step_to_resume(self, achievements: Achievements) -> int:
        """Return the index of the step at which it was left. A finished lesson begins again."""
        step = whole_number(achievements.standings("step").get(self.key, "")) or 0
        return 0 if self.key in achievements.done("lesson") or step >= self.length else step

    def resumed(self, achievements: Achievements) -> Challenge | Upcoming:
        return self.at(self.step_to_resume(achievements))
