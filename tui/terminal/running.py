"""Runs the app on a real terminal, and leaves that terminal as it was found."""

import asyncio
import locale
import os
import signal
import sys
from functools import partial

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


async def on_terminal(app: App[None], largest_window: tuple[int, int] | None = None) -> int:
    """Run the app to its end, and return its exit status."""
    if sys.platform != "win32":
        from tui.terminal.driver import harden_driver

        harden_driver(app, largest_window)
        # Left alone, these would end the process with mouse reporting and the alternate screen still on.
        for number in (signal.SIGTERM, signal.SIGHUP, signal.SIGINT, signal.SIGQUIT):
            asyncio.get_running_loop().add_signal_handler(number, partial(app.exit, return_code=128 + number))
    await app.run_async()
    return app.return_code or 0


def suspend(app: App[None]) -> None:
    """Do what Ctrl+Z does in any other program, and come back after `fg`."""
    if sys.platform == "win32" or app.is_headless:
        return
    # Textual's own handler would stop this process alone, and even where no shell could wake it again.
    # Its handler for waking could run late, and start a second reader of the keyboard.
    handlers = {number: signal.signal(number, signal.SIG_DFL) for number in (signal.SIGTSTP, signal.SIGCONT)}
    try:
        with app.suspend():
            # A launcher such as uv must stop too, or the shell would go on waiting for it.
            os.killpg(os.getpgrp(), signal.SIGTSTP)
    finally:
        for number, handler in handlers.items():
            signal.signal(number, handler)
