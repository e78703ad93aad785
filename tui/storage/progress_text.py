"""Progress that could not be saved, as text to copy from the terminal and paste back later."""

import json
from base64 import b64decode, encodebytes

from games.errors import GameError
from tui.storage.progress import Progress

_HEADING = "combi-tui-progress-1"
_DAMAGED = "That progress cannot be read. Copy all of its lines, and nothing else."


def unsaved_as_text(progress: Progress) -> str:
    """Return the changes that wait to be written. Base64 survives a terminal's wrapping of lines."""
    marks = list(progress.unsaved_marks)
    standings = [(*key, progress.last_stored(key), new) for key, new in progress.unsaved_standings.items()]
    return f"{_HEADING}\n{encodebytes(json.dumps([marks, standings]).encode()).decode().strip()}"


def is_progress_text(text: str) -> bool:
    return text.lstrip().startswith(_HEADING)


def restore(progress: Progress, text: str) -> None:
    """Store what `unsaved_as_text` wrote, except for standings that have changed again since.

    If the text is damaged, store nothing and raise `GameError`.
    """
    try:
        stored_marks, stored_standings = json.loads(b64decode(text.lstrip().removeprefix(_HEADING)))
        marks = [_texts(row, 2) for row in stored_marks]
        standings = [_texts(row, 4) for row in stored_standings]
    except (ValueError, TypeError, RecursionError):
        raise GameError(_DAMAGED) from None
    for kind, name in marks:
        progress.mark(kind, name)
    for kind, name, old, new in standings:
        if progress.standings(kind).get(name, old) == old:
            progress.stand(kind, name, new)


def _texts(row: list[object], count: int) -> list[str]:
    """Return a row of so many texts that SQLite can store, or raise `ValueError`."""
    texts = [cell.encode().decode() for cell in row if isinstance(cell, str)]
    if not len(texts) == len(row) == count:
        raise ValueError(row)
    return texts
