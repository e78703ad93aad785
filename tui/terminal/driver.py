"""Textual's POSIX driver, made to bear a terminal that vanishes, stray bytes, quick keys and huge pastes."""

import os
import signal
from contextlib import suppress
from encodings import utf_8
from functools import partial
from typing import IO, Any

from textual.app import App
from textual.drivers import linux_driver

from tui.terminal.input_parser import InputParser
from tui.terminal.typeahead import takes_text

_CHANGED_REQUESTS = {
    # Textual's keyboard flags, and 4 besides: each key's place in the US layout is reported too.
    "\x1b[>25u": "\x1b[>29u",
    # An answer would turn on size reports (2048) and the pixel mouse (1016), which Textual never turns off.
    # The reports evade the limit on a guest's window, and iTerm2, which SSH hides, has faults in these modes.
    "\x1b[?2048$p": "",
}


class _ForgivingOutput:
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
    """Decodes the keyboard's bytes, and raises SIGHUP when the terminal has closed."""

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


def harden_driver(app: App[None], largest_window: tuple[int, int] | None = None) -> None:
    """Give the app this driver. It uses no more columns and rows than `largest_window`."""

    def in_text() -> bool:
        screens = app.screen_stack
        return bool(screens) and takes_text(screens[-1].focused)

    vars(linux_driver)["getincrementaldecoder"] = lambda encoding: _InputDecoder
    vars(linux_driver)["XTermParser"] = partial(InputParser, in_text)

    class Driver(linux_driver.LinuxDriver):
        def start_application_mode(self) -> None:
            if not isinstance(self._file, _ForgivingOutput):
                self._file = _ForgivingOutput(self._file)  # type: ignore[assignment,arg-type]
            super().start_application_mode()  # type: ignore[no-untyped-call]

        def write(self, data: str) -> None:
            super().write(_CHANGED_REQUESTS.get(data, data))

        def _get_terminal_size(self) -> tuple[int, int]:
            columns, rows = super()._get_terminal_size()
            most_columns, most_rows = largest_window or (columns, rows)
            return min(columns, most_columns), min(rows, most_rows)

    if app.driver_class is linux_driver.LinuxDriver:
        app.driver_class = Driver
