"""A game between two guests, as the server holds it."""

import json
from dataclasses import dataclass, field
from typing import Self

from games.errors import IllegalMoveError
from games.game import Move, Side
from games.records import read_record, write_record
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
        self.asking_back = None

    def grant(self, guest: str, wish: Wish) -> None:
        side = self._player(guest)
        if wish is Wish.RESIGN:
            self.table.resign(side)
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

    def stored(self) -> str:
        record = write_record(record_of(self.table.state), "json")
        return json.dumps({"version": VERSION, "guests": self.guests, "record": record})

    @classmethod
    def restored(cls, text: bytes) -> Self:
        """Raises ValueError, KeyError or TypeError for a file that this version cannot use."""
        stored = json.loads(text)
        if stored["version"] != VERSION:
            raise ValueError("it comes from a newer version")
        first, second = stored["guests"]
        return cls((first, second), Referee(state_of(read_record(stored["record"]))))
