"""Who is signed in by browser. The file holds no cookie and no passcode, but only their digests."""

import hmac
import json
import secrets
import time
from dataclasses import asdict
from hashlib import sha256
from pathlib import Path
from typing import NamedTuple

from tui.remote.guests import Guest
from tui.remote.server.authentication import Authentication
from tui.remote.server.store import restored, store

_VERSION = 1
_A_VISITORS_SECONDS = 180 * 24 * 3600
_A_CODE_HOLDERS_SECONDS = 12 * 3600
_MOST_SESSIONS = 5000


class _Session(NamedTuple):
    guest: Guest
    proof: str
    """A digest of the cookie and of what admitted the guest, so that changing that ends the session."""
    ends: float


def has_own_code(guest: Guest) -> bool:
    """Whether a guest can sign in again as the same person. Any other is known by the cookie alone."""
    return guest.teacher or guest.is_listed


def lifetime(guest: Guest) -> int:
    return _A_CODE_HOLDERS_SECONDS if has_own_code(guest) else _A_VISITORS_SECONDS


def _digest(token: str, secret: str = "") -> str:
    return hmac.new(token.encode(errors="replace"), secret.encode(errors="replace"), sha256).hexdigest()


class Sessions:
    def __init__(self, folder: Path, authentication: Authentication) -> None:
        self._path = folder / "sessions.json"
        self._authentication = authentication
        self._sessions = (restored(self._path, _read) if self._path.exists() else None) or {}

    def begin(self, guest: Guest) -> str:
        """Sign a guest in, and return the token for their cookie."""
        token = secrets.token_urlsafe(32)
        proof = _digest(token, f"proof {self._authentication.secret_of(guest)}")
        self._sessions[_digest(token)] = _Session(guest, proof, time.time() + lifetime(guest))
        self._store()
        return token

    def guest_of(self, token: str) -> Guest | None:
        """Return who holds a token, unless it has run out or they would no longer be admitted."""
        session = self._sessions.get(_digest(token))
        if session is None or session.ends < time.time():
            return None
        secret = self._authentication.secret_of(session.guest)
        is_admitted = secret is not None and hmac.compare_digest(
            session.proof, _digest(token, f"proof {secret}")
        )
        return session.guest if is_admitted else None

    def become(self, token: str, guest: Guest) -> None:
        """Let a token stand for the guest whose resume code its holder has given."""
        if session := self._sessions.get(_digest(token)):
            self._sessions[_digest(token)] = session._replace(guest=guest)
            self._store()

    def end(self, token: str) -> None:
        if self._sessions.pop(_digest(token), None):
            self._store()

    def _store(self) -> None:
        lasting = [(key, session) for key, session in self._sessions.items() if session.ends > time.time()]
        self._sessions = dict(lasting[-_MOST_SESSIONS:])
        rows = {key: [asdict(guest), proof, ends] for key, (guest, proof, ends) in self._sessions.items()}
        store(self._path, json.dumps({"version": _VERSION, "sessions": rows}))


def _read(text: bytes) -> dict[str, _Session]:
    rows = json.loads(text)["sessions"]
    return {
        key: _Session(Guest(**guest), str(proof), float(ends)) for key, (guest, proof, ends) in rows.items()
    }
