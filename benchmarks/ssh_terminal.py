"""A server on loopback, and a terminal that is logged in to it."""

import asyncio
import os
import re
import sys
import time
import warnings
from collections.abc import Callable

import pyte

with warnings.catch_warnings(action="ignore"):
    import asyncssh

SIZE = (80, 24)
TITLE_ROW, NEWS_ROW = 0, SIZE[1] - 3
_PATIENCE_SECONDS = 90
_MAIN = "import sys; from tui.cli import main; sys.exit(main(sys.argv[1:]))"


async def start_server(home: str, *flags: str) -> tuple[asyncio.subprocess.Process, int]:
    server = await asyncio.create_subprocess_exec(
        *(sys.executable, "-c", _MAIN, "serve", "--port", "0", *flags),
        stdout=asyncio.subprocess.PIPE,
        stderr=asyncio.subprocess.DEVNULL,
        env={**os.environ, "COMBI_TUI_HOME": home},
    )
    assert server.stdout is not None
    return server, int(re.findall(rb"-p (\d+)", await server.stdout.readline())[0])


class SshTerminal:
    def __init__(self, name: str = "guest") -> None:
        self.name, self.key = name, asyncssh.generate_private_key("ssh-ed25519")
        self.click_seconds: list[float] = []
        self.painted_at = 0.0
        self._painted = asyncio.Event()

    async def log_in(self, port: int) -> None:
        self.screen = pyte.Screen(*SIZE)
        self._connection = await asyncssh.connect(
            "127.0.0.1",
            port,
            username=self.name,
            client_keys=[self.key],
            known_hosts=None,
            agent_path=None,
            config=None,
        )
        self._session: asyncssh.SSHClientProcess[bytes] = await self._connection.create_process(
            term_type="xterm-256color", term_size=SIZE, encoding=None
        )
        self._reading = asyncio.create_task(self._read())

    def leave(self) -> None:
        self._reading.cancel()
        self._connection.close()

    async def _read(self) -> None:
        stream = pyte.ByteStream(self.screen)
        while drawn := await self._session.stdout.read(1 << 16):
            self.painted_at = time.monotonic()
            stream.feed(drawn)
            self._painted.set()

    def row(self, y: int) -> str:
        return "".join(self.screen.buffer[y][x].data for x in range(SIZE[0]))

    async def until(self, condition: Callable[[], bool], patience: float = _PATIENCE_SECONDS) -> None:
        try:
            async with asyncio.timeout(patience):
                while not condition():
                    self._painted.clear()
                    await self._painted.wait()
        except TimeoutError:
            raise RuntimeError("A guest waited in vain at:\n" + "\n".join(self.screen.display)) from None

    async def find(self, text: str) -> int:
        await self.until(lambda: any(text in self.row(y) for y in range(SIZE[1])))
        return next(y for y in range(SIZE[1]) if text in self.row(y))

    def press(self, keys: str) -> None:
        self._session.stdin.write(keys.encode())

    def click(self, x: int, y: int) -> None:
        self.press(f"\x1b[<0;{x + 1};{y + 1}M\x1b[<0;{x + 1};{y + 1}m")

    async def click_text(self, text: str, row_with: str = "") -> None:
        y = await self.find(row_with or text)
        self.click(self.row(y).index(text) + 1, y)

    async def timed_click(self, x: int, y: int, watched_row: int) -> float:
        """Waits for the row to change, and returns the moment of the click."""
        before, clicked_at = self.row(watched_row), time.monotonic()
        self.click(x, y)
        await self.until(lambda: self.row(watched_row) != before)
        self.click_seconds.append(self.painted_at - clicked_at)
        return clicked_at
