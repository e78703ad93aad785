"""Everything that is true of a table at one moment."""

from dataclasses import dataclass, field, replace
from math import inf

from games.game import Result, Side
from games.records.clock import Clock
from games.records.record import Defeat
from games.timeline import Timeline
from games.variations import Tree

_MOVES_TO_GO = 25
HUMAN = "human"
COMPUTERS = ("easy", "medium", "hard", "best", "random", "greedy", "mirror", "tree")
"""The names in `ai.players.PLAYERS`, which would bring the whole search into a launch."""


@dataclass(frozen=True)
class Seat:
    player: str = HUMAN
    """`human`, or the name of a computer player."""
    name: str = ""
    wins: int = 0
    """Earlier games won at this table."""

    @property
    def human(self) -> bool:
        return self.player == HUMAN


@dataclass(frozen=True)
class TableState:
    timeline: Timeline
    seats: tuple[Seat, Seat]
    resigned: Side | None = None
    paused: bool = False
    remark: str = ""
    """What the computer had to say about its last move."""
    comment: str = ""
    """The note that came with an imported game."""
    notes: Tree | None = field(default=None, compare=False)
    """The variations that came with an imported game."""
    defeat: Defeat = Defeat.RESIGNATION
    """How the side in `resigned` lost."""
    number: int = 0
    """Goes up whenever what is played from now on is another game."""
    clock: Clock | None = None
    ticking_since: float | None = None
    """When the mover's clock was last read, if it is running."""

    def clock_at(self, now: float) -> Clock | None:
        """Return the clock as it stands now. Our computer pays its budget at most, and not for compiling."""
        if self.clock is None or self.ticking_since is None:
            return self.clock
        mover = self.timeline.to_move
        most = self.budget if self.seats[mover].player in COMPUTERS else inf
        return self.clock.with_more(mover, -min(now - self.ticking_since, most))

    @property
    def budget(self) -> float:
        """The seconds that a computer allows itself for this move. It always keeps most of what it has."""
        if self.clock is None:
            return inf
        left = self.clock.left[self.timeline.to_move]
        return min(left / _MOVES_TO_GO + 0.8 * self.clock.increment, left / 3)

    @property
    def result(self) -> Result | None:
        return self.timeline.winner if self.resigned is None else Result.won_by(self.resigned.other)

    @property
    def humans(self) -> list[Side]:
        return [side for side in Side if self.seats[side].human]

    @property
    def me(self) -> Side | None:
        """The side of the one person at the table, if there is exactly one."""
        return self.humans[0] if len(self.humans) == 1 else None

    @property
    def human_to_move(self) -> bool:
        return self.result is None and self.timeline.to_move in self.humans

    @property
    def computer_to_move(self) -> bool:
        return self.result is None and not self.paused and self.timeline.to_move not in self.humans

    def wins(self, side: Side) -> int:
        """Return the running score, this game included."""
        earlier = self.seats[side].wins
        return earlier + 1 if self.result is Result.won_by(side) else earlier


def named(seats: tuple[Seat, Seat]) -> tuple[Seat, Seat]:
    """Give names that tell the seats apart, and that follow them when they change sides."""

    def name(seat: Seat, number: int) -> str:
        if seats[0].human != seats[1].human:
            return "You" if seat.human else f"Computer ({seat.player})"
        if seat.human:
            return f"Player {number}"
        title = seat.player.title() if seat.player in COMPUTERS else str(seat.player)
        return f"{title} {number}" if seats[0].player == seats[1].player else title

    first, second = (
        replace(seat, name=seat.name or name(seat, number)) for number, seat in enumerate(seats, 1)
    )
    return first, second


def me_against(computer: str, my_side: Side) -> tuple[Seat, Seat]:
    return (Seat(), Seat(computer)) if my_side is Side.FIRST else (Seat(computer), Seat())
