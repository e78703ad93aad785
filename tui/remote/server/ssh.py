"""The SSH server: its key, its refusals, and its start and stop."""

import asyncio
import errno
import logging
import os
import signal
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

import asyncssh

from games.errors import GameError
from tui.homework.questions import Homework
from tui.remote.guests import Guest, GuestBook, guest_with_key, new_guest
from tui.remote.house_rules import HouseRules
from tui.remote.server.authentication import Authentication, Login, accept_any_script
from tui.remote.server.club import Club
from tui.remote.server.colours import COLOUR_VARIABLES
from tui.remote.server.passcode import LONGEST_PASSCODE
from tui.remote.server.pool import Pool
from tui.remote.server.visit import Session, SharedServices, Visit

# Restores a guest's terminal. It is always sent, since the app may have died without doing so.
RESET = (
    b"\x1b[?1049h"  # the app's screen, if it has left it: the main one has a keyboard mode of its own
    b"\x1b[?1000l\x1b[?1003l\x1b[?1015l\x1b[?1006l"  # no mouse reports
    b"\x1b[?1004l\x1b[?2004l\x1b[<u"  # no focus, paste or extended key reports
    b"\x1b[?1049l\x1b[?7h\x1b[?25h\x1b[0m"  # the main screen, with wrapping and a cursor
)
_TICK_SECONDS = 0.2
_MOST_REFUSALS = 20
"""On one connection. A client offers its keys one by one, and perhaps twice."""
_PASSCODE_TRIES = 3
_CTRL_C = b"\x03"
_CTRL_D = b"\x04"
_BACKSPACES = (b"\x08", b"\x7f")


def host_key(path: Path) -> asyncssh.SSHKey:
    """Return the server's private key, which is made on first use and kept from other users."""
    try:
        path.parent.mkdir(parents=True, exist_ok=True, mode=0o700)
        with (
            suppress(FileExistsError),
            open(path, "xb", opener=lambda name, flags: os.open(name, flags, 0o600)) as file,
        ):
            file.write(asyncssh.generate_private_key("ssh-ed25519").export_private_key())
        if path.stat().st_mode & 0o077:
            path.chmod(0o600)
        return asyncssh.read_private_key(path)
    except OSError as error:
        raise GameError(f"The host key cannot be kept at {path}: {error.strerror}.") from None
    except asyncssh.KeyImportError:
        raise GameError(
            f"{path} is not a usable host key. Move it away, and a new one will be made."
        ) from None


