"""The socket between the server and one guest's app.

The app trusts the server, and so is sent pickles. The server does not trust the app, and so is sent JSON.
"""

import asyncio
import pickle
from collections.abc import AsyncIterator

from ai.worker.framing import frame, receive_frames
from tui.remote.codec import encode

MOST_MESSAGE_BYTES = 8_000_000
"""Of a message from a guest. The largest file that can be pasted for import fits."""
_MOST_UNREAD_BYTES = 64_000_000


class LinkToServer:
    """The guest's end of the socket."""

    def __init__(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        self._reader = reader
        self._writer = writer

    def send(self, message: object) -> None:
        if not self._writer.is_closing():
            self._writer.write(frame(encode(message)))

    async def messages(self) -> AsyncIterator[object]:
        async for body in receive_frames(self._reader):
            yield pickle.loads(body)


class LinkToGuest:
    """The server's end of the socket."""

    def __init__(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        self._reader = reader
        self._writer = writer

    def send(self, message: object) -> None:
        """Send a message, or hang up on an app that has long stopped reading them."""
        if self._writer.transport.get_write_buffer_size() > _MOST_UNREAD_BYTES:
            self._writer.transport.abort()
        if not self._writer.is_closing():
            self._writer.write(frame(pickle.dumps(message)))

    def unchecked_messages(self) -> AsyncIterator[bytes]:
        """Yield each message as it came. Raises FrameTooLargeError for one that is over the limit."""
        return receive_frames(self._reader, MOST_MESSAGE_BYTES)

    def close(self) -> None:
        self._writer.close()
