"""One guest's stay: carries keys to their app and its screen back, and serves what the app asks for."""

import asyncio
import logging
import time
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import count

from ai.worker.framing import FrameTooLargeError
from ai.worker.protocol import Answer, Cancel, End
from games.text import paragraphs, plain
from tui.remote.codec import BadMessageError
from tui.remote.guests import Guest, GuestBook, guest_with_code
from tui.remote.house_rules import HouseRules
from tui.remote.messages import Crashed, Notice, Resume, RunTask, ToPage, Unsaved
from tui.remote.server.authentication import Authentication
from tui.remote.server.child import Child
from tui.remote.server.club import Club
from tui.remote.server.fair_play import refusal
from tui.remote.server.guest_input import GuestMessage, read_message
from tui.remote.server.pool import Pool
from tui.remote.server.roster import Member
from tui.remote.server.safekeeping import Safekeeping
from tui.remote.server.terminal import Terminal

log = logging.getLogger("combi-tui")
_owners = count(1)
_A_SCHOOL_DAY = 8 * 3600
_MOST_OPEN_REQUESTS = 16
"""An app has one on each channel, and one for each calculator or import that is at work."""
_LONGEST_REPORT = 20_000
_WENT_WRONG = "Sorry, something went wrong."
_REMOVED = "The teacher has asked you to leave."
_SAVED = "Your games are saved."
_NO_ROOM = "Your library is full, so not every game is saved."
_HELD = "The server cannot save just now. It holds your latest work, and keeps trying."


@dataclass
class SharedServices:
    """The parts of the server that all visits share."""

    rules: HouseRules
    authentication: Authentication
    book: GuestBook
    club: Club
    pool: Pool
    safekeeping: Safekeeping
    closing: asyncio.Event = field(default_factory=asyncio.Event)


