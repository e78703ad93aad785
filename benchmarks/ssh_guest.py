"""A scripted guest, who plays by mouse over SSH and times each click."""

import asyncio
import re
import tempfile
import time
import warnings
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from random import Random

import pyte

from ai.worker import Engine
from games.game import AnyGame, Pick
from games.timeline import Timeline
from tui.app import Arcade
from tui.drawing.look import Look
from tui.storage.home import Home
from tui.table.state import HUMAN, Seat, TableState
from tui.table.table import Table
from tui.widgets.board import Board

with warnings.catch_warnings(action="ignore"):
    import asyncssh

SIZE = (80, 24)
THINKING_SECONDS = (1.0, 3.0)
_SECONDS_BETWEEN_PICKS = 0.5
_PATIENCE_SECONDS = 60
_TITLE_ROW, _NEWS_ROW = 0, SIZE[1] - 3


@dataclass(frozen=True)
class Pastime:
    """A game, the preset that sets it up, and where its places are on the screen."""

    game: AnyGame
    preset: str
    places: dict[Pick, tuple[int, int]]

    @classmethod
    async def of(cls, game: AnyGame, preset: str) -> "Pastime":
        table = Table(TableState(Timeline.of(game), (Seat(HUMAN), Seat(HUMAN))))
        with tempfile.TemporaryDirectory() as folder:
            app = Arcade(Engine(), Home(Path(folder)), table)
            app.house.hints_allowed, app.look = False, Look.of()
            async with app.run_test(size=SIZE) as pilot:
                await pilot.pause(0.5)
                board = app.screen.query_one(Board)
                offsets = {pick: board.region.offset + board.offset_of(pick) for pick in board.canvas.centres}
        return cls(game, preset, {pick: (x, y) for pick, (x, y) in offsets.items()})


class Guest:
    def __init__(self, pastime: Pastime, seed: int) -> None:
        self.pastime, self._rng = pastime, Random(seed)
        self.click_seconds: list[float] = []
        self.reply_seconds: list[float] = []
        self._screen = pyte.Screen(*SIZE)
        self._painted = asyncio.Event()
        self._painted_at = 0.0
        self._timeline = Timeline.of(pastime.game)

    async def arrive(self, port: int) -> None:
        """Log in, and go from the menu to the start of a game."""
        key = asyncssh.generate_private_key("ssh-ed25519")
        self._connection = await asyncssh.connect(
            "127.0.0.1",
            port,
            username="guest",
            client_keys=[key],
            known_hosts=None,
            agent_path=None,
            config=None,
        )
        self._session: asyncssh.SSHClientProcess[bytes] = await self._connection.create_process(
            term_type="xterm-256color", term_size=SIZE, encoding=None
        )
        self._reading = asyncio.create_task(self._read())
        await self._click_text(f" {self.pastime.game.title} ")
        await self._find("rung 1")
        self._session.stdin.write(b"\x1b")
        await self._find("Heap games")
        self._session.stdin.write(b"s")
        await self._find("Preset")
        await self._click_text(self.pastime.preset, row_with="Preset")
        await self._find(f"[{self.pastime.preset}]")
        self._session.stdin.write(b"\r")
        await self._until(lambda: "Your move" in self._row(_TITLE_ROW))

    def leave(self) -> None:
        self._reading.cancel()
        self._connection.close()

    async def play(self, seconds: float) -> None:
        end = time.monotonic() + seconds
        while time.monotonic() < end:
            await asyncio.sleep(self._rng.uniform(*THINKING_SECONDS))
            if self._timeline.winner is None:
                await self._move()
            else:
                self._session.stdin.write(b"n")
                await self._until(lambda: "Your move" in self._row(_TITLE_ROW))
                self._timeline = Timeline.of(self.pastime.game)

    async def _move(self) -> None:
        game, position = self._timeline.game, self._timeline.position
        move = game.random_move(position, self._rng)
        *earlier, last = next(iter(game.routes(position, move)))
        for pick in earlier:
            self._click(*self.pastime.places[pick])
            await asyncio.sleep(_SECONDS_BETWEEN_PICKS)
        self._timeline = self._timeline.play(move)
        news, clicked_at = self._row(_NEWS_ROW), time.monotonic()
        self._click(*self.pastime.places[last])
        await self._until(lambda: self._row(_NEWS_ROW) != news)
        self.click_seconds.append(self._painted_at - clicked_at)
        if self._timeline.winner is None:
            await self._until(lambda: self._reply() is not None)
            self.reply_seconds.append(self._painted_at - clicked_at)
            self._timeline = self._timeline.play(str(self._reply()))

    def _reply(self) -> str | None:
        found = re.search(r"The computer played (\S+)\.", self._row(_NEWS_ROW) + self._row(_NEWS_ROW + 1))
        return found[1] if found else None

    async def _read(self) -> None:
        stream = pyte.ByteStream(self._screen)
        while drawn := await self._session.stdout.read(1 << 16):
            self._painted_at = time.monotonic()
            stream.feed(drawn)
            self._painted.set()

    def _row(self, y: int) -> str:
        return "".join(self._screen.buffer[y][x].data for x in range(SIZE[0]))

    async def _until(self, condition: Callable[[], bool]) -> None:
        try:
            async with asyncio.timeout(_PATIENCE_SECONDS):
                while not condition():
                    self._painted.clear()
                    await self._painted.wait()
        except TimeoutError:
            raise RuntimeError("A guest waited in vain at:\n" + "\n".join(self._screen.display)) from None

    async def _find(self, text: str) -> int:
        await self._until(lambda: any(text in self._row(y) for y in range(SIZE[1])))
        return next(y for y in range(SIZE[1]) if text in self._row(y))

    async def _click_text(self, text: str, row_with: str = "") -> None:
        y = await self._find(row_with or text)
        self._click(self._row(y).index(text) + 1, y)

    def _click(self, x: int, y: int) -> None:
        self._session.stdin.write(f"\x1b[<0;{x + 1};{y + 1}M\x1b[<0;{x + 1};{y + 1}m".encode())
