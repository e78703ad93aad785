"""A Swiss tournament of Nim among scripted guests, whose server is killed once in the middle."""

import asyncio
import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from random import Random

from benchmarks.ssh_guest import THINKING_SECONDS
from benchmarks.ssh_terminal import SIZE, TITLE_ROW, SshTerminal, start_server
from tui.remote.server.director import latest_tournament

ROUNDS, _KILLED_IN_ROUND = 4, 3
_F5, _F6 = "\x1b[15~", "\x1b[17~"
_LONGEST_WAIT = 900


class Entrant(SshTerminal):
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
    def __init__(self, home: str, crowd: int, columns: list[int]) -> None:
        """`columns` says where on the screen a heap's counters are."""
        self._home, self._columns = home, columns
        self.teacher, self.entrants = SshTerminal("teacher"), [Entrant(f"guest{it}") for it in range(crowd)]
        self.kept: list[list[float]] = []
        """Each pairing's scores when the server was killed."""

    async def open(self) -> None:
        keys = Path(self._home, "teacher.pub")
        keys.write_bytes(self.teacher.key.export_public_key())
        self.server, port = await start_server(self._home, "--teacher-keys", str(keys))
        await asyncio.gather(*(it.log_in(port) for it in (self.teacher, *self.entrants)))
        await self.teacher.find("Heap games")

    async def run(self) -> None:
        teacher = self.teacher
        await asyncio.gather(*(it.find("Heap games") for it in self.entrants))
        teacher.press(_F5)
        await teacher.click_text("New tournament")
        await teacher.click_text(f" {ROUNDS} ", row_with="Swiss rounds")
        await teacher.find(f"[{ROUNDS}]")
        teacher.press("\r")
        with self._playing():
            await self._standings_say(f"Round {_KILLED_IN_ROUND} of")
            await asyncio.sleep(12)
        self.server.kill()
        await self.server.wait()
        await self.close()
        self.kept = self.scores()
        await self.open()
        teacher.press(_F6)
        with self._playing():
            await self._standings_say("Final standings")

    async def close(self) -> None:
        for terminal in (self.teacher, *self.entrants):
            terminal.leave()
        if self.server.returncode is None:
            self.server.terminate()
        await self.server.wait()

    def scores(self) -> list[list[float]]:
        tournament = latest_tournament(Path(self._home, "hosting"))
        assert tournament is not None
        return [pairing.scores for round in tournament.rounds for pairing in round.pairings]

    async def _standings_say(self, text: str) -> None:
        await self.teacher.until(lambda: text in self.teacher.row(TITLE_ROW), _LONGEST_WAIT)

    @contextmanager
    def _playing(self) -> Iterator[None]:
        tasks = [asyncio.create_task(it.play(self._columns)) for it in self.entrants]
        yield
        for task in tasks:
            if not task.cancel():
                task.result()
