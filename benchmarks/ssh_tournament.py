"""A Swiss tournament of Nim among scripted guests, whose server is killed once in the middle."""

import asyncio
import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from random import Random

from benchmarks.machine import product_environment
from benchmarks.ssh_guest import SIZE, THINKING_SECONDS, TITLE_ROW, TimedGuest
from tests.support.ssh import ServerProcess
from tui.remote.server.director import latest_tournament

ROUNDS = 4
_KILLED_IN_ROUND = 3
_F5 = "\x1b[15~"
_F6 = "\x1b[17~"
_LONGEST_WAIT = 900


class Entrant(TimedGuest):
    """Reads the heaps off the screen, so that it can take a game up wherever it stands."""

    async def play(self, columns: list[int]) -> None:
        rng = Random(self.name)
        while True:
            await self.until(lambda: "Your move" in self.row(TITLE_ROW), _LONGEST_WAIT)
            await asyncio.sleep(rng.uniform(*THINKING_SECONDS))
            labels = {y: re.match(r" +[a-c] ([1-5]) ", self.row(y)) for y in range(SIZE[1])}
            y, size = rng.choice([(y, int(label[1])) for y, label in labels.items() if label])
            await self.timed_click(rng.choice(columns[:size]), y, TITLE_ROW)


class Evening:
    """The server, a teacher and a crowd of entrants, for the length of one tournament."""

    def __init__(self, home: str, crowd: int, columns: list[int]) -> None:
        """`columns` says where on the screen a heap's counters are."""
        self._home = home
        self._columns = columns
        self.teacher = TimedGuest("teacher")
        self.entrants = [Entrant(f"guest{number}") for number in range(crowd)]
        self.kept: list[list[float]] = []
        """Each pairing's scores when the server was killed."""

    async def open(self) -> None:
        keys = Path(self._home, "teacher.pub")
        keys.write_bytes(self.teacher.key.export_public_key())
        environment = product_environment(self._home)
        self.server = await ServerProcess.start("--teacher-keys", str(keys), environment=environment)
        everyone = (self.teacher, *self.entrants)
        await asyncio.gather(*(guest.log_in(self.server.port, guest.name, guest.key) for guest in everyone))
        await self.teacher.sees("Heap games")

    async def run(self) -> None:
        teacher = self.teacher
        await asyncio.gather(*(entrant.sees("Heap games") for entrant in self.entrants))
        teacher.send(_F5)
        await teacher.click_text("New tournament", offset=1)
        await teacher.click_text(f" {ROUNDS} ", offset=1, row_with="Swiss rounds")
        await teacher.sees(f"[{ROUNDS}]")
        teacher.send("\r")
        with self._playing():
            await self._standings_say(f"Round {_KILLED_IN_ROUND} of")
            await asyncio.sleep(12)
        self.server.process.kill()
        await self.server.process.wait()
        await self.close()
        self.kept = self.scores()
        await self.open()
        teacher.send(_F6)
        with self._playing():
            await self._standings_say("Final standings")

    async def close(self) -> None:
        for terminal in (self.teacher, *self.entrants):
            terminal.leave()
        await self.server.stop()

    def scores(self) -> list[list[float]]:
        """Return each pairing's scores, as the server has stored them."""
        tournament = latest_tournament(Path(self._home, "hosting"))
        assert tournament is not None
        return [pairing.scores for round in tournament.rounds for pairing in round.pairings]

    async def _standings_say(self, text: str) -> None:
        await self.teacher.until(lambda: text in self.teacher.row(TITLE_ROW), _LONGEST_WAIT)

    @contextmanager
    def _playing(self) -> Iterator[None]:
        """Have every entrant play, for as long as the `with` block lasts."""
        tasks = [asyncio.create_task(entrant.play(self._columns)) for entrant in self.entrants]
        yield
        for task in tasks:
            if not task.cancel():
                task.result()
