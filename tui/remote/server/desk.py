"""What a teacher may see and order. Each order is checked here, whatever a guest's app may send."""

import logging
from collections.abc import Sequence
from dataclasses import replace
from itertools import count
from pathlib import Path
from typing import Any

from games.errors import GameError
from games.game import AnyGame, Side
from games.text import plain
from tui.homework.gradebook import Student
from tui.homework.questions import Homework
from tui.remote import messages as said
from tui.remote.messages import DeskView, HandIn, Notice, Order, SharedView, Show
from tui.remote.server.class_work import keep_homework, students
from tui.remote.server.director import Director
from tui.remote.server.roster import Member, Roster
from tui.remote.server.store import restored, store
from tui.remote.server.switches import Switches
from tui.table.state import Seat

log = logging.getLogger("combi-tui")


class Desk:
    def __init__(
        self, folder: Path, roster: Roster, director: Director, homework: Sequence[Homework], *, hints: bool
    ) -> None:
        self._roster, self._director = roster, director
        self.homework = tuple(homework)
        self._path = folder / "desk.json"
        self._switches = self._kept_switches()
        self.hints = hints and not self._switches.hints_off
        for guest, name in self._switches.removed.items():
            roster.keep_out(guest, name)
        keep_homework(folder, homework)
        self._marks = (
            {it.id: dict(it.marks) for it in students(folder, homework) if it.marks} if homework else {}
        )
        self._following: dict[Member, tuple[str, str, AnyGame | None]] = {}
        """For a teacher: the guest, the table at which their board is shown, and its game."""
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
        if not member.guest.teacher:
            log.warning("%r, who is no teacher, asked for %s.", member.guest.name, type(order).__name__)
            raise GameError("Only a teacher may do that.")
        match order:
            case said.Announce(text):
                self._set(member, notice=plain(text.strip(), said.LONGEST_NOTICE))
                if self.notice:
                    self._roster.tell_all(Notice(f"From the teacher: {self.notice}", urgent=True))
            case Show(timeline):
                self._set(member, position=timeline)
                for other in self._roster.members:
                    other.send(
                        Notice("The position has been sent to everyone.") if other is member else order
                    )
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
            case said.BeginTournament(format):
                self._director.begin(format)
            case said.EndTournament():
                self._director.end()

    def _remove(self, teacher: Member, guest: str) -> None:
        """Send a guest away, or let one who was sent away come back."""
        connections = self._roster.of(guest)
        if any(it.guest.teacher for it in connections):
            raise GameError("A teacher cannot be removed.")
        if guest in self._roster.removed:
            del self._roster.removed[guest]
        else:
            self._roster.keep_out(guest)
        self._set(teacher, removed=dict(self._roster.removed))
        for connection in connections:
            connection.send_away()

    def _follow(self, teacher: Member, guest: str) -> None:
        playing = [it for it in self._roster.of(guest) if it.doing.text]
        if not playing or guest == teacher.guest.id:
            raise GameError(f"{self._roster.label(guest)} has no board to watch just now.")
        self._following[teacher] = guest, "", None
        self.relay(playing[0])

    def is_followed(self, guest: str) -> bool:
        return any(it[0] == guest for it in self._following.values())

    def relay(self, student: Member) -> None:
        """Show a student's board to whoever follows it. Another game gets another table."""
        if (state := student.doing.board) is None:
            return
        name = self._roster.label(student.guest.id)
        first, second = (Seat(name=name if it is state.me else state.seats[it].name) for it in Side)
        for teacher, (guest, table, game) in self._following.items():
            if guest == student.guest.id:
                table = table if game == state.timeline.game else f"board-{next(self._numbers)}"
                self._following[teacher] = guest, table, state.timeline.game
                shown = replace(state, seats=(first, second), paused=False)
                teacher.send(SharedView(table, shown, relayed=True))

    def leave(self, teacher: Member, table: str | None = None) -> None:
        if teacher in self._following and table in (None, self._following[teacher][1]):
            del self._following[teacher]

    def take(self, guest: str, work: HandIn) -> None:
        self._marks[guest] = self._marks.get(guest, {}) | {work.homework: work.marks}

    def view(self) -> DeskView:
        roster = self._roster
        ids = {*self._marks, *roster.removed, *(id for id, it in roster.here.items() if not it.teacher)}
        everyone = (Student(roster.label(id), id, self._marks.get(id, {})) for id in ids)
        ordered = sorted(everyone, key=lambda it: (it.name.casefold(), it.id))
        return DeskView(tuple(ordered), frozenset(roster.removed), self.hints)
