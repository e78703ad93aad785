"""A guest's app: a child process on a pseudo-terminal of its own."""

import asyncio
import fcntl
import json
import os
import signal
import socket
import struct
import sys
import termios
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import asdict
from pathlib import Path
from typing import Self

from ai.worker.launch import import_path
from games.sources import for_a_child
from tui.remote.guests import LARGEST_WINDOW, Guest
from tui.remote.house_rules import HouseRules
from tui.remote.link import LinkToGuest
from tui.remote.server.colours import colour_environment
from tui.remote.server.terminal import Terminal

_PATIENCE_SECONDS = 5


def app_command(
    guest: Guest,
    folder: Path,
    rules: HouseRules,
    asked: Mapping[str, str],
    link: int | None,
    *,
    is_page: bool = False,
) -> tuple[list[str], dict[str, str]]:
    """Return the command line and the whole environment for a guest's app.

    Of the variables that the guest `asked` for, only those on colour get in: TEXTUAL_* could load code.
    """
    settings = {"guest": asdict(guest), "folder": str(folder), "rules": asdict(rules), "link": link}
    settings |= {"plugins": for_a_child(), "is_page": is_page}
    environment = {
        **colour_environment(asked),
        "LC_ALL": "C.UTF-8",
        "PYTHONPATH": import_path(),
        # Here rather than among the arguments, where any user of the host could read the resume code.
        "COMBI_TUI_GUEST": json.dumps(settings),
    }
    return [sys.executable, "-P", "-m", "tui.remote.guest.main"], environment


class Child:
    """A guest's running app, with its terminal and its link to the server."""

    def __init__(self, process: asyncio.subprocess.Process, master: int, link: LinkToGuest) -> None:
        self._process = process
        self._master = master
        self.link = link

    @classmethod
    async def start(cls, guest: Guest, folder: Path, rules: HouseRules, terminal: Terminal) -> Self:
        master, slave = os.openpty()
        ours, theirs = socket.socketpair()
        try:
            _set_size(master, *terminal.size)
            command, environment = app_command(
                guest, folder, rules, terminal.environment, theirs.fileno(), is_page=terminal.is_page
            )
            process = await asyncio.create_subprocess_exec(
                *command,
                stdin=slave,
                stdout=slave,
                stderr=slave,
                env=environment,
                cwd="/",
                pass_fds=[theirs.fileno()],
                start_new_session=True,
            )
        except BaseException:
            os.close(master)
            ours.close()
            raise
        finally:
            os.close(slave)
            theirs.close()
        os.set_blocking(master, False)
        return cls(process, master, LinkToGuest(*await asyncio.open_connection(sock=ours)))

    def resize(self, columns: int, rows: int) -> None:
        _set_size(self._master, columns, rows)

    async def read(self) -> bytes:
        """Return what the app has drawn since the last call, or nothing once it has gone."""
        loop = asyncio.get_running_loop()
        while True:
            try:
                return os.read(self._master, 1 << 16)
            except BlockingIOError:
                ready = asyncio.Event()
                loop.add_reader(self._master, ready.set)
                try:
                    await ready.wait()
                finally:
                    loop.remove_reader(self._master)
            except OSError:
                return b""

    async def write(self, keys: bytes) -> None:
        while keys:
            try:
                keys = keys[os.write(self._master, keys) :]
            except BlockingIOError:
                await asyncio.sleep(0.01)
            except OSError:
                return

    async def stop(self) -> None:
        """Let the app save and restore the terminal, and then end its whole process group."""
        with suppress(ProcessLookupError, TimeoutError):
            self._process.terminate()
            await asyncio.wait_for(self._process.wait(), _PATIENCE_SECONDS)
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(self._process.pid, signal.SIGKILL)
        await self._process.wait()

    def close(self) -> None:
        self.link.close()
        os.close(self._master)


def _set_size(terminal: int, columns: int, rows: int) -> None:
    columns = min(columns or 80, LARGEST_WINDOW[0])
    rows = min(rows or 24, LARGEST_WINDOW[1])
    fcntl.ioctl(terminal, termios.TIOCSWINSZ, struct.pack("HHHH", rows, columns, 0, 0))
