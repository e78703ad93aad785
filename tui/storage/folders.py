"""Where data is kept, and how files there are handled without losing any."""

import os
import tempfile
from itertools import count
from pathlib import Path

from platformdirs import user_data_path


def data_folder() -> Path:
    """Return the folder that COMBI_TUI_HOME names, or else this system's usual one."""
    chosen = os.environ.get("COMBI_TUI_HOME")
    return Path(chosen).expanduser() if chosen else user_data_path("combi-tui", appauthor=False)


def write_whole(path: Path, text: str) -> None:
    """Replace a file in one step, so that a crash or a full disk leaves the old one intact."""
    handle, name = tempfile.mkstemp(dir=path.parent, prefix=path.name, suffix=".part")
    try:
        with os.fdopen(handle, "w", encoding="utf-8", newline="") as file:
            file.write(text)
        Path(name).replace(path)
    finally:
        Path(name).unlink(missing_ok=True)


def set_aside(path: Path) -> Path:
    """Move a damaged file to a name that nothing else has, and return that name."""
    names = (path.with_name(f"{path.name}.damaged-{number}") for number in count(1))
    return path.rename(next(name for name in names if not name.exists()))
