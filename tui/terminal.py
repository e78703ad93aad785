"""Runs the app on a real terminal, and leaves that terminal as it was found."""

import asyncio
import locale
import os
import signal
import sys
from contextlib import suppress
from encodings import utf_8
from functools import partial
from typing import IO, Any

from textual.app import App


def limited_terminal() -> bool:
    """Whether block and circle signs are likely to be missing, or double width."""
    language = os.environ.get("LC_ALL") or os.environ.get("LC_CTYPE") or os.environ.get("LANG", "")
    unicode = sys.platform == "win32" or "utf" in locale.getpreferredencoding().lower()
    return (
        os.environ.get("TERM") in ("linux", "vt100", "vt220")
        or language[:2] in ("ja", "ko", "zh")
        or not unicode
    )


def run_on_terminal(app: App[None]) -> int:
    return asyncio.run(on_terminal(app))


async def on_terminal(app: App[None]) -> int:
    if sys.platform != "win32":
        _harden_driver(app)
        # Left alone, these would end the process with mouse reporting and the alternate screen still on.
        for number in (signal.SIGTERM, signal.SIGHUP, signal.SIGINT, signal.SIGQUIT):
            asyncio.get_running_loop().add_signal_handler(number, partial(app.exit, return_code=128 + number))
    await app.run_async()
    return app.return_code or 0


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


def _harden_driver(app: App[None]) -> None:
    from textual.drivers import linux_driver

    vars(linux_driver)["getincrementaldecoder"] = lambda encoding: _InputDecoder

    class Driver(linux_driver.LinuxDriver):
        def start_application_mode(self) -> None:
            self._file = _Forgiving(self._file)  # type: ignore[assignment,arg-type]
            super().start_application_mode()  # type: ignore[no-untyped-call]

    if app.driver_class is linux_driver.LinuxDriver:
        app.driver_class = Driver
