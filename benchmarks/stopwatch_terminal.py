"""A program on a real pseudo-terminal, with the time at which each thing was painted. Linux only."""

import fcntl
import os
import pty
import re
import select
import struct
import subprocess
import termios
from collections import deque
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path
from time import perf_counter
from typing import Self

import psutil
import pyte

_PATIENCE_SECONDS = 90
_GAP_SECONDS = 0.05
_SETTINGS = {"TERM": "xterm-256color", "COLORTERM": "truecolor", "LC_ALL": "C.UTF-8"}
# pyte does not know the keyboard protocol's sequences, and would print their tails.
_KEYBOARD_PROTOCOL = re.compile(rb"\x1b\[[<>=][0-9;]*u")


class StopwatchTerminal:
    def __init__(self, command: Sequence[str], size: tuple[int, int], environment: dict[str, str]) -> None:
        self._master, slave = pty.openpty()
        fcntl.ioctl(slave, termios.TIOCSWINSZ, struct.pack("HHHH", size[1], size[0], 0, 0))
        self.screen = pyte.Screen(*size)
        self._stream = pyte.ByteStream(self.screen)
        self._unpainted: deque[tuple[float, bytes]] = deque()
        self.bytes_written = 0
        """Up to what the screen now shows."""
        self.launched_at = self._painted_at = perf_counter()
        self._process = subprocess.Popen(
            command,
            stdin=slave,
            stdout=slave,
            stderr=slave,
            env=environment | _SETTINGS,
            start_new_session=True,
        )
        os.close(slave)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        # An engine that was left loading would slow whatever is measured next.
        for process in (*psutil.Process(self._process.pid).children(recursive=True), self._process):
            with suppress(psutil.NoSuchProcess):
                process.kill()
        self._process.wait()
        os.close(self._master)

    def shows(self, text: str) -> bool:
        # Far quicker than pyte's own display, and output that arrives meanwhile gets a late time.
        rows, columns = (row for row in self.screen.buffer.values() if row), range(self.screen.columns)
        return any(text in "".join([row[x].data for x in columns]) for row in rows)

    def around(self, x: int, y: int) -> list[pyte.screens.Char]:
        return [self.screen.buffer[y][column] for column in (x - 1, x, x + 1)]

    def _receive(self, timeout: float) -> bool:
        """Note the time of each piece of a burst. Emulating is slow, so it waits for a gap."""
        received = False
        while select.select([self._master], [], [], _GAP_SECONDS if received else timeout)[0]:
            data = os.read(self._master, 1 << 16)
            self._unpainted.append((perf_counter(), data))
            received = True
        return received

    def _paint_next(self) -> None:
        self._painted_at, data = self._unpainted.popleft()
        self.bytes_written += len(data)
        self._stream.feed(_KEYBOARD_PROTOCOL.sub(b"", data))

    def time_when(self, condition: Callable[[], bool]) -> float:
        """When the bytes arrived that made the condition true."""
        deadline = perf_counter() + _PATIENCE_SECONDS
        while not condition():
            self._receive(0 if self._unpainted else _PATIENCE_SECONDS)
            if perf_counter() > deadline or not self._unpainted:
                raise TimeoutError("Waited in vain at:\n" + "\n".join(self.screen.display))
            self._paint_next()
        return self._painted_at

    def seconds_until(self, text: str) -> float:
        """From the launch."""
        return self.time_when(lambda: self.shows(text)) - self.launched_at

    def watch(self, seconds: float) -> None:
        end = perf_counter() + seconds
        while (left := end - perf_counter()) > 0:
            self._receive(left)
        while self._unpainted:
            self._paint_next()

    def press(self, keys: str) -> None:
        os.write(self._master, keys.encode())

    def point(self, x: int, y: int) -> None:
        os.write(self._master, f"\x1b[<35;{x + 1};{y + 1}M".encode())

    def click(self, x: int, y: int) -> float:
        """Returns the time of the click."""
        clicked_at = perf_counter()
        os.write(self._master, f"\x1b[<0;{x + 1};{y + 1}M\x1b[<0;{x + 1};{y + 1}m".encode())
        return clicked_at

    def cpu_seconds(self) -> float:
        """Of the living threads of the program and of its children, such as the engine."""
        return _cpu_seconds(self._process.pid)


def _cpu_seconds(pid: int) -> float:
    seconds = 0.0
    for thread in Path(f"/proc/{pid}/task").glob("*"):
        with suppress(OSError):
            seconds += int((thread / "schedstat").read_text().split()[0]) / 1e9
            seconds += sum(_cpu_seconds(int(child)) for child in (thread / "children").read_text().split())
    return seconds
