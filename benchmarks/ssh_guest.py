"""A scripted guest, who plays by mouse at either door and times each click."""

import asyncio
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path
from random import Random

from ai.worker import Engine
from games.game import AnyGame, Pick
from games.timeline import Timeline
from tests.support.ssh import ServerProcess, SshTerminal, new_key
from tests.support.web import SocketTerminal, web_client
from tui.app import Arcade
from tui.drawing.look import Look
from tui.storage.home import Home
from tui.table.state import HUMAN, Seat, TableState
from tui.table.table import Table
from tui.widgets.board import Board

SIZE = (80, 24)
TITLE_ROW = 0
NEWS_ROW = SIZE[1] - 3
THINKING_SECONDS = (1.0, 3.0)
_SECONDS_BETWEEN_PICKS = 0.5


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
            app.services.hints_allowed = False
            app.look = Look.of()
            async with app.run_test(size=SIZE) as pilot:
                await pilot.pause(0.5)
                board = app.screen.query_one(Board)
                offsets = {pick: board.region.offset + board.offset_of(pick) for pick in board.canvas.centres}
        return cls(game, preset, {pick: (x, y) for pick, (x, y) in offsets.items()})


class TimedGuest(SshTerminal):
    """A guest with a key of their own, who notes how long each click takes to be painted."""

    def __init__(self, name: str = "guest") -> None:
        super().__init__(SIZE)
        self.name = name
        self.key = new_key()
        self.click_seconds: list[float] = []

    async def timed_click(self, x: int, y: int, watched_row: int) -> float:
        """Click, wait for a row to change, and return the moment of the click."""
        before = self.row(watched_row)
        clicked_at = self.click(x, y)
        await self.until(lambda: self.row(watched_row) != before)
        self.click_seconds.append(self.painted_at - clicked_at)
        return clicked_at


class Guest(TimedGuest):
    """Plays random moves against the computer, and follows the game in a timeline of its own."""

    def __init__(self, pastime: Pastime, seed: int) -> None:
        super().__init__()
        self.pastime = pastime
        self._rng = Random(seed)
        self.reply_seconds: list[float] = []
        self._timeline = Timeline.of(pastime.game)

    async def come_in(self, server: ServerProcess) -> None:
        await self.log_in(server.port, self.name, self.key)

    async def arrive(self, server: ServerProcess) -> None:
        """Log in, and go from the menu to the start of a game."""
        await self.come_in(server)
        await self.click_text(f" {self.pastime.game.title} ", offset=1)
        await self.until(lambda: "level 1" in self.row(TITLE_ROW))
        self.send("\x1b")
        await self.sees("Heap games")
        self.send("s")
        await self.sees("Preset")
        await self.click_text(self.pastime.preset, offset=1, row_with="Preset")
        await self.sees(f"[{self.pastime.preset}]")
        self.send("\r")
        await self.until(lambda: "Your move" in self.row(TITLE_ROW))

    async def play(self, seconds: float) -> None:
        end = time.monotonic() + seconds
        while time.monotonic() < end:
            await asyncio.sleep(self._rng.uniform(*THINKING_SECONDS))
            if self._timeline.winner is None:
                await self._move()
            else:
                self.send("n")
                await self.until(lambda: "Your move" in self.row(TITLE_ROW))
                self._timeline = Timeline.of(self.pastime.game)

    async def _move(self) -> None:
        game = self._timeline.game
        position = self._timeline.position
        move = game.random_move(position, self._rng)
        *earlier, last = game.usual_route(position, move)
        for pick in earlier:
            self.click(*self.pastime.places[pick])
            await asyncio.sleep(_SECONDS_BETWEEN_PICKS)
        self._timeline = self._timeline.play(move)
        clicked_at = await self.timed_click(*self.pastime.places[last], NEWS_ROW)
        if self._timeline.winner is None:
            await self.until(lambda: self._reply() is not None)
            self.reply_seconds.append(self.painted_at - clicked_at)
            self._timeline = self._timeline.play(str(self._reply()))

    def _reply(self) -> str | None:
        """Return the computer's move, if the news tells of one."""
        news = self.row(NEWS_ROW) + self.row(NEWS_ROW + 1)
        if "The computer" not in news:
            return None
        game, position = self._timeline.game, self._timeline.position
        told = (move for move in game.moves(position) if f"computer {game.in_words(position, move)}." in news)
        return next(told, None)


class WebGuest(Guest, SocketTerminal):
    """The same guest on the web door's socket. No browser runs, since that would be on a pupil's machine."""

    async def come_in(self, server: ServerProcess) -> None:
        client = web_client(server.address)
        await client.post("/sign-in", data={"name": self.name})
        await self.connect(client)
