"""The terminal on a browser's page, at the other end of a WebSocket."""

import json
from collections.abc import Mapping
from contextlib import suppress

from aiohttp import WSMsgType, web

from tui.remote.messages import ToPage
from tui.remote.server.terminal import Size

_LARGEST_SIDE = 9999


class PageTerminal:
    """It speaks as textual-serve's terminal does: JSON lists both ways, and binary frames for the screen."""

    is_page = True

    def __init__(self, socket: web.WebSocketResponse, size: Size) -> None:
        self._socket = socket
        self.size = size
        self.environment: Mapping[str, str] = {"TERM": "xterm-256color", "COLORTERM": "truecolor"}

    async def read(self) -> bytes | Size:
        while (message := await self._socket.receive()).type is WSMsgType.TEXT:
            try:
                said = json.loads(message.data)
            except (ValueError, RecursionError):
                break
            match said:
                case ["stdin", str(keys)] if keys:
                    return keys.encode(errors="replace")
                case ["resize", {"width": int(columns), "height": int(rows)}]:
                    if 0 < min(columns, rows) <= max(columns, rows) <= _LARGEST_SIDE:
                        self.size = columns, rows
                        return self.size
        return b""

    async def write(self, drawn: bytes) -> None:
        with suppress(ConnectionError):
            await self._socket.send_bytes(drawn)

    async def tell_page(self, message: ToPage) -> None:
        await self._send(message.what.value, {"text": message.text, "name": message.name})

    async def say_goodbye(self, words: str, *, comes_back: bool = False) -> None:
        """Close the socket. With `comes_back`, the page tries again by itself."""
        await self._send("farewell", {"text": words, "retry": comes_back})
        await self._socket.close()

    async def _send(self, kind: str, body: object) -> None:
        with suppress(ConnectionError):
            await self._socket.send_json([kind, body])
