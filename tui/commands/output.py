"""Styled text on standard output, and files that a flag names."""

import os
from pathlib import Path

from rich.console import Console
from rich.text import Text

from games.errors import GameError
from games.flags import Parser
from games.text import plain
from tui.storage.files import save_text


class Printer:
    """Prints Rich text: in colour on a terminal, and plain to a file or a pipe."""

    def __init__(self) -> None:
        self._console = Console(highlight=False, markup=False)
        self._width = self._console.width

    def print(self, *texts: Text, wrap: bool = True, indent: int = 0) -> None:
        for text in texts:
            if wrap and any(len(line) > self._width - indent for line in text.plain.splitlines()):
                text = Text("\n").join(text.wrap(self._console, max(self._width - indent, 20)))
            # Written here, because Rich would exit with an error status on a closed pipe.
            for line in self._drawn(text).split("\n"):
                print((" " * indent + line).rstrip())

    def _drawn(self, text: Text) -> str:
        if not self._console.is_terminal:
            return text.plain
        with self._console.capture() as capture:
            self._console.print(text, soft_wrap=True, end="")
        return capture.get()


def print_styled(*texts: Text, wrap: bool = True) -> None:
    Printer().print(*texts, wrap=wrap)


def add_force_flag(parser: Parser) -> None:
    parser.add_argument("--force", action="store_true", help="replace the file to write, if it exists")


def check_output(path: Path, force: bool) -> None:
    """Refuse a file that cannot or may not be written, and touch nothing. Call it before long work."""
    shown = f"'{plain(str(path))}'"
    if path.is_dir():
        raise GameError(f"{shown} is a folder, not a file.")
    if path.exists() and not path.is_file():
        raise GameError(f"{shown} is a device or a pipe, not a file.")
    if path.exists() and not force:
        raise GameError(f"{shown} already exists. Add --force to replace it.")
    if not path.parent.is_dir():
        raise GameError(f"There is no folder '{plain(str(path.parent))}'.")
    if not os.access(Path(os.path.realpath(path)).parent, os.W_OK):
        raise GameError(f"{shown} cannot be written: its folder is missing or read-only.")


def save_output(text: str, path: Path, force: bool) -> None:
    """Write a whole file in one step. Every command writes through this, so none replaces one unasked."""
    check_output(path, force)
    save_text(text, path, overwrite=force)


class GrowingOutput:
    """A file that is written piece by piece, and is left alone until the first piece is ready."""

    def __init__(self, path: Path, force: bool, heading: str) -> None:
        check_output(path, force)
        self._path = path
        self._force = force
        self._heading = heading
        self._is_begun = False

    def add(self, text: str) -> None:
        """Write a piece and close the file, so that an interrupted command keeps what it has done."""
        if not self._is_begun:
            save_output(self._heading + text, self._path, self._force)
            self._is_begun = True
            return
        try:
            with self._path.open("a", newline="", encoding="utf-8") as file:
                file.write(text)
        except OSError as error:
            raise GameError(f"Cannot write '{plain(str(self._path))}': {error.strerror}.") from None
