"""A real `combi-tui serve` on loopback, and the terminal driver's connection to it."""

import asyncio
import os
import re
import warnings
from collections.abc import AsyncIterator, Callable, Mapping
from contextlib import asynccontextmanager, suppress
from pathlib import Path
from time import perf_counter
from typing import IO, Any

from tests.support.patience import PATIENCE
from tests.support.terminal import COMMAND, TERM, Emulator, Size
from tui.remote.house_rules import HouseRules

with warnings.catch_warnings(action="ignore"):
    import asyncssh

    from tui.remote.server.authentication import Authentication
    from tui.remote.server.house import House
    from tui.remote.server.ssh import SshDoor

_POLL_SECONDS = 0.2
"""How often a wait looks again when nothing is painted, for a condition that is not about the screen."""


def new_key() -> asyncssh.SSHKey:
    return asyncssh.generate_private_key("ssh-ed25519")


class ServerProcess:
    """A running `combi-tui serve`, and the port that it was given."""

    def __init__(self, process: asyncio.subprocess.Process, port: int) -> None:
        self.process = process
        self.pid = process.pid
        self.port = port
        self.address = ""
        """What a browser opens."""

    @classmethod
    async def start(
        cls,
        *flags: str,
        log: int | IO[Any] = asyncio.subprocess.DEVNULL,
        environment: Mapping[str, str] = os.environ,
    ) -> "ServerProcess":
        process = await asyncio.create_subprocess_exec(
            *COMMAND,
            "serve",
            "--port",
            "0",
            *flags,
            stdout=asyncio.subprocess.PIPE,
            stderr=log,
            env=dict(environment),
        )
        assert process.stdout is not None
        [port] = re.findall(rb"-p (\d+)", await process.stdout.readline())
        server = cls(process, int(port))
        while "--web" in flags and not server.address:
            line = (await process.stdout.readline()).decode()
            assert line, "the server has stopped"
            server.address = line.partition("open: ")[2].strip()
        return server

    async def stop(self) -> None:
        with suppress(ProcessLookupError):
            self.process.terminate()
        await self.process.wait()


@asynccontextmanager
async def serving(
    *flags: str, log: int | IO[Any] = asyncio.subprocess.DEVNULL
) -> AsyncIterator[ServerProcess]:
    server = await ServerProcess.start(*flags, log=log)
    try:
        yield server
    finally:
        await server.stop()


@asynccontextmanager
async def serving_here(
    home: Path, authentication: Authentication | None = None, **rules: Any
) -> AsyncIterator[int]:
    """Run a server in this process, for limits that have no flag, and yield its port."""
    house = House(home / "hosting", authentication or Authentication(), HouseRules(**rules))
    door = SshDoor(house)
    try:
        yield await door.listen("127.0.0.1", 0)
    finally:
        await house.close()
        await door.close()


def connect(port: int, name: str = "alice", key: asyncssh.SSHKey | None = None, **options: Any) -> Any:
    options = {"password": "", "client_keys": [key] if key else None, "agent_path": None, **options}
    return asyncssh.connect("127.0.0.1", port, username=name, known_hosts=None, config=None, **options)


class SshTerminal(Emulator):
    """A guest's terminal. It may log in again after it has left."""

    def __init__(self, size: Size = (80, 24)) -> None:
        super().__init__(size)
        self.gone = False
        """Whether the server has ended the session."""
        self._painted = asyncio.Event()

    async def log_in(
        self, port: int, name: str, key: asyncssh.SSHKey | None, env: Any = (), **options: Any
    ) -> None:
        self.screen.reset()
        self.gone = False
        self.connection = await connect(port, name, key, **options)
        size = self.screen.columns, self.screen.lines
        self.session = await self.connection.create_process(
            term_type=TERM, term_size=size, encoding=None, env=env
        )
        self._reading = asyncio.create_task(self._read())

    def leave(self) -> None:
        self._reading.cancel()
        self.connection.close()

    def _write(self, data: bytes) -> None:
        self.session.stdin.write(data)

    async def _read(self) -> None:
        with suppress(asyncssh.Error, OSError):
            while data := await self.session.stdout.read(1 << 16):
                self._paint(perf_counter(), data)
                self._painted.set()
        self.gone = True
        self._painted.set()

    async def until(self, condition: Callable[[], bool], patience: float = PATIENCE) -> None:
        deadline = perf_counter() + patience
        while not condition():
            if perf_counter() > deadline:
                raise self._waited_in_vain()
            self._painted.clear()
            with suppress(TimeoutError):
                async with asyncio.timeout(_POLL_SECONDS):
                    await self._painted.wait()

    async def settle(self, quiet: float = 0.3) -> None:
        """Wait until nothing has been written for so many seconds."""
        seen = None
        while seen != len(self.output):
            seen = len(self.output)
            await asyncio.sleep(quiet)

    async def sees(self, text: str) -> None:
        await self.until(lambda: self.shows(text))

    async def do(self, keys: str, until: str) -> None:
        self.send(keys)
        await self.sees(until)

    async def click_text(self, text: str, offset: int = 0, row_with: str = "") -> None:
        """Wait for some text, in the row that has `row_with` if that is given, and click on it."""
        wanted = row_with or text
        await self.sees(wanted)
        y = next(y for y in range(self.screen.lines) if wanted in self.row(y))
        self.click(self.row(y).index(text) + offset, y)

    async def type_move(self, move: str, until: str) -> None:
        await self.do("/", "Type a move")
        await self.do(move + "\r", until)

    def resize(self, columns: int, rows: int) -> None:
        self.screen.resize(rows, columns)
        self.session.change_terminal_size(columns, rows)


@asynccontextmanager
async def visiting(
    port: int, name: str = "alice", key: asyncssh.SSHKey | None = None, size: Size = (80, 24), **options: Any
) -> AsyncIterator[SshTerminal]:
    guest = SshTerminal(size)
    await guest.log_in(port, name, key, **options)
    try:
        yield guest
    finally:
        guest.leave()
        await guest.connection.wait_closed()
