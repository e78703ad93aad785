"""One guest's stay: carries keys to their app and its screen back, and serves what the app asks for."""

import asyncio
import logging
import time
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import count

import asyncssh

from ai.worker.protocol import Answer, Cancel, End, Start
from tui.remote.guests import Guest, GuestBook, guest_with_code
from tui.remote.house_rules import HouseRules
from tui.remote.messages import Alone, Crashed, Notice, Order, Request, Resume
from tui.remote.server.child import Child
from tui.remote.server.club import Club
from tui.remote.server.door import Door
from tui.remote.server.fair_play import refusal
from tui.remote.server.pool import Pool
from tui.remote.server.roster import Member

log = logging.getLogger("combi-tui")
Session = asyncssh.SSHServerProcess[bytes]
_owners = count(1)
_A_SCHOOL_DAY = 8 * 3600
_REMOVED = "The teacher has asked you to leave. Your games are saved."


@dataclass
class House:
    """What all visits share."""

    rules: HouseRules
    door: Door
    book: GuestBook
    club: Club
    pool: Pool
    closing: asyncio.Event = field(default_factory=asyncio.Event)


class Visit:
    def __init__(self, house: House, session: Session, guest: Guest, address: str) -> None:
        self._house, self._session, self._guest, self._address = house, session, guest, address
        self._owner = next(_owners)
        self._requests: dict[int, asyncio.Task[None]] = {}
        self._last_key = time.monotonic()
        self.farewell = "Thanks for playing."
        self.resumed_as: Guest | None = None

    async def run(self) -> None:
        house, guest, session = self._house, self._guest, self._session
        if guest.id in house.club.roster.removed:
            self.farewell = _REMOVED
            return
        house.book.sign(guest)
        folder, size = house.book.folder(guest.id), session.term_size[:2]
        asked = {**session.env, "TERM": session.term_type or ""}
        child = await Child.start(guest, folder, house.rules, asked, size)
        sent_away = asyncio.Event()
        member = Member(guest, child.link.send, sent_away.set)
        house.club.arrive(member)
        log.info("%r (%s) arrived from %s.", guest.name, guest.id[:13], self._address)
        screen = asyncio.create_task(self._carry_screen(child))
        duties = self._carry_keys(child), self._serve(child, member), self._mind_the_time(), sent_away.wait()
        tasks: list[asyncio.Task[object]] = [asyncio.create_task(duty) for duty in duties]
        try:
            await asyncio.wait([screen, *tasks], return_when=asyncio.FIRST_COMPLETED)
        finally:
            self.farewell = _REMOVED if sent_away.is_set() else self.farewell
            for task in [*tasks, *self._requests.values()]:
                task.cancel()
            house.club.depart(member)
            house.pool.release(self._owner)
            await child.stop()
            with suppress(TimeoutError):
                await asyncio.wait_for(screen, 1)
            child.close()
            if not house.club.expects(guest):
                house.book.forget_if_empty(guest)
                if not house.book.knows(guest):
                    house.club.roster.forget(guest.id)
            log.info("%r (%s) left.", guest.name, guest.id[:13])

    async def _carry_screen(self, child: Child) -> None:
        # Reading goes on after the guest has gone, or the app would block while it tries to leave.
        while drawn := await child.read():
            with suppress(OSError, asyncssh.Error):
                self._session.stdout.write(drawn)
                await self._session.stdout.drain()

    async def _carry_keys(self, child: Child) -> None:
        while True:
            try:
                keys = await self._session.stdin.read(4096)
            except asyncssh.TerminalSizeChanged as change:
                child.resize(change.width, change.height)
            except (asyncssh.BreakReceived, asyncssh.SignalReceived):
                continue
            except (OSError, asyncssh.Error):
                return
            else:
                if not keys:
                    return
                self._last_key = time.monotonic()
                await child.write(keys)

    async def _mind_the_time(self) -> None:
        # A teacher's screen may be on the projector for a whole lesson.
        idle_seconds = self._house.rules.idle_seconds + _A_SCHOOL_DAY * self._guest.teacher
        while (left := self._last_key + idle_seconds - time.monotonic()) > 0:
            with suppress(TimeoutError):
                await asyncio.wait_for(self._house.closing.wait(), left)
                self.farewell = "The host is closing the arcade. Your games are saved."
                return
        self.farewell = "You were away for a while, so your place was freed. Your games are saved."

    async def _serve(self, child: Child, member: Member) -> None:
        house, send = self._house, child.link.send
        async for message in child.link.messages():
            match message:
                case Start() | Alone():
                    self._ask_engine(member, message)
                case Cancel(request) if request in self._requests:
                    self._requests.pop(request).cancel()
                case Resume(code):
                    if await self._resume(guest_with_code(code, self._guest.name)):
                        return
                    send(Notice("Nothing is kept under that resume code."))
                case Crashed(report):
                    log.error("The app of %r crashed:\n%s", self._guest.name, report)
                    self.farewell = "Sorry, something went wrong. Your games are saved."
                case _ if isinstance(message, Request | Order):
                    house.club.hear(member, message)

    def _ask_engine(self, member: Member, message: Start | Alone) -> None:
        """The permit is read again for each answer, since a game may have begun meanwhile."""
        start, pool = message.start if isinstance(message, Alone) else message, self._house.pool

        def refuse() -> bool:
            if why := refusal(member.permit, start, is_calculation=isinstance(message, Alone)):
                member.send(End(start.request, why))
                if start.request in self._requests:
                    self._requests.pop(start.request).cancel()
            return bool(why)

        def reply(answer: Answer | End) -> None:
            if not refuse():
                member.send(answer)

        if not refuse():
            serve = pool.serve_alone if isinstance(message, Alone) else pool.serve
            self._requests = {number: it for number, it in self._requests.items() if not it.done()}
            self._requests[start.request] = asyncio.create_task(serve(self._owner, start, reply))

    async def _resume(self, earlier: Guest) -> bool:
        if await self._house.door.throttle.check(self._address, lambda: self._house.book.knows(earlier)):
            self.resumed_as = earlier
        return self.resumed_as is not None
