"""Who is connected, and by what names they go."""

import json
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from pathlib import Path

from games.errors import GameError
from tui.remote.guests import Guest, GuestBook, tidy_name
from tui.remote.messages import Doing, Permit
from tui.remote.server.store import restored, store

_GIVEN_NAMES = "names.json"


@dataclass(eq=False)
class Member:
    """One connected app. A guest may have several."""

    guest: Guest
    send: Callable[[object], None]
    send_away: Callable[[], None] = lambda: None
    tables: set[str] = field(default_factory=set)
    """The tables that it has open, to play or to watch."""
    doing: Doing = field(default_factory=lambda: Doing(""))
    unaided: bool = False
    permit: Permit = field(default_factory=Permit)
    told: dict[type, object] = field(default_factory=dict)
    """The latest view of each type that it was sent."""

    def update(self, view: object) -> None:
        """Send a view unless the app has it already."""
        if view is not None and self.told.get(type(view)) != view:
            self.told[type(view)] = view
            self.send(view)


class Roster:
    """The connected apps, every known guest's name, and who has been sent away. Guests go by their ids."""

    def __init__(self, folder: Path) -> None:
        self.members: list[Member] = []
        self.removed: dict[str, str] = {}
        """The name of each guest whom a teacher keeps out, by id."""
        self._book = GuestBook(folder)
        self._path = folder / _GIVEN_NAMES
        self._given = given_names(folder)
        self._names = {guest.id: guest.name for guest in self._book.everyone()}
        self._labels: dict[str, str] = {}
        """A cache for `label`, which is emptied whenever a name changes."""

    @property
    def here(self) -> dict[str, Guest]:
        return {member.guest.id: member.guest for member in self.members}

    def of(self, guest: str) -> list[Member]:
        """Return a guest's connections."""
        return [member for member in self.members if member.guest.id == guest]

    def tell(self, guest: str, message: object) -> None:
        for member in self.of(guest):
            member.send(message)

    def tell_all(self, message: object) -> None:
        for member in self.members:
            member.send(message)

    def named(self, guest: Guest) -> Guest:
        """Return the guest under the name that a teacher gave them, if one did."""
        return replace(guest, name=self._given.get(guest.id, guest.name))

    def add(self, member: Member) -> None:
        self.members.append(member)
        self._names[member.guest.id] = member.guest.name
        self._labels = {}

    def keep_out(self, guest: str, last_known_name: str = "guest") -> None:
        """Bar a guest. The name is kept even if they stored nothing, so that the desk can let them back."""
        self.removed[guest] = self._names.setdefault(guest, last_known_name)
        self._labels = {}

    def forget(self, guest: str) -> None:
        if guest not in self.removed:
            self._names.pop(guest, None)
            self._labels = {}

    def label(self, guest: str, otherwise: str = "guest") -> str:
        """Return the name to show for a guest.

        Guests of one name each get a tag from the end of their id. Nobody can choose a name that has a tag.
        """
        if not self._labels:
            names = {id: name.replace("#", "") or "guest" for id, name in self._names.items()}
            bearers = Counter(name.casefold() for name in names.values())
            self._labels = {
                id: f"{name} #{id[-4:]}" if bearers[name.casefold()] > 1 else name
                for id, name in names.items()
            }
        return self._labels.get(guest, otherwise)

    def rename(self, guest: str, name: str) -> None:
        if guest not in self._names:
            raise GameError("There is no such guest.")
        name = tidy_name(name)
        self._given[guest] = name
        self._names[guest] = name
        self._labels = {}
        store(self._path, json.dumps(self._given))
        self._book.sign(Guest(guest, name))
        for member in self.of(guest):
            member.guest = replace(member.guest, name=name)


def given_names(folder: Path) -> dict[str, str]:
    """Return the names that a teacher has given, by the guests' ids."""
    path = folder / _GIVEN_NAMES
    return (restored(path, _read_names) if path.exists() else None) or {}


def _read_names(text: bytes) -> dict[str, str]:
    return {id: tidy_name(name) for id, name in json.loads(text).items()}