class Visit:
    """One run of a guest's app.

    If they entered a resume code, `resumed_as` is the guest for whom to start another visit.
    """

    def __init__(self, services: SharedServices, terminal: Terminal, guest: Guest, address: str) -> None:
        self._services = services
        self._terminal = terminal
        self._guest = guest
        self._address = address
        self._owner = next(_owners)
        """The number by which the pool of engines knows this visit."""
        self._requests: dict[int, asyncio.Task[None]] = {}
        self._last_key = time.monotonic()
        self._unsaved = Unsaved()
        self._why_ended = ""
        """Empty if the guest left of their own accord."""
        self.resumed_as: Guest | None = None

    @property
    def farewell(self) -> str:
        """What to tell the guest afterwards."""
        if self._unsaved.has_work:
            return f"{self._why_ended} {_HELD}".lstrip()
        if not self._why_ended:
            return "Thanks for playing."
        return f"{self._why_ended} {_NO_ROOM if self._unsaved.library_is_full else _SAVED}"

    async def run(self) -> None:
        services = self._services
        guest = self._guest
        if guest.id in services.club.roster.removed:
            self._why_ended = _REMOVED
            return
        services.book.sign(guest)
        folder = services.book.folder(guest.id)
        child = await Child.start(guest, folder, services.rules, self._terminal)
        sent_away = asyncio.Event()
        member = Member(guest, child.link.send, sent_away.set)
        services.club.arrive(member)
        log.info("%r (%s) arrived from %s.", guest.name, guest.id[:13], self._address)
        screen = asyncio.create_task(self._carry_screen(child))
        # The visit lasts until any one of these ends.
        duties = [
            self._carry_keys(child),
            self._serve(child, member),
            self._wait_until_idle_or_closing(),
            sent_away.wait(),
        ]
        tasks: list[asyncio.Task[object]] = [asyncio.create_task(duty) for duty in duties]
        try:
            await asyncio.wait([screen, *tasks], return_when=asyncio.FIRST_COMPLETED)
        finally:
            if sent_away.is_set():
                self._why_ended = _REMOVED
            for task in [*tasks, *self._requests.values()]:
                task.cancel()
            services.club.depart(member)
            services.pool.release(self._owner)
            await child.stop()
            with suppress(TimeoutError):
                await asyncio.wait_for(screen, 1)
            child.close()
            if self._unsaved.has_work:
                services.safekeeping.keep(folder, self._unsaved)
            elif not services.club.expects(guest):
                services.book.forget_if_empty(guest)
                if not services.book.knows(guest):
                    services.club.roster.forget(guest.id)
            log.info("%r (%s) left.", guest.name, guest.id[:13])

    async def _carry_screen(self, child: Child) -> None:
        # Reading goes on after the guest has gone, or the app would block while it tries to leave.
        while drawn := await child.read():
            await self._terminal.write(drawn)

    async def _carry_keys(self, child: Child) -> None:
        while received := await self._terminal.read():
            if isinstance(received, bytes):
                self._last_key = time.monotonic()
                await child.write(received)
            else:
                child.resize(*received)

    async def _wait_until_idle_or_closing(self) -> None:
        idle_seconds = self._services.rules.idle_seconds
        if self._guest.teacher:
            # A teacher's screen may be on the projector for a whole lesson.
            idle_seconds += _A_SCHOOL_DAY
        while (left := self._last_key + idle_seconds - time.monotonic()) > 0:
            with suppress(TimeoutError):
                await asyncio.wait_for(self._services.closing.wait(), left)
                self._why_ended = "The host is closing the arcade."
                return
        self._why_ended = "You were away for a while, so your place was freed."

    async def _serve(self, child: Child, member: Member) -> None:
        """Act on the app's messages. A bad one ends this visit, and no other."""
        try:
            async for body in child.link.unchecked_messages():
                # On a thread, since replaying a long game would hold up the other guests.
                message = await asyncio.to_thread(read_message, body)
                await self._act_on(message, member)
                if self.resumed_as is not None:
                    return
        except (BadMessageError, FrameTooLargeError) as error:
            log.warning("The app of %r sent a bad message: %s", self._guest.name, plain(str(error)))
            self._why_ended = _WENT_WRONG
        except Exception:
            log.exception("A message from the app of %r could not be served.", self._guest.name)
            self._why_ended = _WENT_WRONG

    async def _act_on(self, message: GuestMessage, member: Member) -> None:
        match message:
            case RunTask():
                self._ask_engine(member, message)
            case Cancel(request):
                self._cancel(request)
            case Resume(code):
                await self._resume(member, guest_with_code(code, self._guest.name))
            case Unsaved():
                self._unsaved = message
            case ToPage():
                await self._terminal.tell_page(message)
            case Crashed(report):
                log.error(
                    "The app of %r crashed:\n%s", self._guest.name, paragraphs(report[-_LONGEST_REPORT:])
                )
                self._why_ended = _WENT_WRONG
            case _:
                self._services.club.hear(member, message)

    def _ask_engine(self, member: Member, run: RunTask) -> None:
        self._requests = {number: serving for number, serving in self._requests.items() if not serving.done()}
        if run.request in self._requests or len(self._requests) >= _MOST_OPEN_REQUESTS:
            raise BadMessageError("A request has the number of an open one, or too many are open.")

        def reply(answer: Answer | End) -> None:
            # The permit is read again for each answer, since a game may have begun meanwhile.
            if why := refusal(member.permit, run.task):
                member.send(End(run.request, why))
                self._cancel(run.request)
            else:
                member.send(answer)

        if why := refusal(member.permit, run.task):
            member.send(End(run.request, why))
        else:
            self._requests[run.request] = asyncio.create_task(
                self._services.pool.serve(self._owner, run, reply)
            )

    def _cancel(self, request: int) -> None:
        if serving := self._requests.pop(request, None):
            serving.cancel()

    async def _resume(self, member: Member, earlier: Guest) -> None:
        throttle = self._services.authentication.throttle
        if await throttle.check(self._address, lambda: self._services.book.knows(earlier)):
            self.resumed_as = earlier
        else:
            member.send(Notice("Nothing is kept under that resume code."))
