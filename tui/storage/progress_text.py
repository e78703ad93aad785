"""Progress that could not be saved, as text to copy from the terminal and paste back later."""

import json
from base64 import b64decode, encodebytes

from games.errors import GameError
from tui.storage.progress import Progress

HEADING = "combi-tui-progress-1"
_DAMAGED = "That progress cannot be read. Copy all of its lines, and nothing else."


def unsaved_as_text(progress: Progress) -> str:
    """Return the changes that wait to be written. Base64 survives a terminal's wrapping of lines."""
    marks = list(progress.unsaved_marks)
    standings = [(*key, value) for key, value in progress.unsaved_standings.items()]
    return f"{HEADING}\n{encodebytes(json.dumps([marks, standings]).encode()).decode().strip()}"


def is_progress_text(text: str) -> bool:
    return text.lstrip().startswith(HEADING)


def restore(progress: Progress, text: str) -> None:
    """Store what `unsaved_as_text` wrote. If the text is damaged, store nothing and raise `GameError`."""
    try:
        stored_marks, stored_standings = json.loads(b64decode(text.lstrip().removeprefix(HEADING)))
        marks = [(_storable(kind), _storable(name)) for kind, name in stored_marks]
        standings = [
            (_storable(kind), _storable(name), _storable(value)) for kind, name, value in stored_standings
        ]
    except (ValueError, TypeError, RecursionError):
        raise GameError(_DAMAGED) from None
    for kind, name in marks:
        progress.mark(kind, name)
    for kind, name, value in standings:
        progress.stand(kind, name, value)


def _storable(text: str) -> str:
    """Return the text, or raise if it is of another type or SQLite could not encode it."""
    return str.encode(text).decode()
