"""What passes between the server and a guest's app. Both are our own, joined by a private socket."""

import asyncio
import pickle
from collections.abc import AsyncIterator
from contextlib import suppress
from enum import Enum, auto
from typing import NamedTuple

from ai.worker.protocol import LENGTH, Start
from games.game import AnyGame, Move, Side
from tui.table.state import TableState


class Wish(Enum):
    JOIN = auto()
    """Take up an offer, return to one's game, or watch another's."""
    LEAVE = auto()
    WITHDRAW = auto()
    RESIGN = auto()
    TAKE_BACK = auto()
    """Ask for a take-back, or grant the one that the opponent has asked for."""
    REFUSE = auto()
    HINTS = auto()
    """Vote for hints, or take the vote back."""


# From a guest's app


class Offer(NamedTuple):
    game: AnyGame
    side: Side | None


class Ask(NamedTuple):
    table: str
    wish: Wish


class Play(NamedTuple):
    table: str
    ply: int
    """How many moves the player had seen, so that a move cannot land in another position."""
    move: Move


class Resume(NamedTuple):
    code: str


class Alone(NamedTuple):
    """A request that cannot pause, and so needs an engine to itself."""

    start: Start


class Crashed(NamedTuple):
    report: str


# From the server


class Listing(NamedTuple):
    table: str
    title: str
    names: tuple[str, ...]
    """One for an offer, and two for a game."""
    mine: bool


class Lobby(NamedTuple):
    people: tuple[str, ...] = ()
    listings: tuple[Listing, ...] = ()


class SharedView(NamedTuple):
    table: str
    state: TableState
    side: Side | None
    """None for a watcher."""
    absent: frozenset[Side]
    asking_back: Side | None
    want_hints: frozenset[Side]


class Notice(NamedTuple):
    text: str


class Link:
    def __init__(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        self._reader, self._writer = reader, writer

    def send(self, message: object) -> None:
        if not self._writer.is_closing():
            body = pickle.dumps(message)
            self._writer.write(LENGTH.pack(len(body)) + body)

    async def messages(self) -> AsyncIterator[object]:
        with suppress(asyncio.IncompleteReadError, ConnectionError):
            while True:
                [length] = LENGTH.unpack(await self._reader.readexactly(LENGTH.size))
                yield pickle.loads(await self._reader.readexactly(length))

    def close(self) -> None:
        self._writer.close()
