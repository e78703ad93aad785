"""Styled text on standard output, and files that a flag names."""

from pathlib import Path

from rich.console import Console
from rich.text import Text

from tui.storage.files import FileInTheWayError, save_text


class Printer:
    def __init__(self) -> None:
        self._console = Console(highlight=False, markup=False)
        self._width = self._console.width

    def print(self, *texts: Text, wrap: bool = True, indent: int = 0) -> None:
        for text in texts:
            if wrap and any(len(line) > self._width - indent for line in text.plain.splitlines()):
                text = Text("\n").join(text.wrap(self._console, max(self._width - indent, 20)))
            # Written here, because Rich would exit with an error status on a closed pipe.
            print(*((" " * indent + line).rstrip() for line in self._drawn(text).split("\n")), sep="\n")

    def _drawn(self, text: Text) -> str:
        if not self._console.is_terminal:
            return text.plain
        with self._console.capture() as capture:
            self._console.print(text, soft_wrap=True, end="")
        return capture.get()


def print_styled(*texts: Text, wrap: bool = True) -> None:
    Printer().print(*texts, wrap=wrap)


def save_output(text: str, path: Path, force: bool) -> None:
    try:
        save_text(text, path, force)
    except FileInTheWayError as error:
        raise FileInTheWayError(f"{error} Add --force to replace it.") from None
