"""A guest's terminal as the server sees it, whether it is reached by SSH or is a page in a browser."""

from collections.abc import Mapping
from typing import Protocol

from tui.remote.messages import ToPage

Size = tuple[int, int]
"""Columns and rows."""


class Terminal(Protocol):
    size: Size
    environment: Mapping[str, str]
    """What the client says of its colours."""
    is_page: bool

    async def read(self) -> bytes | Size:
        """Return the next keys, or a new size. No bytes at all mean that the guest has gone."""

    async def write(self, drawn: bytes) -> None:
        """Show what the app has drawn. It does nothing once the guest has gone."""

    async def tell_page(self, message: ToPage) -> None:
        """Pass on what only a browser can do."""
