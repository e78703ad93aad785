"""Runs `combi-tui` on a real pseudo-terminal, and reads its screen as a terminal would."""

import fcntl
import os
import pty
import re
import select
import struct
import subprocess
import sys
import termios
import time
from contextlib import suppress
from pathlib import Path

import pyte

from tests.support.patience import PATIENCE

COMMAND = [sys.executable, "-c", "import sys; from tui.cli import main; sys.exit(main())"]
# pyte does not know the keyboard protocol's sequences, and would print their tails.
KEYBOARD_PROTOCOL = re.compile(rb"\x1b\[[<>=][0-9;]*u")


class Terminal:
    def __init__(self, *arguments, size=(80, 24), command=COMMAND, signals=True, **environment):
        self.master, self.slave = pty.openpty()
        fcntl.ioctl(self.slave, termios.TIOCSWINSZ, struct.pack("HHHH", size[1], size[0], 0, 0))
        self.modes_before = termios.tcgetattr(self.slave)
        self.screen = pyte.Screen(*size)
        self._stream = pyte.ByteStream(self.screen)
        self.output = b""
        usual = {"TERM": "xterm-256color", "COLORTERM": "truecolor", "LC_ALL": "C.UTF-8"}
        inherited = {name: value for name, value in os.environ.items() if name not in ("COLUMNS", "LINES")}
        self.process = subprocess.Popen(
            [*command, *arguments],
            stdin=self.slave,
            stdout=self.slave,
            stderr=self.slave,
            env=inherited | usual | environment,
            start_new_session=True,
            preexec_fn=(lambda: fcntl.ioctl(0, termios.TIOCSCTTY, 0)) if signals else None,
        )

    def __enter__(self):
        return self

    def __exit__(self, *error):
        self.process.kill()
        self.process.wait()
        self.hang_up()

    def hang_up(self):
        """Close the terminal under the program, as a closed window or a dropped connection does."""
        while self.master is not None:
            os.close(self.master)
            os.close(self.slave)
            self.master = None

    @property
    def text(self):
        return "\n".join(self.screen.display)

    def read(self, timeout=0.05):
        """Take in what has been written, and say whether there was anything."""
        if self.master is None or not select.select([self.master], [], [], timeout)[0]:
            return False
        data = os.read(self.master, 1 << 16)
        self.output += data
        self._stream.feed(KEYBOARD_PROTOCOL.sub(b"", data))
        return True

    def wait_until(self, condition):
        deadline = time.monotonic() + PATIENCE
        while not condition():
            assert time.monotonic() < deadline, f"waited in vain at:\n{self.text}"
            self.read()

    def wait_for(self, text):
        self.wait_until(lambda: text in self.text)

    def settle(self, quiet=0.4):
        while self.read(quiet):
            pass

    def send(self, keys):
        os.write(self.master, keys if isinstance(keys, bytes) else keys.encode())

    def click(self, x, y):
        self.send(f"\x1b[<35;{x + 1};{y + 1}M\x1b[<0;{x + 1};{y + 1}M\x1b[<0;{x + 1};{y + 1}m")

    def wait_for_exit(self):
        self.wait_until(lambda: self.process.poll() is not None)
        self.settle(0.05)
        return self.process.returncode

    def children(self):
        return children_of(self.process.pid)


def modes_on(output):
    """The numbers of the private modes that this output has turned on and left on."""
    switches = dict(re.findall(rb"\x1b\[\?(\d+)([hl])", output))
    return {int(number) for number, switch in switches.items() if switch == b"h"}


def children_of(parent):
    listing = subprocess.run(["ps", "-A", "-o", "pid=,ppid="], capture_output=True, text=True, check=True)
    pairs = (map(int, line.split()) for line in listing.stdout.splitlines())
    return [pid for pid, its_parent in pairs if its_parent == parent]


def is_running(pid):
    """A process that has ended but has not been reaped yet does not count."""
    with suppress(FileNotFoundError, ProcessLookupError):
        if Path(f"/proc/{pid}/stat").read_text().rpartition(") ")[2].startswith("Z"):
            return False
    try:
        os.kill(pid, 0)
    except ProcessLookupError:
        return False
    return True
