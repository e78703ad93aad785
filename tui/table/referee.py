"""The referee judges moves, keeps the score and the clock, and tells its watchers of every change."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace
from random import Random
from time import monotonic
from typing import Any

from ai.outside.names import Outside
from games.errors import IllegalMoveError
from games.game import Side
from games.records.clock import Clock
from games.records.record import Defeat
from games.timeline import Timeline
from tui.table.state import COMPUTERS, Seat, TableState, named

Watcher = Callable[[TableState], None]


class Referee:
    def __init__(
        self,
        state: TableState,
        *,
        seed: int | None = None,
        toss: bool = False,
        opening: Timeline | None = None,
        now: Callable[[], float] = monotonic,
    ) -> None:
        """With `toss`, chance decides who starts. New games begin at `opening`, by default here."""
        self.rng = Random(seed)
        self.opening = opening or state.timeline
        self.watchers: list[Watcher] = []
        self._toss = toss
        self.now = now
        self._clock_is_held = False
        self._clock_on_leaving: dict[int, Clock] = {}
        """By ply, so that going back to a position also takes back the time gained since."""
        self.state = replace(state, seats=self._tossed(named(state.seats)))

    def _change(self, **changes: Any) -> None:
        now = self.now()
        state = replace(self.state, **{"remark": "", "clock": self.state.clock_at(now), **changes})
        runs = (
            state.clock
            and state.result is None
            and not state.paused
            and not self._clock_is_held
            and state.timeline.ply > self.opening.ply
        )
        self.mirror(replace(state, ticking_since=now if runs else None))

    def mirror(self, state: TableState) -> None:
        """Take a state as it is, such as that of a table that is run elsewhere."""
        self.state = state
        for watcher in list(self.watchers):
            watcher(self.state)

    def read_clock(self) -> None:
        """Charge the mover for the time so far, and start the clock if it should be running."""
        if self.state.clock is not None:
            self._change(remark=self.state.remark)

    def hold_clock(self, held: bool) -> None:
        """Stop the clock without pausing the game, or let it run again."""
        self._clock_is_held = held
        self.read_clock()

    def _clock_for(self, ply: int) -> Clock | None:
        """Return the clock for going to another ply of this game: as it stood when that ply was left."""
        timeline = self.state.timeline
        clock = self.state.clock_at(self.now())
        if clock is None:
            return None
        self._clock_on_leaving[timeline.ply] = clock
        if ply in self._clock_on_leaving:
            return self._clock_on_leaving[ply]
        # Those moves were made before the game was loaded, so only their increments are known.
        for undone in range(max(ply, 1), timeline.ply):
            mover = timeline.mover(undone)
            spare = max(clock.left[mover] - 1, 0)
            clock = clock.with_more(mover, -min(clock.increment, spare))
        return clock

    @property
    def seconds_to_flag(self) -> float | None:
        """The seconds until the mover loses on time, or None if no clock that can run out is running."""
        state = self.state
        clock, mover = state.clock_at(self.now()), state.timeline.to_move
        can_fall = state.ticking_since is not None and state.seats[mover].player not in COMPUTERS
        return clock.left[mover] if clock and can_fall else None

    def check_flag(self) -> bool:
        """End the game if the mover's time has run out, and say whether it has."""
        if fallen := self.seconds_to_flag == 0:
            self.lose(self.state.timeline.to_move, Defeat.TIME)
        return fallen

    def _tossed(self, seats: tuple[Seat, Seat]) -> tuple[Seat, Seat]:
        return (seats[1], seats[0]) if self._toss and self.rng.randrange(2) else seats

    def play(self, side: Side, text: str, remark: str = "") -> None:
        if self.state.result is not None:
            raise IllegalMoveError("The game is already over.")
        if side is not self.state.timeline.to_move:
            raise IllegalMoveError("It is not your turn.")
        timeline = self.state.timeline.play(text)
        if not self.check_flag():
            clock = self.state.clock_at(self.now())
            if clock:
                earlier = self._clock_on_leaving.items()
                self._clock_on_leaving = {ply: then for ply, then in earlier if ply < timeline.ply}
                self._clock_on_leaving[self.state.timeline.ply] = clock
            if clock and self.state.ticking_since is not None:
                clock = clock.with_more(side, clock.increment)
            self._change(timeline=timeline, remark=remark, clock=clock)

    def _first_stop(self, plies: Iterable[int]) -> int | None:
        """The first of these plies at which a person is to move. With no person, any ply will do."""
        state = self.state
        return next(
            (ply for ply in plies if not state.humans or state.timeline.mover(ply) in state.humans), None
        )

    @property
    def can_undo(self) -> bool:
        earlier = reversed(range(self.state.timeline.ply))
        if self.state.resigned is not None:
            return not (self.state.clock and self.state.defeat is Defeat.TIME)
        return self._first_stop(earlier) is not None

    @property
    def can_redo(self) -> bool:
        return self.state.result is None and self.state.timeline.ply < len(self.state.timeline.moves)

    def undo(self) -> None:
        """Go back to a person's turn, so that the computer does not simply move again."""
        timeline = self.state.timeline
        if self.state.resigned is not None:
            self._change(resigned=None)
        elif (ply := self._first_stop(reversed(range(timeline.ply)))) is not None:
            self._change(timeline=timeline.at(ply), paused=not self.state.humans, clock=self._clock_for(ply))

    def redo(self) -> None:
        timeline = self.state.timeline
        if self.can_redo:
            ply = self._first_stop(range(timeline.ply + 1, len(timeline.moves)))
            if ply is None:
                ply = len(timeline.moves)
            self._change(timeline=timeline.at(ply), clock=self._clock_for(ply))

    def resign(self, side: Side | None = None) -> None:
        """By default, the one person at the table resigns, or else whoever is to move."""
        state = self.state
        if state.result is None and state.humans:
            self.lose(next(loser for loser in (side, state.me, state.timeline.to_move) if loser is not None))

    def lose(self, side: Side, defeat: Defeat = Defeat.RESIGNATION) -> None:
        self._change(resigned=side, defeat=defeat)

    def seat(self, side: Side, player: str) -> None:
        """Another computer player takes this side."""
        seats = list(self.state.seats)
        seats[side] = Seat(player, wins=seats[side].wins)
        self._change(seats=named((seats[0], seats[1])), paused=False)

    def pause(self, paused: bool) -> None:
        self._change(paused=paused)

    def resume(self, engines: Mapping[str, Outside]) -> None:
        """Go on with a paused game. A saved game only names its engine, so this is what lets one be run."""
        seats = list(self.state.seats)
        for side, seat in enumerate(seats):
            if not isinstance(seat.player, Outside) and seat.player in engines:
                seats[side] = replace(seat, player=engines[seat.player])
        self._change(seats=tuple(seats), paused=False)

    def play_on_from(self, timeline: Timeline) -> None:
        moves = self.state.timeline.moves
        branches = timeline.played[: len(moves)] != moves or self.state.resigned is not None
        clock = self._clock_for(timeline.ply)
        if clock and self.state.result:
            clock = clock.wound()
        self._clock_on_leaving.clear()
        number = self.state.number + 1 if branches else self.state.number
        self._change(timeline=timeline, resigned=None, paused=False, number=number, clock=clock)

    @property
    def untouched(self) -> bool:
        """Whether no person has moved yet."""
        timeline = self.state.timeline
        plies = range(self.opening.ply, timeline.ply)
        return (
            bool(self.state.humans) and timeline.ply >= self.opening.ply and self._first_stop(plies) is None
        )

    def switch_sides(self) -> None:
        """Change places. Before any person has moved, the game also starts again."""
        timeline = self.state.timeline
        restart = self.untouched and len(timeline.moves) <= self.opening.ply + 1
        if clock := self.state.clock_at(self.now()):
            clock = clock.wound() if restart else replace(clock, left=clock.left[::-1])
        self._clock_on_leaving.clear()
        self._change(
            seats=self.state.seats[::-1], timeline=self.opening if restart else timeline, clock=clock
        )

    @property
    def first_position(self) -> Timeline:
        """Where a new game begins."""
        return self.opening if self.opening.winner is None else self.opening.at(0).cut()

    def play_again(self) -> None:
        first, second = (replace(self.state.seats[side], wins=self.state.wins(side)) for side in Side)
        seats, number = self._tossed((first, second)), self.state.number + 1
        clock = self.state.clock and self.state.clock.wound()
        self._clock_on_leaving.clear()
        self.mirror(TableState(self.first_position, seats, number=number, clock=clock))
