"""The files that the server keeps. One that cannot be read or written is logged, and play goes on."""

import logging
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TypeVar

from tui.storage.folders import write_whole
from tui.storage.home import Home

T = TypeVar("T")
log = logging.getLogger("combi-tui")


def store(path: Path, text: str) -> bool:
    """Write a file whole, and return whether that succeeded."""
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        write_whole(path, text)
    except OSError as error:
        log.warning("%s cannot be saved: %s.", path, error.strerror)
        return False
    return True


@contextmanager
def reading(folder: Path) -> Iterator[Home]:
    """Open a guest's folder without changing it, and log whatever in it could not be read."""
    home = Home(folder, read_only=True)
    try:
        yield home
    finally:
        home.database.close()
        for notice in home.notices:
            log.warning("%s", notice)


def restored(path: Path, read: Callable[[bytes], T]) -> T | None:
    """Return what `read` makes of a file's bytes, or None if the file cannot be used."""
    try:
        return read(path.read_bytes())
    except (OSError, ValueError, KeyError, TypeError, AttributeError) as error:
        log.warning("%s is left as it is, because it cannot be opened: %s", path, error)
        return None
