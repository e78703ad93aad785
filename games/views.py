"""What a position looks like, as data. Every game maps onto one of these, so none needs its own widget."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from enum import IntEnum
from functools import cache
from typing import NamedTuple, Self

from games.options import Size
from games.text import letters


class Piece(IntEnum):
    EMPTY = 0
    FIRST = 1
    SECOND = 2
    NEUTRAL = 3


@cache
def counter_name(heap: int, place: int) -> str:
    """The pick for a heap's counter, counted from 1 at the left: `b3`."""
    return f"{letters(heap)}{place}"


def square_name(column: int, row: int) -> str:
    return f"{letters(column)}{row + 1}"


def square_of(heaps: Iterable[int]) -> str:
    """Where Wythoff's queen stands for these heaps: `3,5`."""
    return ",".join(map(str, heaps))


@dataclass(frozen=True)
class View:
    has_colours = True
    """Whether the sides have pieces of their own."""
    names_places = True
    """Whether the name of a place says where it is."""

    def negated(self) -> Self:
        """The same board with the colours exchanged."""
        return self


def _exchanged(piece: Piece) -> Piece:
    return Piece(Piece.NEUTRAL - piece) if piece in (Piece.FIRST, Piece.SECOND) else piece


@dataclass(frozen=True)
class HeapsView(View):
    heaps: tuple[int, ...]
    room: tuple[int, ...]
    """How many places to keep for each heap, so that the board does not jump as it shrinks."""
    lettered: bool = True
    shows_taken: bool = True
    """Whether the empty places once held counters."""
    fallen: frozenset[str] | None = None
    """In rows of pins: the gaps."""
    has_colours = names_places = False


@dataclass(frozen=True)
class GridView(View):
    size: Size
    pieces: Mapping[str, Piece]
    """The occupied squares by name; a1 is bottom left."""
    dead: frozenset[str] = frozenset()
    """Pieces that can never take part in a move again."""
    shows_takers: bool = False
    """Whether an emptied square keeps a mark of who emptied it."""

    @property
    def has_colours(self) -> bool:  # type: ignore[override]
        return not self.shows_takers

    def negated(self) -> Self:
        return replace(self, pieces={name: _exchanged(piece) for name, piece in self.pieces.items()})


@dataclass(frozen=True)
class DominoesView(View):
    size: Size
    free: frozenset[str]
    dominoes: tuple[tuple[str, str, Piece], ...]

    def negated(self) -> Self:
        return replace(self, dominoes=tuple((*it[:2], _exchanged(it[2])) for it in self.dominoes))


@dataclass(frozen=True)
class BarView(View):
    """A bar of chocolate, whose square a1 is poisoned."""

    size: Size
    rows: tuple[int, ...]
    has_colours = False


@dataclass(frozen=True)
class QueenView(View):
    """Squares are counted from 0 at the bottom left, and named like `3,5`."""

    size: Size
    queen: tuple[int, int]
    open: bool = False
    """Whether she may be put anywhere."""
    has_colours = names_places = False


class Edge(NamedTuple):
    name: str
    parent: int
    """The index of the edge beneath it, or -1 on the ground."""
    piece: Piece
    """Neutral for green, and empty where there is no edge any more."""


@dataclass(frozen=True)
class TreesView(View):
    edges: tuple[Edge, ...]
    """Each comes after its parent."""

    def negated(self) -> Self:
        return replace(self, edges=tuple(edge._replace(piece=_exchanged(edge.piece)) for edge in self.edges))


@dataclass(frozen=True)
class OptionsView(View):
    """A bare value, with each side's options as a pick and a text."""

    text: str
    options: tuple[tuple[tuple[str, str], ...], ...]
    names_places = False


class Summand(NamedTuple):
    prefix: str
    """It comes before the name of each of its places."""
    caption: str
    note: str
    view: View


@dataclass(frozen=True)
class SumView(View):
    summands: tuple[Summand, ...]
    names_places = False


Coord = tuple[int, int]


class Rim(IntEnum):
    """What lies just off a board of cells: one colour's edge, or a side or corner open to both."""

    FIRST = 0
    SECOND = 1
    SIDE = 2
    CORNER = 3


class Label(NamedTuple):
    text: str
    cell: Coord
    outward: Coord
    """The way from that cell to the edge where the label stands."""


@dataclass(frozen=True, eq=False)
class Lattice:
    """Hexagons at axial coordinates."""

    cells: Mapping[Coord, str]
    rim: Mapping[Coord, Rim]
    labels: Sequence[Label]
    neighbours: Mapping[str, Sequence[str]]
    in_rows: Callable[[Coord], Coord]
    """To half-steps across and rows down. Neighbours land at (2, 0) and (1, 1), give or take signs."""
    turns: bool = False
    """Whether it is a rhombus, which players like to see in different ways."""
    islands: bool = False
    """Whether the rim is made of real stones."""


class Tile(NamedTuple):
    x: int
    y: int
    width: int
    height: int


@dataclass(frozen=True, eq=False)
class Tiling:
    """Rectangles that touch exactly where their cells do."""

    cells: Mapping[str, Tile]
    rim: Mapping[Tile, Rim]
    labels: Mapping[Tile, str]
    """For some tiles of the rim."""
    neighbours: Mapping[str, Sequence[str]]


@dataclass(frozen=True)
class CellsView(View):
    layout: Lattice | Tiling
    pieces: Mapping[str, Piece]
    chain: frozenset[str] = frozenset()
    """The stones that have won."""
    neutral_next: bool = field(default=False, compare=False)
    """Whether the next pick places a neutral stone."""
