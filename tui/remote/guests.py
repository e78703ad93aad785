"""Who a guest is, and where their data is kept. A name is only a label: it never chooses a folder."""

import hashlib
import re
import secrets
import unicodedata
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from games.text import plain
from tui.storage.folders import write_whole

LONGEST_NAME = 20
LONGEST_LISTED_NAME = 60
"""For a name that the host has written, in the class list or beside a key."""
LARGEST_WINDOW = (300, 120)
_CODE_SIGNS = "abcdefghjkmnpqrstuvwxyz23456789"
_NAME_FILE = "name.txt"
_TEACHER_FILE = "teacher"


@dataclass(frozen=True)
class Guest:
    """Someone who has logged in. The `id` is a digest of their key or resume code, or else is drawn."""

    id: str
    name: str
    code: str = ""
    """The resume code of a guest who has no key."""
    teacher: bool = False

    @property
    def is_listed(self) -> bool:
        """Whether they are a pupil of a class list."""
        return self.id.startswith("pupil-")


def _id(kind: str, secret: bytes) -> str:
    return f"{kind}-{hashlib.sha256(secret).hexdigest()[:32]}"


def tidy_name(name: str, longest: int = LONGEST_NAME) -> str:
    """Return a user name made short and safe to show."""
    return plain(unicodedata.normalize("NFC", name))[:longest].strip() or "guest"


def guest_with_key(key: bytes, name: str) -> Guest:
    return Guest(_id("key", key), tidy_name(name))


def bare_code(code: str) -> str:
    """Return a code's signs alone, however it was spaced or capitalised."""
    return re.sub(r"[^a-z0-9]", "", unicodedata.normalize("NFKC", code).lower())


def _grouped(signs: str) -> str:
    return "-".join(re.findall("....", signs))


def new_code(length: int) -> str:
    return _grouped("".join(secrets.choice(_CODE_SIGNS) for _ in range(length)))


def guest_with_code(code: str, name: str) -> Guest:
    """Return the guest whom a resume code names."""
    return Guest(_id("code", bare_code(code).encode()), tidy_name(name), _grouped(bare_code(code)))


def new_guest(name: str) -> Guest:
    """Return a keyless guest with a fresh resume code."""
    return guest_with_code(new_code(16), name)


class GuestBook:
    """The guests' folders on the host."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder / "guests"

    def folder(self, id: str) -> Path:
        return self._folder / id

    def knows(self, guest: Guest) -> bool:
        return self.folder(guest.id).is_dir()

    def sign(self, guest: Guest, *, keep_name: bool = False) -> None:
        """Make the guest's folder if need be, and note their name in it, unless it has one to keep."""
        if keep_name and self.knows(guest):
            return
        # If the disk is full, the guest's own app says so.
        with suppress(OSError):
            self.folder(guest.id).mkdir(parents=True, exist_ok=True, mode=0o700)
            write_whole(self.folder(guest.id) / _NAME_FILE, guest.name)
            if guest.teacher:
                (self.folder(guest.id) / _TEACHER_FILE).touch()

    def forget_if_empty(self, guest: Guest) -> None:
        """Remove the guest's folder if their visit stored nothing in it. A listed pupil's stays."""
        if guest.is_listed:
            return
        with suppress(OSError):
            paths = list(self.folder(guest.id).iterdir())
            if {path.name for path in paths} <= {_NAME_FILE, _TEACHER_FILE}:
                for path in paths:
                    path.unlink()
                self.folder(guest.id).rmdir()

    def everyone(self) -> Iterator[Guest]:
        for path in sorted(self._folder.glob(f"*/{_NAME_FILE}")):
            name = ""
            with suppress(OSError):
                name = path.read_text(encoding="utf-8", errors="replace")
            yield Guest(
                path.parent.name,
                tidy_name(name, LONGEST_LISTED_NAME),
                teacher=path.with_name(_TEACHER_FILE).exists(),
            )
