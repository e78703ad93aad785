"""Messages on a stream of bytes: each is sent as its length and then its body."""

from collections.abc import AsyncIterator, Iterator
from contextlib import suppress
from struct import Struct
from typing import TYPE_CHECKING, BinaryIO

if TYPE_CHECKING:
    # The engine process starts sooner without asyncio.
    from asyncio import StreamReader

_LENGTH = Struct("!I")


class FrameTooLargeError(ValueError):
    """The sender announced a longer message than the reader accepts."""


def frame(body: bytes) -> bytes:
    """Return the bytes to write for one message."""
    return _LENGTH.pack(len(body)) + body


def read_frames(file: BinaryIO) -> Iterator[bytes]:
    """Yield the body of each message in a file, until the file ends."""
    while header := file.read(_LENGTH.size):
        [length] = _LENGTH.unpack(header)
        yield file.read(length)


async def receive_frames(reader: "StreamReader", most_bytes: int | None = None) -> AsyncIterator[bytes]:
    """Yield the body of each message on a stream, until the other end closes it or breaks off."""
    with suppress(EOFError, ConnectionError):
        while True:
            [length] = _LENGTH.unpack(await reader.readexactly(_LENGTH.size))
            if most_bytes is not None and length > most_bytes:
                raise FrameTooLargeError(
                    f"A message of {length:,} bytes is over the limit of {most_bytes:,}."
                )
            yield await reader.readexactly(length)
