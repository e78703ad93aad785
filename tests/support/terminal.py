"""The terminal driver of the tests, the benchmarks and the screenshots.

`Emulator` is the screen, the keyboard and the mouse. `Terminal` connects it to a program on a real
pseudo-terminal, and `ssh.SshTerminal` to a server.
"""

import fcntl
import os
import pty
import re
import select
import struct
import subprocess
import sys
import termios
from abc import ABC, abstractmethod
from collections import deque
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from time import perf_counter
from typing import Self

import psutil
import pyte

from tests.support.patience import PATIENCE

Size = tuple[int, int]
COMMAND = (sys.executable, "-c", "import sys; from tui.cli import main; sys.exit(main())")
TERM = "xterm-256color"
_USUAL_VARIABLES = {"TERM": TERM, "COLORTERM": "truecolor", "LC_ALL": "C.UTF-8"}
# pyte does not know the keyboard protocol's sequences, and would print their tails.
_KEYBOARD_PROTOCOL = re.compile(rb"\x1b\[[<>=][0-9;]*u")
_GAP_SECONDS = 0.05


class Emulator(ABC):
    """Reads a program's output as a terminal would, and writes keys and clicks as one would."""

    def __init__(self, size: Size) -> None:
        self.screen = pyte.Screen(*size)
        self._stream = pyte.ByteStream(self.screen)
        self.output = b""
        """All the bytes that went into what the screen shows."""
        self.painted_at = perf_counter()
        """When the last of those arrived."""

    @abstractmethod
    def _write(self, data: bytes) -> None:
        """Pass input on to the program."""

    def _paint(self, arrived_at: float, data: bytes) -> None:
        self.painted_at = arrived_at
        self.output += data
        self._stream.feed(_KEYBOARD_PROTOCOL.sub(b"", data))

    def _waited_in_vain(self) -> AssertionError:
        return AssertionError(f"Waited in vain at:\n{self.text}")

    def row(self, y: int) -> str:
        # Far quicker than pyte's own display, which matters while a click is being timed.
        cells = self.screen.buffer[y]
        return "".join([cells[x].data for x in range(self.screen.columns)])

    @property
    def text(self) -> str:
        return "\n".join(map(self.row, range(self.screen.lines)))

    def shows(self, text: str) -> bool:
        return any(text in self.row(y) for y, cells in list(self.screen.buffer.items()) if cells)

    def send(self, keys: str | bytes) -> None:
        self._write(keys if isinstance(keys, bytes) else keys.encode())

    def point(self, x: int, y: int) -> None:
        self.send(f"\x1b[<35;{x + 1};{y + 1}M")

    def click(self, x: int, y: int) -> float:
        """Press and release the mouse button, and return the time at which that was sent."""
        clicked_at = perf_counter()
        self.send(f"\x1b[<0;{x + 1};{y + 1}M\x1b[<0;{x + 1};{y + 1}m")
        return clicked_at


class Terminal(Emulator):
    """A program on a real pseudo-terminal. Leaving the `with` block kills it and its children."""

    def __init__(
        self,
        *arguments: str,
        size: Size = (80, 24),
        command: Sequence[str] = COMMAND,
        signals: bool = True,
        inherited: Mapping[str, str] = os.environ,
        **variables: str,
    ) -> None:
        """With `signals` it is the controlling terminal. `variables` go on top of the `inherited` ones."""
        super().__init__(size)
        self._master, self.slave = pty.openpty()
        self._is_open = True
        fcntl.ioctl(self.slave, termios.TIOCSWINSZ, struct.pack("HHHH", size[1], size[0], 0, 0))
        self.modes_before = termios.tcgetattr(self.slave)
        self._unpainted: deque[tuple[float, bytes]] = deque()
        kept = {name: value for name, value in inherited.items() if name not in ("COLUMNS", "LINES")}
        self.launched_at = perf_counter()
        self.process = subprocess.Popen(
            [*command, *arguments],
            stdin=self.slave,
            stdout=self.slave,
            stderr=self.slave,
            env=kept | _USUAL_VARIABLES | variables,
            start_new_session=True,
            preexec_fn=_take_as_controlling_terminal if signals else None,
        )

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        if self.process.poll() is None:
            # An engine that was left loading would slow whatever runs next.
            for child in psutil.Process(self.process.pid).children(recursive=True):
                with suppress(psutil.NoSuchProcess):
                    child.kill()
        self.process.kill()
        self.process.wait()
        self.hang_up()

    def hang_up(self) -> None:
        """Close the terminal under the program, as a closed window or a dropped connection does."""
        if self._is_open:
            self._is_open = False
            os.close(self._master)
            os.close(self.slave)

    def _write(self, data: bytes) -> None:
        os.write(self._master, data)

    def _receive(self, timeout: float) -> bool:
        """Queue one piece of output with its time of arrival, and return whether any came."""
        if not self._is_open or not select.select([self._master], [], [], timeout)[0]:
            return False
        data = os.read(self._master, 1 << 16)
        self._unpainted.append((perf_counter(), data))
        return True

    def _paint_all(self) -> None:
        while self._unpainted:
            self._paint(*self._unpainted.popleft())

    def read(self, timeout: float = 0.05) -> bool:
        """Take in what has been written, and return whether there was anything."""
        received = self._receive(timeout)
        self._paint_all()
        return received

    def wait_until(self, condition: Callable[[], bool]) -> None:
        deadline = perf_counter() + PATIENCE
        while not condition():
            if perf_counter() > deadline:
                raise self._waited_in_vain()
            self.read()

    def wait_for(self, text: str) -> None:
        self.wait_until(lambda: text in self.text)

    def settle(self, quiet: float = 0.4) -> None:
        """Read until nothing has been written for so many seconds."""
        while self.read(quiet):
            pass

    def watch(self, seconds: float) -> None:
        """Read for so many seconds, whether or not anything is written."""
        end = perf_counter() + seconds
        while (left := end - perf_counter()) > 0:
            self._receive(left)
        self._paint_all()

    def time_when(self, condition: Callable[[], bool]) -> float:
        """Wait for a condition on the screen, and return when the bytes arrived that made it true."""
        deadline = perf_counter() + PATIENCE
        while not condition():
            # Emulating is slow and would make later pieces look late, so a whole burst is received first.
            timeout = 0 if self._unpainted else PATIENCE
            while self._receive(timeout):
                timeout = _GAP_SECONDS
            if perf_counter() > deadline or not self._unpainted:
                raise self._waited_in_vain()
            self._paint(*self._unpainted.popleft())
        return self.painted_at

    def seconds_until(self, text: str) -> float:
        """Return the time from the launch until this text was painted."""
        return self.time_when(lambda: self.shows(text)) - self.launched_at

    def wait_for_exit(self) -> int:
        self.wait_until(lambda: self.process.poll() is not None)
        self.settle(0.05)
        return self.process.returncode

    def children(self) -> list[int]:
        return children_of(self.process.pid)


def _take_as_controlling_terminal() -> None:
    fcntl.ioctl(0, termios.TIOCSCTTY, 0)


def modes_on(output: bytes) -> set[int]:
    """Return the numbers of the private modes that this output has turned on and left on."""
    switches = dict(re.findall(rb"\x1b\[\?(\d+)([hl])", output))
    return {int(number) for number, switch in switches.items() if switch == b"h"}


def children_of(parent: int) -> list[int]:
    with suppress(psutil.NoSuchProcess):
        return [child.pid for child in psutil.Process(parent).children()]
    return []
