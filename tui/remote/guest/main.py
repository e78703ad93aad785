"""The process that runs a guest's app. Whatever goes wrong, the guest sees no traceback."""

import asyncio
import fcntl
import json
import os
import sys
import termios
import threading
import warnings
from contextlib import suppress
from pathlib import Path

from tui.terminal.startup import collector_paused


def main() -> int:
    warnings.simplefilter("ignore")
    sys.excepthook = lambda *error: print("Sorry, the arcade could not run.")
    sys.unraisablehook = lambda error: None
    threading.excepthook = lambda error: None
    # As the controlling terminal, it brings resizes, and a hang-up if the server dies.
    with suppress(OSError):
        fcntl.ioctl(0, termios.TIOCSCTTY, 0)
    # A guest has no shell with which to come back from Ctrl+Z.
    with suppress(termios.error):
        modes = termios.tcgetattr(0)
        control_characters = modes[-1]
        control_characters[termios.VSUSP] = os.fpathconf(0, "PC_VDISABLE")
        termios.tcsetattr(0, termios.TCSANOW, modes)

    with collector_paused():
        from ai.worker.launch import load_as_told
        from tui.remote.guest.app import GuestArcade
        from tui.remote.guests import LARGEST_WINDOW, Guest
        from tui.remote.house_rules import HouseRules
        from tui.storage.home import Home
        from tui.storage.log import keep_log
        from tui.terminal.running import limited_terminal, on_terminal

    given = json.loads(os.environ.pop("COMBI_TUI_GUEST"))
    keep_log(Path(given["folder"]))
    load_as_told(given["plugins"])
    rules = HouseRules(**given["rules"])
    home = Home(Path(given["folder"]), ascii_by_default=limited_terminal(), most_games=rules.stored_games)
    kind = GuestArcade
    if given["is_page"]:
        from tui.remote.guest.page_app import PageArcade

        kind = PageArcade
    arcade = kind(Guest(**given["guest"]), home, rules, given["link"])
    return asyncio.run(on_terminal(arcade, LARGEST_WINDOW))


if __name__ == "__main__":
    sys.exit(main())
