"""GTP's framing: lines in, replies out."""

import re
from codecs import BOM_UTF8
from collections.abc import Callable, Iterator
from typing import BinaryIO

from games.errors import GameError
from tui.text.lines import bounded_lines

MAX_LINE_BYTES = 10_000
_ID = re.compile(rb"\s*([0-9]{1,20})(?!\S)")
_CONTROLS = bytes([*range(9), *range(11, 32), 127])


def converse(answer: Callable[[str, list[str]], str], commands: BinaryIO, replies: BinaryIO) -> None:
    """Answer each command until `quit` or the end of the input. A GameError becomes a `?` reply."""
    for line in _commands(commands):
        numbered = _ID.match(line)
        number = numbered[1].decode() if numbered else ""
        try:
            words = _words(line)
            if numbered:
                words = words[1:]
            name, *arguments = words or [""]
            reply = f"={number} {answer(name, arguments)}"
            leaving = name == "quit"
        except GameError as error:
            reply = f"?{number} {error}"
            leaving = False
        replies.write(f"{reply}\n\n".encode("ascii", "replace"))
        replies.flush()
        if leaving:
            return


def _commands(stream: BinaryIO) -> Iterator[bytes]:
    """Yield the lines that hold a command, without comments. A huge line is cut just past the limit."""
    for line in bounded_lines(stream, MAX_LINE_BYTES):
        command = line.partition(b"#")[0]
        if len(command) <= MAX_LINE_BYTES:
            command = command.removeprefix(BOM_UTF8).translate(None, _CONTROLS).strip()
        if command:
            yield command


def _words(line: bytes) -> list[str]:
    if len(line) > MAX_LINE_BYTES:
        raise GameError(f"The line is too long; the limit is {MAX_LINE_BYTES:,} bytes.")
    try:
        return line.decode().lower().split()
    except UnicodeDecodeError:
        raise GameError("The line is not UTF-8 text.") from None
