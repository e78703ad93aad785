"""Guests of the web door: one that speaks to its socket directly, and one in a real browser."""

import asyncio
import json
import os
import shutil
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from time import perf_counter
from typing import Any

import aiohttp

from tests.support.ssh import SshTerminal
from tests.support.terminal import Size

CHROMIUM = shutil.which("chromium")
LACKS_BROWSER = CHROMIUM is None and "COMBI_TUI_NEEDS_BROWSER" not in os.environ
_QUIETLY = [
    "--disable-quic",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]


def web_client(address: str, **headers: str) -> aiohttp.ClientSession:
    """Return a client that sends what the arcade's own page would."""
    return aiohttp.ClientSession(
        address,
        headers={"Origin": address.removesuffix("/"), **headers},
        cookie_jar=aiohttp.CookieJar(unsafe=True),
        connector=aiohttp.TCPConnector(ssl=False),
    )


class SocketTerminal(SshTerminal):
    """A terminal on the web door's socket, with no browser. `told` has what its page was asked to do."""

    async def connect(self, client: aiohttp.ClientSession) -> None:
        self.told: list[Any] = []
        self._client = client
        self.socket = await client.ws_connect(
            f"/socket?width={self.screen.columns}&height={self.screen.lines}"
        )
        self._keys: asyncio.Queue[bytes] = asyncio.Queue()
        self._tasks = [asyncio.create_task(self._read()), asyncio.create_task(self._carry_keys())]

    def _write(self, data: bytes) -> None:
        self._keys.put_nowait(data)

    async def _carry_keys(self) -> None:
        while keys := await self._keys.get():
            await self.socket.send_json(["stdin", keys.decode()])
        await self._client.close()

    async def _read(self) -> None:
        async for message in self.socket:
            self.receive(message.data)
        self.gone = True

    def receive(self, frame: bytes | str) -> None:
        if isinstance(frame, bytes):
            self._paint(perf_counter(), frame)
        elif isinstance(frame, str):
            self.told.append(json.loads(frame))
        self._painted.set()

    def leave(self) -> None:
        self._keys.put_nowait(b"")


async def on_socket(address: str, size: Size = (80, 24), **form: str) -> SocketTerminal:
    """Sign in with the form's fields, and open the socket."""
    client = web_client(address)
    async with client.post("/sign-in", data=form) as response:
        assert response.status == 200, await response.text()
    terminal = SocketTerminal(size)
    await terminal.connect(client)
    return terminal


class Tab(SocketTerminal):
    """A real browser's tab. The terminal is a canvas, so its text is read from the socket's frames."""

    def __init__(self, page: Any) -> None:
        super().__init__()
        self.page = page
        self.told = []
        self.errors: list[object] = []
        self.requests: list[str] = []
        page.on("websocket", self._follow)
        page.on("pageerror", lambda error: self.errors.append(error))
        page.on("request", lambda request: self.requests.append(request.url))

    def _follow(self, socket: Any) -> None:
        columns, rows = (int(part.partition("=")[2]) for part in socket.url.partition("?")[2].split("&"))
        self.screen.reset()
        self.screen.resize(rows, columns)
        socket.on("framereceived", lambda frame: self.receive(frame))
        socket.on("framesent", lambda frame: self._sent(json.loads(frame)))

    def _sent(self, message: Any) -> None:
        if message[0] == "resize":
            self.screen.resize(message[1]["height"], message[1]["width"])

    async def sign_in(self, address: str, **form: str) -> None:
        await self.page.goto(address)
        for name, value in form.items():
            await self.page.fill(f"input[name={name}]", value)
        await self.page.click("text=Play")

    async def pixel_of(self, text: str, offset: int = 0) -> tuple[float, float]:
        """Wait for some text, and return where its first occurrence starts, so many columns on."""
        await self.sees(text)
        await self.settle(0.3)
        box = await self.page.locator(".xterm-screen").bounding_box()
        await self.sees(text)
        y = next(y for y in range(self.screen.lines) if text in self.row(y))
        across, down = box["width"] / self.screen.columns, box["height"] / self.screen.lines
        return box["x"] + (self.row(y).index(text) + offset + 0.5) * across, box["y"] + (y + 0.5) * down

    async def tap(self, text: str, offset: int = 0) -> None:
        await self.page.touchscreen.tap(*await self.pixel_of(text, offset))


@asynccontextmanager
async def browsing(width: int, height: int, *, touch: bool = False) -> AsyncIterator[Tab]:
    from playwright.async_api import async_playwright

    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=CHROMIUM, args=_QUIETLY)
        context = await browser.new_context(
            viewport={"width": width, "height": height},
            has_touch=touch,
            is_mobile=touch,
            ignore_https_errors=True,
            permissions=["clipboard-read", "clipboard-write"],
        )
        tab = Tab(await context.new_page())
        try:
            yield tab
            assert not tab.errors, tab.errors
        finally:
            await browser.close()
