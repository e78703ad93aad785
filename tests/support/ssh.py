"""A real `combi-tui serve` on loopback, and a real SSH client that reads its screen."""

import asyncio
import re
import time
import warnings
from contextlib import asynccontextmanager, suppress

import pyte

from tests.support.patience import PATIENCE
from tests.support.terminal import COMMAND, KEYBOARD_PROTOCOL
from tui.remote.house_rules import HouseRules

with warnings.catch_warnings():
    warnings.simplefilter("ignore")
    import asyncssh

    from tui.remote.server.authentication import Authentication
    from tui.remote.server.ssh import Server


def new_key():
    return asyncssh.generate_private_key("ssh-ed25519")


@asynccontextmanager
async def serving(*flags, log=asyncio.subprocess.DEVNULL):
    process = await asyncio.create_subprocess_exec(
        *COMMAND, "serve", "--port", "0", *flags, stdout=asyncio.subprocess.PIPE, stderr=log
    )
    try:
        process.port = int(re.search(rb"-p (\d+)", await process.stdout.readline())[1])
        yield process
    finally:
        with suppress(ProcessLookupError):
            process.terminate()
        await process.wait()


@asynccontextmanager
async def serving_here(home, authentication=None, **rules):
    """A server in this process, for limits that have no flag."""
    server = Server(home / "hosting", authentication or Authentication(), HouseRules(**rules))
    try:
        yield await server.listen("127.0.0.1", 0)
    finally:
        await server.close()


def connect(port, name="alice", key=None, **options):
    options = {"password": "", "client_keys": [key] if key else None, "agent_path": None, **options}
    return asyncssh.connect("127.0.0.1", port, username=name, known_hosts=None, config=None, **options)


@asynccontextmanager
async def visiting(port, name="alice", key=None, size=(80, 24), env=(), **options):
    async with connect(port, name, key, **options) as connection:
        session = await connection.create_process(
            term_type="xterm-256color", term_size=size, encoding=None, env=env
        )
        guest = Visitor(connection, session, size)
        reading = asyncio.create_task(guest.read())
        yield guest
        reading.cancel()


class Visitor:
    def __init__(self, connection, session, size):
        self.connection, self.session = connection, session
        self.screen = pyte.Screen(*size)
        self.output = b""
        self.gone = False

    async def read(self):
        stream = pyte.ByteStream(self.screen)
        with suppress(asyncssh.Error, OSError):
            while data := await self.session.stdout.read(1 << 16):
                self.output += data
                stream.feed(KEYBOARD_PROTOCOL.sub(b"", data))
        self.gone = True

    @property
    def text(self):
        return "\n".join(self.screen.display)

    async def until(self, condition):
        deadline = time.monotonic() + PATIENCE
        while not condition():
            assert time.monotonic() < deadline, f"waited in vain at:\n{self.text}"
            await asyncio.sleep(0.05)

    async def settle(self, quiet=0.3):
        seen = None
        while seen != len(self.output):
            seen = len(self.output)
            await asyncio.sleep(quiet)

    async def sees(self, text):
        await self.until(lambda: text in self.text)

    async def do(self, keys, until):
        self.session.stdin.write(keys.encode())
        await self.sees(until)

    def click(self, x, y):
        self.session.stdin.write(f"\x1b[<0;{x + 1};{y + 1}M\x1b[<0;{x + 1};{y + 1}m".encode())

    async def click_text(self, text, offset=0):
        await self.sees(text)
        y, line = next((y, line) for y, line in enumerate(self.screen.display) if text in line)
        self.click(line.index(text) + offset, y)

    async def type_move(self, move, until):
        await self.do("/", "Type a move")
        await self.do(move + "\r", until)

    def resize(self, columns, rows):
        self.screen.resize(rows, columns)
        self.session.change_terminal_size(columns, rows)
