"""Who may come in: listed keys, the class passcode, personal codes, and a brake on guessing."""

import asyncio
import hmac
import logging
import time
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import NamedTuple

import asyncssh

from tui.remote.guests import Guest, bare_code
from tui.remote.server.passcode import is_passcode

log = logging.getLogger("combi-tui")
FIRST_DELAY = 0.5
LONGEST_DELAY = 8.0
FORGIVEN_AFTER = 300.0
TEACHER = Guest("teacher-by-code", "Teacher", teacher=True)


def accept_any_script() -> None:
    """Have asyncssh pass on names and passwords as they were sent, for which it has no option.

    Its SASLprep drops the connection at an emoji, or at a digit that ends a Hebrew or Arabic word. Here a
    name is only a label, and `is_passcode` does its own normalising.
    """
    for module in (asyncssh.auth, asyncssh.connection):
        vars(module)["saslprep"] = lambda s: s


@dataclass
class _Tries:
    """The recent guesses from one address."""

    turn: asyncio.Lock = field(default_factory=asyncio.Lock)
    failures: int = 0
    next_allowed: float = 0


class Throttle:
    """Slows guessing down. An address's tries take turns, so more connections do not guess faster."""

    def __init__(self) -> None:
        self._tries: dict[str, _Tries] = {}

    async def check(self, address: str, right: Callable[[], bool]) -> bool:
        """Wait for this address's turn, and return whether its guess is `right`."""
        recent = time.monotonic() - FORGIVEN_AFTER
        self._tries = {
            known: tries
            for known, tries in self._tries.items()
            if tries.next_allowed > recent or tries.turn.locked()
        }
        tries = self._tries.setdefault(address, _Tries())
        async with tries.turn:
            # Waiting comes first, so that hanging up on a slow answer gains nothing.
            await asyncio.sleep(tries.next_allowed - time.monotonic())
            if right():
                return True
            delay = min(FIRST_DELAY * 2 ** min(tries.failures, 9), LONGEST_DELAY)
            tries.next_allowed = time.monotonic() + delay
            tries.failures += 1
            log.info("A wrong passcode or code came from %s.", address)
            return False


class Admission(NamedTuple):
    """A secret that was right. A personal code says who gave it, and the passcode does not."""

    person: Guest | None = None


@dataclass
class Authentication:
    """Who may enter. With no keys, passcode or pupils, anyone may. With several, any one will do."""

    keys: asyncssh.SSHAuthorizedKeys | None = None
    passcode: str | None = None
    teachers: asyncssh.SSHAuthorizedKeys | None = None
    """The keys of teachers, who may always enter."""
    pupils: dict[str, Guest] = field(default_factory=dict)
    """By their personal codes."""
    teachers_code: str | None = None
    key_names: dict[bytes, str] = field(default_factory=dict)
    """The comment beside each listed key that has one."""
    throttle: Throttle = field(default_factory=Throttle)

    @property
    def open(self) -> bool:
        return self.keys is None and not self.takes_secrets

    @property
    def takes_secrets(self) -> bool:
        return self.passcode is not None or bool(self.pupils)

    @property
    def secret_asked(self) -> str:
        """What a guest is asked for, as a noun phrase."""
        if not self.pupils:
            return "the class passcode"
        return "your code" if self.passcode is None else "your code or the class passcode"

    @property
    def _people(self) -> dict[str, Guest]:
        return self.pupils | ({self.teachers_code: TEACHER} if self.teachers_code else {})

    def secret_of(self, guest: Guest) -> str | None:
        """Return what now admits a keyless guest: "" if nothing is needed, or None if nothing does."""
        if guest.is_listed or guest.teacher:
            return next((code for code, person in self._people.items() if person.id == guest.id), None)
        return "" if self.open else self.passcode

    def lists(self, key: asyncssh.SSHKey, address: str) -> bool:
        return self.keys is not None and self.keys.validate(key, address, address) is not None

    def knows_as_teacher(self, key: asyncssh.SSHKey, address: str) -> bool:
        return self.teachers is not None and self.teachers.validate(key, address, address) is not None

    async def admission(self, secret: str, address: str) -> Admission | None:
        """Judge a code or the passcode, once it is this address's turn to guess."""
        given = bare_code(secret)
        named = [
            person for code, person in self._people.items() if hmac.compare_digest(bare_code(code), given)
        ]
        is_right = await self.throttle.check(
            address, lambda: bool(named) or is_passcode(secret, self.passcode or "")
        )
        return Admission(*named[:1]) if is_right else None


