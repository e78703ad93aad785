"""The lessons. Each is a TOML file of steps in this folder, taken in the order of their names."""

import shlex
import tomllib
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from typing import Any

from games.catalog import game_class
from games.flags import read_rules
from games.timeline import Timeline
from tui.table.challenge import Challenge, Task


@dataclass(frozen=True)
class Lesson:
    """One lesson. Each step is a table of its file."""

    key: str
    chapter: str
    title: str
    steps: tuple[Mapping[str, Any], ...]

    def challenge(self, index: int = 0) -> Challenge:
        """Return one step as a challenge, which leads on to the next."""
        step = self.steps[index]
        last = index == len(self.steps) - 1
        key, *rules = shlex.split(step["game"])
        return Challenge(
            f"{self.title} ({index + 1} of {len(self.steps)})",
            Timeline.of(read_rules(game_class(key), rules), step.get("moves", "").split()),
            " ".join(step["text"].split()),
            Task(step.get("task", "read")),
            " ".join(step.get("praise", "").split()),
            explained=step.get("explained", False),
            opponent=step.get("opponent", "best"),
            achievement=("lesson", self.key) if last else None,
            bookmark=(self.key, str(index)),
            following=None if last else lambda: self.challenge(index + 1),
        )


@cache
def lessons() -> list[Lesson]:
    """Return every lesson, in the order in which they are taken."""
    paths = sorted((path for path in files(__name__).iterdir() if path.name.endswith(".toml")), key=str)
    pages = [tomllib.loads(path.read_text(encoding="utf-8")) for path in paths]
    return [Lesson(page["key"], page["chapter"], page["title"], tuple(page["step"])) for page in pages]
