"""A game between two guests, as the server holds it."""

import json
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from typing import Self

from games.errors import IllegalMoveError
from games.game import Move, Side
from games.records import read_record, write_record
from games.records.record import Defeat
from tui.remote.messages import Wish
from tui.table.records import record_of, state_of
from tui.table.referee import Referee

VERSION = 1


@dataclass
class SharedGame:
    guests: tuple[str, str]
    """The ids of the first and second player."""
    table: Referee
    asking_back: Side | None = None
    want_hints: set[Side] = field(default_factory=set)
    event: str = ""
    """The round, if the game is of a tournament."""
    waiting_since: float | None = None
    """For a first move, or for the mover's return after a restart."""

    @property
    def over(self) -> bool:
        return self.table.state.result is not None

    @property
    def hints_agreed(self) -> bool:
        return len(self.want_hints) == len(Side)

    @property
    def mover(self) -> str:
        return self.guests[self.table.state.timeline.to_move]

    def side_of(self, guest: str) -> Side | None:
        return Side(self.guests.index(guest)) if guest in self.guests else None

    def _player(self, guest: str) -> Side:
        if (side := self.side_of(guest)) is None:
            raise IllegalMoveError("You are only watching this game.")
        if self.table.state.result is not None:
            raise IllegalMoveError("The game is already over.")
        return side

    def play(self, guest: str, ply: int, move: Move) -> None:
        side = self._player(guest)
        if ply != self.table.state.timeline.ply:
            raise IllegalMoveError("The position changed before your move arrived.")
        self.table.play(side, move)
        if self.table.state.paused:
            self.table.pause(False)
        self.asking_back = None

    def grant(self, guest: str, wish: Wish) -> None:
        side = self._player(guest)
        if wish is Wish.RESIGN:
            self.table.resign(side)
        elif self.event:
            raise IllegalMoveError("A tournament game has no hints and no take-backs.")
        elif wish is Wish.HINTS:
            self.want_hints ^= {side}
        elif wish is Wish.REFUSE:
            self.asking_back = None
        elif self.asking_back is side.other:
            self.table.play_on_from(self.table.state.timeline.at(self._last_turn(side.other)).cut())
            self.asking_back = None
        else:
            self._last_turn(side)
            self.asking_back = side

    def _last_turn(self, side: Side) -> int:
        timeline = self.table.state.timeline
        for ply in reversed(range(timeline.ply)):
            if timeline.mover(ply) is side:
                return ply
        raise IllegalMoveError("You have no move to take back.")

    def mind_the_time(self, *, mover_is_in: bool, awaited: bool, grace: float) -> bool:
        """Says whether anything changed. `awaited` is whether anyone is there who waits for the mover."""
        table, state = self.table, self.table.state
        if self.over or state.clock is None:
            return False
        if state.ticking_since is not None:
            return table.check_flag()
        if not awaited or self.waiting_since is None:
            self.waiting_since = table.now()
        overdue = table.now() - self.waiting_since >= grace
        if state.paused and (mover_is_in or overdue):
            self.waiting_since = None
            table.pause(False)
        elif self.event and overdue:
            table.lose(state.timeline.to_move, Defeat.FORFEIT)
        return table.state is not state

    def stored(self) -> str:
        record = write_record(record_of(self.table.state), "json")
        more = {"event": self.event, "hints": sorted(self.want_hints)}
        return json.dumps({"version": VERSION, "guests": self.guests, "record": record, **more})

    @classmethod
    def restored(cls, text: bytes, now: Callable[[], float]) -> Self:
        """Raises ValueError, KeyError or TypeError for a file that this version cannot use."""
        stored = json.loads(text)
        if stored["version"] != VERSION:
            raise ValueError("it comes from a newer version")
        first, second = stored["guests"]
        state = state_of(read_record(stored["record"]))
        # The clock stands where it did after the last move, and waits for the players.
        held = replace(state, paused=state.clock is not None and state.timeline.ply > 0)
        table = Referee(held, opening=state.timeline.at(0).cut(), now=now)
        return cls(
            (first, second),
            table,
            None,
            set(map(Side, stored.get("hints", ()))),
            str(stored.get("event", "")),
        )
