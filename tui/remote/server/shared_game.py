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
    """A game between two guests: its referee, and what the players have asked of each other."""

    guests: tuple[str, str]
    """The ids of the first and second player."""
    referee: Referee
    asking_back: Side | None = None
    want_hints: set[Side] = field(default_factory=set)
    event: str = ""
    """The round, if the game is of a tournament."""
    waiting_since: float | None = None
    """For a first move, or for the mover's return after a restart."""

    @property
    def over(self) -> bool:
        return self.referee.state.result is not None

    @property
    def hints_agreed(self) -> bool:
        return len(self.want_hints) == len(Side)

    @property
    def mover(self) -> str:
        return self.guests[self.referee.state.timeline.to_move]

    def side_of(self, guest: str) -> Side | None:
        return Side(self.guests.index(guest)) if guest in self.guests else None

    def _player(self, guest: str) -> Side:
        """Return the guest's side, or refuse them if they are watching or the game is over."""
        if (side := self.side_of(guest)) is None:
            raise IllegalMoveError("You are only watching this game.")
        if self.referee.state.result is not None:
            raise IllegalMoveError("The game is already over.")
        return side

    def play(self, guest: str, ply: int, move: Move) -> None:
        side = self._player(guest)
        if ply != self.referee.state.timeline.ply:
            raise IllegalMoveError("The position changed before your move arrived.")
        self.referee.play(side, move)
        if self.referee.state.paused:
            self.referee.pause(False)
        self.asking_back = None

    def grant(self, guest: str, wish: Wish) -> None:
        """Resign, vote on hints, or ask for, allow or refuse a take-back."""
        side = self._player(guest)
        if wish is Wish.RESIGN:
            self.referee.resign(side)
        elif self.event:
            raise IllegalMoveError("A tournament game has no hints and no take-backs.")
        elif wish is Wish.HINTS:
            self.want_hints ^= {side}
        elif wish is Wish.REFUSE:
            self.asking_back = None
        elif self.asking_back is side.other:
            self.referee.play_on_from(self.referee.state.timeline.at(self._last_turn(side.other)).cut())
            self.asking_back = None
        else:
            self._last_turn(side)
            self.asking_back = side

    def _last_turn(self, side: Side) -> int:
        """Return the ply at which a side last had the move."""
        timeline = self.referee.state.timeline
        for ply in reversed(range(timeline.ply)):
            if timeline.mover(ply) is side:
                return ply
        raise IllegalMoveError("You have no move to take back.")

    def mind_the_time(self, *, mover_is_in: bool, awaited: bool, grace: float) -> bool:
        """Check the flag, end a pause or forfeit a no-show, and return whether anything changed.

        `awaited` is whether anyone is there who waits for the mover, and `grace` is how long they must wait.
        """
        referee = self.referee
        state = self.referee.state
        if self.over or state.clock is None:
            return False
        if state.ticking_since is not None:
            return referee.check_flag()
        if not awaited or self.waiting_since is None:
            self.waiting_since = referee.now()
        overdue = referee.now() - self.waiting_since >= grace
        if state.paused and (mover_is_in or overdue):
            self.waiting_since = None
            referee.pause(False)
        elif self.event and overdue:
            referee.lose(state.timeline.to_move, Defeat.FORFEIT)
        return referee.state is not state

    def stored(self) -> str:
        record = write_record(record_of(self.referee.state), "json")
        more = {"event": self.event, "hints": sorted(self.want_hints)}
        return json.dumps({"version": VERSION, "guests": self.guests, "record": record, **more})

    @classmethod
    def restored(cls, text: bytes, now: Callable[[], float]) -> Self:
        """Read what `stored` wrote. Raises ValueError, KeyError or TypeError for an unusable file."""
        stored = json.loads(text)
        if stored["version"] != VERSION:
            raise ValueError("it comes from a newer version")
        first, second = stored["guests"]
        state = state_of(read_record(stored["record"]))
        # The clock stands where it did after the last move, and waits for the players.
        held = replace(state, paused=state.clock is not None and state.timeline.ply > 0)
        referee = Referee(held, opening=state.timeline.at(0).cut(), now=now)
        want_hints = {Side(side) for side in stored.get("hints", ())}
        return cls((first, second), referee, want_hints=want_hints, event=str(stored.get("event", "")))
