"""Textual's POSIX driver, made to bear a terminal that vanishes, stray bytes, quick keys and huge pastes."""

import os
import re
import signal
from collections.abc import Callable, Iterator
from contextlib import suppress
from encodings import utf_8
from functools import partial
from typing import IO, Any

from textual import events
from textual._xterm_parser import XTermParser
from textual.app import App
from textual.drivers import linux_driver
from textual.message import Message

from games.records import MAX_BYTES
from tui.terminal.typeahead import takes_text

_PASTE_START, _PASTE_END = "\x1b[200~", "\x1b[201~"
_ESCAPE_KEY = "\x1b[27u"
_ESCAPE_THEN_KEY = re.compile(r"\x1b(?=[^\[O])")
# These three are how macOS moves and deletes by words.
_ESCAPE_THEN_KEY_IN_TEXT = re.compile(r"\x1b(?=[^\[Obf\x7f])")


class _Forgiving:
    """Output to a terminal that may vanish. If Textual's writer thread died, the app could never exit."""

    def __init__(self, file: IO[str]) -> None:
        self._file = file

    def write(self, text: str) -> None:
        with suppress(OSError, UnicodeError):
            self._file.write(text)

    def flush(self) -> None:
        with suppress(OSError):
            self._file.flush()

    def __getattr__(self, name: str) -> Any:
        return getattr(self._file, name)


class _InputDecoder(utf_8.IncrementalDecoder):
    def __init__(self) -> None:
        # One byte that is not UTF-8, such as a legacy mouse report, would otherwise crash the input thread.
        super().__init__(errors="replace")
        self._ended = False

    def decode(self, input: Any, final: bool = False) -> str:
        # A closed terminal sends no signal to a process that it does not control, and Textual would spin.
        if not (input or final or self._ended):
            self._ended = True
            os.kill(os.getpid(), signal.SIGHUP)
        return super().decode(input, final)


class InputParser(XTermParser):
    """Takes a paste in bulk, and Escape before another key as two keys: the arcade has no use for Alt."""

    def __init__(self, in_text: Callable[[], bool], debug: bool = False) -> None:
        super().__init__(debug)
        self._in_text = in_text
        self._held = ""
        self._pasted: list[str] | None = None
        self._room = 0

    def feed(self, data: str) -> Iterator[Message]:
        data, self._held = self._held + data, ""
        while data:
            marker = _PASTE_START if self._pasted is None else _PASTE_END
            text, found, data = data.partition(marker)
            if not found:
                text = self._without_part_of(marker, text)
            if self._pasted is None:
                yield from self._keys(text)
                self._pasted, self._room = [] if found else None, MAX_BYTES + 1
                continue
            # One character past the limit is enough for the refusal.
            self._pasted.append(text[: self._room])
            self._room -= len(self._pasted[-1])
            if found:
                yield events.Paste("".join(self._pasted).replace("\0", ""))
                self._pasted = None

    def _without_part_of(self, marker: str, text: str) -> str:
        """Hold back an ending that the next read may complete. A lone Escape must not wait."""
        shortest = 2 if self._pasted is None else 1
        ends = (marker[:length] for length in range(shortest, len(marker)))
        self._held = next(filter(text.endswith, ends), "")
        return text.removesuffix(self._held)

    def _keys(self, text: str) -> Iterator[Message]:
        escape = _ESCAPE_THEN_KEY_IN_TEXT if self._in_text() else _ESCAPE_THEN_KEY
        if text:
            # An Enter that is typed during the launch arrives as a line feed.
            yield from super().feed(escape.sub(_ESCAPE_KEY, text.replace("\n", "\r")))


def harden_driver(app: App[None]) -> None:
    def in_text() -> bool:
        return any(takes_text(screen.focused) for screen in app.screen_stack[-1:])

    vars(linux_driver)["getincrementaldecoder"] = lambda encoding: _InputDecoder
    vars(linux_driver)["XTermParser"] = partial(InputParser, in_text)

    class Driver(linux_driver.LinuxDriver):
        def start_application_mode(self) -> None:
            if not isinstance(self._file, _Forgiving):
                self._file = _Forgiving(self._file)  # type: ignore[assignment,arg-type]
            super().start_application_mode()  # type: ignore[no-untyped-call]

    if app.driver_class is linux_driver.LinuxDriver:
        app.driver_class = Driver