class Server:
    """The whole arcade: it listens for guests, and gives each that may enter a `Visit`."""

    def __init__(
        self,
        folder: Path,
        authentication: Authentication,
        rules: HouseRules,
        homework: Sequence[Homework] = (),
    ) -> None:
        self.key = host_key(folder / "host_key")
        self._services = SharedServices(
            rules, authentication, GuestBook(folder), Club(folder, rules, homework), Pool(rules)
        )
        self._visits: set[asyncio.Task[object]] = set()
        self._timekeeper = asyncio.create_task(self._keep_time())

    async def _keep_time(self) -> None:
        while not self._services.closing.is_set():
            try:
                self._services.club.tick()
            except Exception:
                # One fault must not stop every clock.
                logging.getLogger("combi-tui").exception("The clocks could not be minded.")
            await asyncio.sleep(_TICK_SECONDS)

    async def listen(self, host: str, port: int) -> int:
        """Start listening, and return the port. The system chooses one if it is given as 0."""
        accept_any_script()
        try:
            self._listener = await asyncssh.listen(
                host,
                port,
                server_factory=lambda: Login(
                    self._services.authentication, self._services.rules.login_seconds
                ),
                server_host_keys=[self.key],
                process_factory=self._session,
                encoding=None,
                line_editor=False,
                agent_forwarding=False,
                gss_host=None,
                accept_env=list(COLOUR_VARIABLES),
                login_timeout=0,
                max_auth_tries=_MOST_REFUSALS,
                max_startups=self._services.rules.logins,
                keepalive_interval=30,
                config=None,
            )
        except OSError as error:
            advice = " Choose another with --port." if error.errno in (errno.EADDRINUSE, errno.EACCES) else ""
            cause = os.strerror(error.errno) if advice and error.errno else error.strerror
            raise GameError(f"Cannot listen on port {port}: {cause}.{advice}") from None
        return self._listener.get_port()

    async def run_until_signalled(self) -> None:
        for number in (signal.SIGTERM, signal.SIGINT, signal.SIGHUP):
            # Ignoring a signal is how nohup, or a shell's &, asks for the server to go on.
            if signal.getsignal(number) is not signal.SIG_IGN:
                asyncio.get_running_loop().add_signal_handler(number, self._services.closing.set)
        await self._services.closing.wait()
        await self.close()

    async def close(self) -> None:
        self._services.closing.set()
        self._timekeeper.cancel()
        self._listener.close()
        if self._visits:
            await asyncio.wait(self._visits, timeout=10)
        await self._services.pool.close()

    async def _session(self, session: Session) -> None:
        login: Login = session.get_extra_info("login")
        with suppress(OSError, asyncssh.Error):
            refusal = self._refusal(session)
            if not refusal:
                # The arcade may fill up or close while the guest is typing.
                refusal = await self._ask_for_passcode(session, login) or self._refusal(session)
            if refusal:
                session.stderr.write(refusal.encode() + (b"\r\n" if session.term_type else b"\n"))
                session.exit(1)
                return
            task = asyncio.current_task()
            assert task is not None
            self._visits.add(task)
            task.add_done_callback(self._visits.discard)
            login.visits += 1
            name = session.get_extra_info("username")
            guest = new_guest(name) if login.key is None else guest_with_key(login.key, name)
            await self._host(session, replace(guest, teacher=login.teacher), login)

    async def _host(self, session: Session, guest: Guest, login: Login) -> None:
        """Run the guest's app until they leave, again after each resume code, and then say goodbye."""
        while True:
            visit = Visit(self._services, session, self._services.club.roster.named(guest), login.address)
            await visit.run()
            if visit.resumed_as is None:
                break
            guest = visit.resumed_as
        code = (
            f" Your resume code is {guest.code}." if guest.code and self._services.book.knows(guest) else ""
        )
        session.stdout.write(RESET + f"\r\n{visit.farewell}{code}\r\n".encode())
        session.exit(0)
        with suppress(TimeoutError):
            await asyncio.wait_for(session.wait_closed(), 2)
        session.channel.get_connection().close()

    def _refusal(self, session: Session) -> str:
        """Return why a session cannot be served, or nothing if it can."""
        if session.command is not None or session.subsystem is not None:
            return "Sorry, this is an arcade, and it runs no commands. Connect with plain ssh."
        if not session.term_type or session.term_type == "dumb":
            return "Sorry, the arcade needs a terminal. Connect with ssh -t."
        if self._services.closing.is_set():
            return "Sorry, the arcade is closing."
        if len(self._visits) >= self._services.rules.guests and not session.get_extra_info("login").teacher:
            return "Sorry, the arcade is full. Please try again in a little while."
        return ""

    async def _ask_for_passcode(self, session: Session, login: Login) -> str:
        """Ask a guest who still owes the passcode. Returns the refusal, or nothing if they may enter."""
        if not login.owes_passcode:
            return ""
        for _ in range(_PASSCODE_TRIES):
            session.stdout.write(b"Class passcode: ")
            typed = await _hidden_line(session)
            session.stdout.write(b"\r\n")
            if typed is None:
                break
            if await self._services.authentication.accepts(typed, login.address):
                login.owes_passcode = False
                return ""
            if "\N{REPLACEMENT CHARACTER}" in typed:
                session.stdout.write(b"Your terminal did not send that as UTF-8. Set it to UTF-8.\r\n")
            else:
                session.stdout.write(b"That is not the class passcode.\r\n")
        return "Sorry, you cannot enter without the class passcode."


async def _hidden_line(session: Session) -> str | None:
    """Read a line without showing it. Returns None if the guest gives up."""
    line = b""
    # The same letters can take up to three times the bytes when a keyboard sends them decomposed.
    while len(line) <= 3 * LONGEST_PASSCODE:
        with suppress(asyncssh.TerminalSizeChanged, asyncssh.BreakReceived, asyncssh.SignalReceived):
            key = await session.stdin.read(1)
            if key in (b"", _CTRL_C, _CTRL_D):
                return None
            if key in b"\r\n":
                break
            if key in _BACKSPACES:
                line = line.decode(errors="ignore")[:-1].encode()
            else:
                line += key
    return line.decode(errors="replace")
