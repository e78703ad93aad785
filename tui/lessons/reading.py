"""Reads a lesson's TOML, and says what is wrong with one that a teacher has written."""

import tomllib
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from ai.players import PLAYERS
from games.errors import GameError
from games.records.decoding import decoded
from games.text import paragraphs, plain, quoted
from tui.lessons.lesson import Lesson, Step, is_drawn

_OWN_CHAPTER = "Your lessons"
_LONGEST_TITLE = 32
_MOST_STEPS = 50
_TASKS = ("read", "find", "win", "who", "class", "value", "mark", "mex", "dominated")
_KINDS = {
    str: "text in quotes",
    int: "a whole number",
    bool: "true or false",
    dict: "a table",
    list: "tables",
}
_LESSON_FIELDS = {"key": str, "chapter": str, "title": str, "plays": str, "step": list, "exercise": list}
_STEP_FIELDS = {
    **dict.fromkeys(("game", "text", "task", "moves", "plies", "listing", "praise", "opponent"), str),
    "up_to": int,
    "explained": bool,
    "claims": dict,
}


class LessonError(GameError):
    """A lesson that cannot be used."""


def lesson_from(page: Mapping[str, Any]) -> Lesson:
    """Return the lesson of a file that is known to be sound."""
    return Lesson(
        page["key"],
        page["chapter"],
        page["title"],
        tuple(page["step"]),
        tuple(page.get("exercise", ())),
        page.get("plays", ""),
    )


def own_lesson(name: str, data: bytes | str) -> Lesson:
    """Return a teacher's lesson, or raise `LessonError`. Its progress is kept under its key, or its name."""
    try:
        page = tomllib.loads(decoded(data))
    except (tomllib.TOMLDecodeError, GameError) as error:
        raise LessonError(f"It cannot be read: {plain(str(error)).removesuffix('.')}.") from None
    except RecursionError:
        raise LessonError("It cannot be read: its brackets are nested too deeply.") from None
    _check_fields(page, _LESSON_FIELDS, ("title", "step"), "The lesson")
    steps, exercises = page["step"], page.get("exercise", [])
    if not 0 < len(steps) <= _MOST_STEPS - len(exercises):
        raise LessonError(f"A lesson needs a [[step]], and has at most {_MOST_STEPS} steps and exercises.")
    for field in ("title", "chapter"):
        if len(page.get(field, "")) > _LONGEST_TITLE:
            raise LessonError(f"Its {field} may have at most {_LONGEST_TITLE} characters.")
    steps = [_step(step, f"Step {number}") for number, step in enumerate(steps, 1)]
    exercises = [_step(step, f"Exercise {number}") for number, step in enumerate(exercises, 1)]
    if is_drawn(steps[0]):
        raise LessonError("Step 1 must be a fixed position, with the task read, find or win.")
    if any(exercise.get("task", "read") == "read" for exercise in exercises):
        raise LessonError("Every exercise needs a task.")
    return Lesson(
        "own/" + plain(page.get("key", Path(name).stem)),
        plain(page.get("chapter", _OWN_CHAPTER)),
        plain(page["title"]),
        tuple(steps),
        tuple(exercises),
        page.get("plays", ""),
    )


def _step(step: object, called: str) -> Step:
    if not isinstance(step, dict):
        raise LessonError(f"{called} must be a table, under [[step]] or [[exercise]].")
    _check_fields(step, _STEP_FIELDS, ("game", "text"), called)
    for field, allowed in (("task", _TASKS), ("opponent", PLAYERS)):
        if field in step and step[field] not in allowed:
            raise LessonError(
                f"{called} has the {field} {quoted(step[field])}. Use one of {', '.join(allowed)}."
            )
    if is_drawn(step) and ("claims" in step or "moves" in step):
        raise LessonError(
            f"{called} can have claims and moves only in a fixed position to read, find or win."
        )
    return {field: paragraphs(value) if isinstance(value, str) else value for field, value in step.items()}


def _check_fields(
    table: dict[str, Any], kinds: Mapping[str, type], needed: tuple[str, ...], called: str
) -> None:
    for field, value in table.items():
        if field not in kinds:
            raise LessonError(f"{called} has a field {quoted(field)}. The fields are {', '.join(kinds)}.")
        if type(value) is not kinds[field]:
            raise LessonError(f"{called} needs {_KINDS[kinds[field]]} for its {field}.")
    for field in needed:
        if not table.get(field):
            raise LessonError(f"{called} has no {field}.")