class Login(asyncssh.SSHServer):
    """One connection's authentication. Forwarding of every kind is refused by asyncssh's defaults."""

    def __init__(self, authentication: Authentication, seconds: float) -> None:
        self._authentication = authentication
        self._seconds = seconds
        self.address = ""
        self.key: bytes | None = None
        self.teacher = False
        self.person: Guest | None = None
        """Whose personal code was given."""
        self.owes_passcode = False
        """SSH accepts one proof, so a guest known by an unlisted key is asked for the passcode afterwards."""
        self.visits = 0
        self._has_explained = False
        self._unlisted_key: bytes | None = None
        """An unlisted key that the guest has signed with. It names them, unless a listed one follows."""

    def connection_made(self, conn: asyncssh.SSHServerConnection) -> None:
        self._connection = conn
        self.address = conn.get_extra_info("peername")[0]
        conn.set_extra_info(login=self)
        self._timer = asyncio.get_running_loop().call_later(self._seconds, self._time_out)
        if (
            self._authentication.keys or self._authentication.teachers
        ) and self._authentication.takes_secrets:
            self._admit = conn.send_userauth_success
            vars(conn)["send_userauth_success"] = self._admit_or_ask_for_more

    async def _admit_or_ask_for_more(self) -> None:
        """Admit the guest, unless their key is unlisted and they may have a listed one to try.

        A client stops at the first key that is accepted. So an unlisted key is only a partial success
        (RFC 4252), for which asyncssh has no callback.
        """
        if self.owes_passcode and self._unlisted_key is None:
            self._unlisted_key = self.key
            self._connection.send_userauth_failure(partial_success=True)
        else:
            await self._admit()

    def connection_lost(self, exc: Exception | None) -> None:
        self._timer.cancel()

    def _time_out(self) -> None:
        if not self.visits:
            self._connection.disconnect(
                asyncssh.DISC_BY_APPLICATION, "Sorry, logging in took too long. Please try again."
            )

    def _explain(self) -> None:
        """Tell a guest whom no key has admitted what is needed, once."""
        if self._has_explained:
            return
        self._has_explained = True
        if self._authentication.takes_secrets:
            self._connection.send_auth_banner(f"The password is {self._authentication.secret_asked}.\n")
        else:
            self._connection.send_auth_banner("This arcade admits only the keys that its host has listed.\n")

    def public_key_auth_supported(self) -> bool:
        return True

    def validate_public_key(self, username: str, key: asyncssh.SSHKey) -> bool:
        # A client may ask about a key that it cannot sign with, so every later attempt replaces this one.
        self.key = key.public_data
        self.teacher = self._authentication.knows_as_teacher(key, self.address)
        welcome = self.teacher or self._authentication.open or self._authentication.lists(key, self.address)
        self.owes_passcode = not welcome
        return welcome or (self._authentication.takes_secrets and self._unlisted_key is None)

    def kbdint_auth_supported(self) -> bool:
        # A client comes to this method once it has run out of keys, which is the moment to explain a refusal.
        return True

    def get_kbdint_challenge(self, username: str, lang: str, submethods: str) -> bool:
        self.key = self._unlisted_key
        self.owes_passcode = not self._authentication.open
        self.teacher = False
        welcome = self._authentication.open or self._unlisted_key is not None
        if not welcome:
            self._explain()
        return welcome

    def password_auth_supported(self) -> bool:
        return self._authentication.open or self._authentication.takes_secrets

    async def gives(self, secret: str) -> bool:
        """Return whether a code or the passcode is right, and note whose it is."""
        admission = await self._authentication.admission(secret, self.address)
        self.person = admission.person if admission else None
        return admission is not None

    async def validate_password(self, username: str, password: str) -> bool:
        welcome = self._authentication.open or await self.gives(password)
        self.key = self._unlisted_key
        self.owes_passcode = False
        self.teacher = False
        if not welcome:
            self._explain()
        return welcome
