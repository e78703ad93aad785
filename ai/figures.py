"""The pictures that go with an explanation, as data. The hint panel and the command line each draw them."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from games.game import Side
from games.notation.compact import Compact, Dyadic


@dataclass(frozen=True)
class Figure:
    """The base of all figures. One with a `move` describes the position after that move."""

    def is_shown(self, *, with_moves: bool) -> bool:
        """Whether it has something to say, and gives away no move that is to be kept back."""
        return with_moves or not getattr(self, "move", None)

    @property
    def explains(self) -> bool:
        """Whether it is a reason for the verdict, and not only another way to state it."""
        return True


@dataclass(frozen=True)
class BinaryTable(Figure):
    """Named numbers to be written in binary, one above the other, with column sums and XOR."""

    rows: tuple[tuple[str, int], ...]
    caption: str = ""
    move: str | None = None
    """The move after which the table holds."""
    places: tuple[tuple[str, ...], ...] = ()
    """The part of the board that each row stands for."""

    @property
    def explains(self) -> bool:
        return len(self.places) != 1


@dataclass(frozen=True)
class SafeCounts(Figure):
    """A row of coins is safe when `count % period == safe_remainder`."""

    count: int
    period: int
    safe_remainder: int


@dataclass(frozen=True)
class Parities(Figure):
    """Heaps, each odd or even, and how many there are of them and of their stones."""

    heaps: tuple[int, ...]


@dataclass(frozen=True)
class Pairing(Figure):
    """Places that a half turn exchanges. Whatever is taken, its image can be taken in answer."""

    move: str | None
    """The move that makes it, if the winner is to move."""
    pairs: tuple[tuple[str, str], ...]


@dataclass(frozen=True)
class HeatMap(Figure):
    """The moves that a search thought worth its time, each with a heat from 0 to 1. An estimate."""

    heats: tuple[tuple[str, float], ...]

    def is_shown(self, *, with_moves: bool) -> bool:
        """Return False: only GTP front ends draw it, since a warm cell would look like advice."""
        return False

    @property
    def explains(self) -> bool:
        return False


@dataclass(frozen=True)
class Part:
    """A piece of the board that no move elsewhere can touch."""

    places: tuple[str, ...]
    """The first of them names it."""
    value: str
    """The printed value, or a summary of a long one. Empty while it is unknown."""
    working: str = ""
    """How the value comes about, where a line can say that."""


class Worth(NamedTuple):
    """What the coach needs to know of a value."""

    outcome_class: str
    stops: tuple[Dyadic, Dyadic]
    number: Dyadic | None
    """The value itself, if it is a number."""
    nimber: int | None
    """The size of the Nim heap that it equals, if there is one."""

    @property
    def is_hot(self) -> bool:
        return self.stops[0] > self.stops[1]

    @property
    def text(self) -> str:
        """The value in print if it is a number or a nimber, and otherwise nothing."""
        if self.number is not None:
            return str(self.number)
        return "" if self.nimber is None else str(Compact(star=self.nimber))


class Change(NamedTuple):
    """What one move does to its part, and to the whole."""

    places: tuple[str, ...]
    before: Worth
    after: Worth
    total: Worth | None
    """None if adding it up would take too long."""


class Accounts(NamedTuple):
    """The worth of a position, and what moves do to it. Where moves are very many, some are left out."""

    total: Worth
    changes: Mapping[str, Change]


@dataclass(frozen=True)
class Parts(Figure):
    """A position as a sum of parts, which are listed in reading order."""

    parts: tuple[Part, ...]
    total: str
    """Written like a part's value."""
    accounts: Accounts | None = field(default=None, compare=False)

    def is_shown(self, *, with_moves: bool) -> bool:
        return any(part.value for part in self.parts)

    @property
    def explains(self) -> bool:
        return len(self.parts) > 1 and all(part.value for part in self.parts)


@dataclass(frozen=True)
class Connection(Figure):
    """A proved win in a connection game. It holds even if the opponent gets every other empty cell."""

    colour: Side
    move: str | None
    """The move that makes it, if the winner is to move. The rest describes the board after that move."""
    chain: tuple[str, ...]
    pairs: tuple[tuple[str, str], ...]
    """When the opponent takes one cell of a pair, the winner takes the other."""
    room: tuple[str, ...]
    """Further cells that the winner needs, where the answers are too varied to be put in pairs."""


@dataclass(frozen=True)
class GrundyStrip(Figure):
    """The values of the heaps from 0 up, and the mex that gives the value of one of them."""

    values: tuple[int, ...]
    heap: int
    options: tuple[tuple[int, ...], ...]
    """For each move from that heap, the heaps that it leaves."""
    period: tuple[int, int] | None = None
    """Its length and where it starts, if it is proved."""
    on_counters: bool = False
    """Whether each counter on the board can carry the value of the heap that ends with it."""


@dataclass(frozen=True)
class GoldenPairs(Figure):
    """Wythoff's safe pairs, from the first, and two heaps to hold against them."""

    pairs: tuple[tuple[int, int], ...]
    heaps: tuple[int, ...]
