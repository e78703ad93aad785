"""The lessons in order: ours, then those of the plug-ins, and then the teacher's own."""

import tomllib
from functools import cache
from importlib.resources import files

from games.catalog import GAMES
from games.sources import LESSON_FILES
from tui.lessons.lesson import Lesson
from tui.lessons.reading import lesson_from, own_lesson
from tui.table.achievements import Achievements

_own_lesson = cache(own_lesson)


@cache
def _our_lessons() -> list[Lesson]:
    paths = sorted((path for path in files(__package__).iterdir() if path.name.endswith(".toml")), key=str)
    return [lesson_from(tomllib.loads(path.read_text(encoding="utf-8"))) for path in paths]


def lessons() -> list[Lesson]:
    """Return every lesson, in the order in which they are taken."""
    added = [
        _own_lesson(f"{key}-{number}", text)
        for key, game in GAMES.items()
        for number, text in enumerate(game.lessons, 1)
    ]
    added += [_own_lesson(name, data) for name, data in LESSON_FILES.items()]
    chapters = [lesson.chapter for lesson in added]
    # Of two with one key, the later stands, so a teacher's file can replace a plug-in's lesson.
    distinct = {lesson.key: lesson for lesson in added}.values()
    return [*_our_lessons(), *sorted(distinct, key=lambda lesson: chapters.index(lesson.chapter))]


def lesson_about(key: str, game: str = "") -> Lesson | None:
    """Return the lesson with this key, or without a key, the one on how to play a game well."""
    return next(
        (lesson for lesson in lessons() if (lesson.key == key if key else lesson.plays == game)), None
    )


def latest_lesson(achievements: Achievements) -> Lesson:
    """Return the last lesson that is half done, or else the one finished most recently, or else the first."""
    steps = achievements.standings("step")
    begun = [lesson for lesson in lessons() if lesson.key in steps and lesson.step_to_resume(achievements)]
    if begun:
        return begun[-1]
    by_key = {lesson.key: lesson for lesson in lessons()}
    finished = [by_key[key] for key in achievements.done("lesson") if key in by_key]
    return finished[-1] if finished else lessons()[0]
