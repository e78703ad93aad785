"""The arcade behind both doors: one lobby, one desk, one pool of engines and one set of limits."""

import asyncio
import logging
import signal
from collections.abc import Callable, Sequence
from pathlib import Path

from tui.homework.questions import Homework
from tui.remote.guests import Guest, GuestBook
from tui.remote.house_rules import HouseRules
from tui.remote.server.authentication import Authentication
from tui.remote.server.club import Club
from tui.remote.server.pool import Pool
from tui.remote.server.safekeeping import Safekeeping
from tui.remote.server.terminal import Terminal
from tui.remote.server.visit import SharedServices, Visit

_TICK_SECONDS = 0.2
_SECONDS_BETWEEN_TRIES_TO_SAVE = 2.0


class House:
    """Runs a `Visit` for each guest who has signed in."""

    def __init__(
        self,
        folder: Path,
        authentication: Authentication,
        rules: HouseRules,
        homework: Sequence[Homework] = (),
    ) -> None:
        self.folder = folder
        self.rules = rules
        self.authentication = authentication
        self.book = GuestBook(folder)
        for pupil in authentication.pupils.values():
            # So that a pupil who never comes still has a row in the marks.
            self.book.sign(pupil, keep_name=True)
        club = Club(folder, rules, homework)
        safekeeping = Safekeeping(rules.stored_games)
        self._services = SharedServices(rules, authentication, self.book, club, Pool(rules), safekeeping)
        self.closing = self._services.closing
        self._visits: set[asyncio.Task[object]] = set()
        self._timekeeper = asyncio.create_task(self._keep_time())
        self._saver = asyncio.create_task(self._save_what_is_held())

    async def _keep_time(self) -> None:
        while not self.closing.is_set():
            try:
                self._services.club.tick()
            except Exception:
                # One fault must not stop every clock.
                logging.getLogger("combi-tui").exception("The clocks could not be minded.")
            await asyncio.sleep(_TICK_SECONDS)

    async def _save_what_is_held(self) -> None:
        while True:
            await asyncio.sleep(_SECONDS_BETWEEN_TRIES_TO_SAVE)
            await self._services.safekeeping.try_to_save()

    def refusal(self, *, teacher: bool) -> str:
        """Return why no guest can come in just now, or nothing if one can."""
        if self.closing.is_set():
            return "Sorry, the arcade is closing."
        if len(self._visits) >= self.rules.guests and not teacher:
            return "Sorry, the arcade is full. Please try again in a little while."
        return ""

    async def host(
        self,
        terminal: Terminal,
        guest: Guest,
        address: str,
        on_resume: Callable[[Guest], None] = lambda _: None,
    ) -> tuple[Guest, str]:
        """Run a guest's app until they leave, and again after each resume code. Return who left, and why."""
        task = asyncio.current_task()
        assert task is not None
        self._visits.add(task)
        task.add_done_callback(self._visits.discard)
        while True:
            visit = Visit(self._services, terminal, self._services.club.roster.named(guest), address)
            await visit.run()
            if visit.resumed_as is None:
                return guest, visit.farewell
            guest = visit.resumed_as
            on_resume(guest)

    async def until_signalled(self) -> None:
        for number in (signal.SIGTERM, signal.SIGINT, signal.SIGHUP):
            # Ignoring a signal is how nohup, or a shell's &, asks for the server to go on.
            if signal.getsignal(number) is not signal.SIG_IGN:
                asyncio.get_running_loop().add_signal_handler(number, self.closing.set)
        await self.closing.wait()

    async def close(self) -> None:
        self.closing.set()
        self._timekeeper.cancel()
        self._saver.cancel()
        if self._visits:
            await asyncio.wait(self._visits, timeout=10)
        self._services.safekeeping.close()
        await self._services.pool.close()
