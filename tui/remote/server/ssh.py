"""The door for SSH: its key, its refusals, and a session as a terminal."""

import asyncio
import os
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

import asyncssh

from games.errors import GameError
from tui.remote.guests import Guest, guest_with_key, new_guest
from tui.remote.messages import ToPage
from tui.remote.server.authentication import Login, accept_any_script
from tui.remote.server.colours import COLOUR_VARIABLES
from tui.remote.server.house import House
from tui.remote.server.listening import cannot_listen
from tui.remote.server.passcode import LONGEST_PASSCODE
from tui.remote.server.terminal import Size

Session = asyncssh.SSHServerProcess[bytes]

# Restores a guest's terminal. It is always sent, since the app may have died without doing so.
RESET = (
    b"\x1b[?1049h"  # the app's screen, if it has left it: the main one has a keyboard mode of its own
    b"\x1b[?1000l\x1b[?1003l\x1b[?1015l\x1b[?1006l"  # no mouse reports
    b"\x1b[?1004l\x1b[?2004l\x1b[<u"  # no focus, paste or extended key reports
    b"\x1b[?1049l\x1b[?7h\x1b[?25h\x1b[0m"  # the main screen, with wrapping and a cursor
)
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


class _SessionTerminal:
    is_page = False

    def __init__(self, session: Session) -> None:
        self._session = session
        self.size: Size = session.term_size[:2]
        self.environment: Mapping[str, str] = {**session.env, "TERM": session.term_type or ""}

    async def read(self) -> bytes | Size:
        while True:
            try:
                return await self._session.stdin.read(4096)
            except asyncssh.TerminalSizeChanged as change:
                self.size = change.width, change.height
                return self.size
            except (asyncssh.BreakReceived, asyncssh.SignalReceived):
                continue
            except (OSError, asyncssh.Error):
                return b""

    async def write(self, drawn: bytes) -> None:
        with suppress(OSError, asyncssh.Error):
            self._session.stdout.write(drawn)
            await self._session.stdout.drain()

    async def tell_page(self, message: ToPage) -> None:
        """Do nothing, since there is no page."""


class SshDoor:
    """Listens for SSH, and hands each guest who may enter to the house."""

    def __init__(self, house: House) -> None:
        self.key = host_key(house.folder / "host_key")
        self._house = house

    async def listen(self, host: str, port: int) -> int:
        """Start listening, and return the port. The system chooses one if it is given as 0."""
        accept_any_script()
        try:
            self._listener = await asyncssh.listen(
                host,
                port,
                server_factory=lambda: Login(self._house.authentication, self._house.rules.login_seconds),
                server_host_keys=[self.key],
                process_factory=self._session,
                encoding=None,
                line_editor=False,
                agent_forwarding=False,
                gss_host=None,
                accept_env=list(COLOUR_VARIABLES),
                login_timeout=0,
                max_auth_tries=_MOST_REFUSALS,
                max_startups=self._house.rules.logins,
                keepalive_interval=30,
                config=None,
            )
        except OSError as error:
            raise cannot_listen(error, port, "--port") from None
        return self._listener.get_port()

    async def close(self) -> None:
        self._listener.close()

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
            login.visits += 1
            guest = self._guest(login, session.get_extra_info("username"))
            guest, farewell = await self._house.host(_SessionTerminal(session), guest, login.address)
            await self._say_goodbye(session, guest, farewell)

    def _guest(self, login: Login, name: str) -> Guest:
        """Return who has logged in. A name that the host has listed beats their user name."""
        if login.person is not None:
            return login.person
        if login.key is None:
            return new_guest(name)
        guest = guest_with_key(login.key, name)
        listed_as = self._house.authentication.key_names.get(login.key, guest.name)
        return replace(guest, name=listed_as, teacher=login.teacher)

    async def _say_goodbye(self, session: Session, guest: Guest, farewell: str) -> None:
        code = f" Your resume code is {guest.code}." if guest.code and self._house.book.knows(guest) else ""
        session.stdout.write(RESET + f"\r\n{farewell}{code}\r\n".encode())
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
        login: Login = session.get_extra_info("login")
        return self._house.refusal(teacher=login.teacher or bool(login.person and login.person.teacher))

    async def _ask_for_passcode(self, session: Session, login: Login) -> str:
        """Ask a guest who still owes the passcode. Returns the refusal, or nothing if they may enter."""
        if not login.owes_passcode:
            return ""
        asked = self._house.authentication.secret_asked
        for _ in range(_PASSCODE_TRIES):
            session.stdout.write(f"{asked.removeprefix('the ').capitalize()}: ".encode())
            typed = await _hidden_line(session)
            session.stdout.write(b"\r\n")
            if typed is None:
                break
            if await login.gives(typed):
                login.owes_passcode = False
                return ""
            if "\N{REPLACEMENT CHARACTER}" in typed:
                session.stdout.write(b"Your terminal did not send that as UTF-8. Set it to UTF-8.\r\n")
            else:
                session.stdout.write(f"That is not {asked}.\r\n".encode())
        return f"Sorry, you cannot enter without {asked}."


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
