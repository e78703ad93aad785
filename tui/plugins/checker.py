"""The process that checks one source. It prints a JSON string: what is wrong, or nothing."""

import json
import os
import sys
from pathlib import Path

from ai.worker.launch import load_as_told
from games.errors import PluginError
from games.plugin.checking import check
from games.plugin.guard import fault, located
from games.plugin.loading import load
from games.sources import LESSON_FILES, Source
from tui.lessons.reading import LessonError, own_lesson


def _check_lesson(name: str, data: bytes | str) -> None:
    # Imported here, since it brings the engine, which a game without lessons does not need.
    from tui.lessons.proving import prove

    prove(own_lesson(name, data))


def _check(source: Source) -> None:
    for game in load(source):
        check(game)
        for number, text in enumerate(game.lessons, 1):
            try:
                _check_lesson(game.key, text)
            except LessonError as error:
                raise fault(type(game.rules), "lessons", f"In lesson {number}: {error}") from None
    if source.kind == "lesson":
        name = Path(source.place).name
        try:
            _check_lesson(name, LESSON_FILES[name])
        except LessonError as error:
            raise PluginError(located(name, None, str(error))) from None


def main() -> None:
    answer = os.fdopen(os.dup(sys.stdout.fileno()), "w")
    # Whatever a plug-in prints must not land in the answer.
    os.dup2(sys.stderr.fileno(), sys.stdout.fileno())
    load_as_told(sys.argv[1])
    found = ""
    try:
        _check(Source(*json.loads(sys.argv[2])))
    except PluginError as error:
        found = str(error)
    print(json.dumps(found), file=answer, flush=True)
    # A thread that a plug-in has started must not delay the exit.
    os._exit(0)


if __name__ == "__main__":
    main()
