"""What a teacher may see and order. Each order is checked here, whatever a guest's app may send."""

import logging
from collections.abc import Sequence
from dataclasses import replace
from itertools import count
from pathlib import Path
from typing import Any, NamedTuple

from games.errors import GameError
from games.game import AnyGame, Side
from games.text import paragraphs, plain
from games.timeline import Timeline
from tui.homework.gradebook import Student
from tui.homework.questions import Homework
from tui.remote import messages as said
from tui.remote.messages import DeskView, Notice, Order, SharedView, Show
from tui.remote.server.director import Director
from tui.remote.server.markbook import Markbook
from tui.remote.server.roster import Member, Roster
from tui.remote.server.store import restored, store
from tui.remote.server.switches import Switches
from tui.table.state import Seat

log = logging.getLogger("combi-tui")


class _Following(NamedTuple):
    """The student's board that a teacher is watching."""

    guest: str
    table: str = ""
    """The id under which the board is shown to the teacher."""
    game: AnyGame | None = None


class Desk:
    """The server's side of the teacher's desk: the switches, the marks, and who follows whose board."""

    def __init__(
        self, folder: Path, roster: Roster, director: Director, homework: Sequence[Homework], *, hints: bool
    ) -> None:
        self._roster = roster
        self._director = director
        self.homework = tuple(homework)
        self._path = folder / "desk.json"
        self._switches = self._kept_switches()
        self.hints = hints and not self._switches.hints_off
        for guest, name in self._switches.removed.items():
            roster.keep_out(guest, name)
        self.markbook = Markbook(folder, homework)
        self._following: dict[Member, _Following] = {}
        """By the teacher's connection."""
        self._numbers = count()

    def _kept_switches(self) -> Switches:
        kept = restored(self._path, Switches.restored) if self._path.exists() else None
        if kept is None:
            return Switches()
        if kept.hints_off:
            log.warning("Hints are off, as a teacher left them. That is kept in %s.", self._path)
        return kept

    def _set(self, teacher: Member, **changes: Any) -> None:
        """Change some switches, and store them before anyone is told."""
        self._switches = replace(self._switches, **changes)
        if not store(self._path, self._switches.stored()):
            teacher.send(Notice("The server could not save that, so it holds only until a restart."))

    @property
    def notice(self) -> str:
        return self._switches.notice

    @property
    def shown(self) -> Show | None:
        position = self._switches.position
        return None if position is None else Show(position)

    def obey(self, member: Member, order: Order) -> None:
        """Carry out an order, or raise GameError if the member is no teacher."""
        if not member.guest.teacher:
            log.warning("%r, who is no teacher, asked for %s.", member.guest.name, type(order).__name__)
            raise GameError("Only a teacher may do that.")
        match order:
            case said.Announce(text):
                self._set(member, notice=plain(text.strip(), said.LONGEST_NOTICE))
                if self.notice:
                    self._roster.tell_all(Notice(f"From the teacher: {self.notice}", urgent=True))
            case Show(timeline):
                self._show_to_all(member, timeline)
            case said.AllowHints(allowed):
                self.hints = allowed
                self._set(member, hints_off=not allowed)
                self._roster.tell_all(Notice(f"The teacher has turned hints {'on' if allowed else 'off'}."))
            case said.Rename(guest, name):
                self._roster.rename(guest, name)
                self._roster.tell(guest, Notice(f"The teacher has named you {self._roster.label(guest)}."))
            case said.Remove(guest):
                self._remove(member, guest)
            case said.Follow(guest):
                self._follow(member, guest)
            case said.Inspect(homework):
                member.send(self.markbook.class_work(homework, self._roster.label))
            case said.Award():
                self.markbook.award(order)
            case _:
                self._director.obey(order)

    def _show_to_all(self, teacher: Member, timeline: Timeline) -> None:
        self._set(teacher, position=timeline)
        teacher.send(Notice("The position has been sent to everyone."))
        for member in self._roster.members:
            if member is not teacher:
                member.send(Show(timeline))

    def _remove(self, teacher: Member, guest: str) -> None:
        """Send a guest away, or let one who was sent away come back."""
        connections = self._roster.of(guest)
        if any(connection.guest.teacher for connection in connections):
            raise GameError("A teacher cannot be removed.")
        if guest in self._roster.removed:
            del self._roster.removed[guest]
        else:
            self._roster.keep_out(guest)
        self._set(teacher, removed=dict(self._roster.removed))
        for connection in connections:
            connection.send_away()

    def _follow(self, teacher: Member, guest: str) -> None:
        playing = [member for member in self._roster.of(guest) if member.doing.text]
        if not playing or guest == teacher.guest.id:
            raise GameError(f"{self._roster.label(guest)} has no board to watch just now.")
        self._following[teacher] = _Following(guest)
        self.relay(playing[0])

    def is_followed(self, guest: str) -> bool:
        return any(following.guest == guest for following in self._following.values())

    def relay(self, student: Member) -> None:
        """Show a student's board to whoever follows it. Another game gets another table."""
        if (state := student.doing.board) is None:
            return
        names = [plain(seat.name) for seat in state.seats]
        if state.me is not None:
            names[state.me] = self._roster.label(student.guest.id)
        shown = replace(
            state,
            seats=(Seat(name=names[Side.FIRST]), Seat(name=names[Side.SECOND])),
            paused=False,
            remark=plain(state.remark),
            comment=paragraphs(state.comment),
        )
        for teacher, following in self._following.items():
            if following.guest != student.guest.id:
                continue
            if following.game != state.timeline.game:
                following = _Following(following.guest, f"board-{next(self._numbers)}", state.timeline.game)
                self._following[teacher] = following
            teacher.send(SharedView(following.table, shown, relayed=True))

    def leave(self, teacher: Member, table: str | None = None) -> None:
        """Stop a teacher's following: of this table only, if one is given."""
        if teacher in self._following and table in (None, self._following[teacher].table):
            del self._following[teacher]

    def view(self) -> DeskView:
        roster = self._roster
        here = (id for id, guest in roster.here.items() if not guest.teacher)
        ids = {*self.markbook.students, *roster.removed, *here}
        everyone = (Student(roster.label(id), id, self.markbook.marks_of(id)) for id in ids)
        ordered = sorted(everyone, key=lambda student: (student.name.casefold(), student.id))
        return DeskView(tuple(ordered), frozenset(roster.removed), self.hints)
