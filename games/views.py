"""What a position looks like, as data. Every game maps onto one of these, so none needs its own widget."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from enum import IntEnum
from functools import cache
from typing import NamedTuple, Self

from games.options import Size
from games.text import letters


class Piece(IntEnum):
    """What stands on a place."""

    EMPTY = 0
    FIRST = 1
    SECOND = 2
    NEUTRAL = 3

    @staticmethod
    def of(side: int) -> "Piece":
        """Return the piece of a side."""
        return Piece.FIRST if side == 0 else Piece.SECOND

    @property
    def exchanged(self) -> "Piece":
        """The other side's piece. A neutral piece or an empty place stays as it is."""
        if self is Piece.FIRST:
            return Piece.SECOND
        if self is Piece.SECOND:
            return Piece.FIRST
        return self


@cache
def counter_name(heap: int, place: int) -> str:
    """Return the pick for a heap's counter, counted from 1 at the left: `b3`."""
    return f"{letters(heap)}{place}"


def square_name(column: int, row: int) -> str:
    """Return the name of a square, whose column and row count from 0: (1, 2) is `b3`."""
    return f"{letters(column)}{row + 1}"


def square_of(heaps: Iterable[int]) -> str:
    """Return the name of the square where Wythoff's queen stands for these heaps: `3,5`."""
    return ",".join(map(str, heaps))


@dataclass(frozen=True)
class View:
    """The base of every kind of board."""

    has_colours = True
    """Whether the sides have pieces of their own."""
    names_places = True
    """Whether the name of a place says where it is."""

    def negated(self) -> Self:
        """Return the same board with the colours exchanged."""
        return self


@dataclass(frozen=True)
class HeapsView(View):
    """Rows of counters, one row a heap."""

    heaps: tuple[int, ...]
    room: tuple[int, ...]
    """How many places to keep for each heap, so that the board does not jump as it shrinks."""
    lettered: bool = True  # Whether each heap has its letter beside it.
    shows_taken: bool = True
    """Whether the empty places once held counters."""
    fallen: frozenset[str] | None = None
    """The pins that are down, if the counters are pins. A row of pins keeps its gaps."""
    splits: bool = field(default=False, compare=False)
    """Whether the next pick splits a heap before a counter, or merges heaps by a first counter."""
    has_colours = names_places = False


@dataclass(frozen=True)
class GridView(View):
    """A rectangle of squares, with a piece on some."""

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
        return replace(self, pieces={name: piece.exchanged for name, piece in self.pieces.items()})


@dataclass(frozen=True)
class DominoesView(View):
    """A rectangle of squares, each of them free, missing or under a domino."""

    size: Size
    free: frozenset[str]
    dominoes: tuple[tuple[str, str, Piece], ...]  # Each has two squares and an owner.

    def negated(self) -> Self:
        dominoes = tuple((one, other, piece.exchanged) for one, other, piece in self.dominoes)
        return replace(self, dominoes=dominoes)


@dataclass(frozen=True)
class BarView(View):
    """A bar of chocolate, whose square a1 is poisoned."""

    size: Size
    rows: tuple[int, ...]
    has_colours = False


@dataclass(frozen=True)
class QueenView(View):
    """A board with one queen. Squares are counted from 0 at the bottom left, and named like `3,5`."""

    size: Size
    queen: tuple[int, int]
    open: bool = False
    """Whether she may be put anywhere."""
    has_colours = names_places = False


class Edge(NamedTuple):
    """One edge of a Hackenbush tree."""

    name: str
    parent: int
    """The index of the edge beneath it, or -1 on the ground."""
    piece: Piece
    """Neutral for green, and empty where there is no edge any more."""


@dataclass(frozen=True)
class TreesView(View):
    """Trees that stand on the ground."""

    edges: tuple[Edge, ...]
    """Each comes after its parent."""

    def negated(self) -> Self:
        return replace(self, edges=tuple(edge._replace(piece=edge.piece.exchanged) for edge in self.edges))


@dataclass(frozen=True)
class OptionsView(View):
    """A bare value, with each side's options as a pick and a text."""

    text: str
    options: tuple[tuple[tuple[str, str], ...], ...]
    names_places = False


class Summand(NamedTuple):
    """One board of a sum."""

    prefix: str
    """What comes before the name of each place on this board: `p1:`."""
    caption: str
    note: str
    view: View


@dataclass(frozen=True)
class SumView(View):
    """Several boards side by side."""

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
    """A coordinate's letter or number, written beside the board."""

    text: str
    cell: Coord
    outward: Coord
    """The way from that cell to the edge where the label stands."""


@dataclass(frozen=True, eq=False)
class Lattice:
    """The layout of a board of hexagons, at axial coordinates."""

    cells: Mapping[Coord, str]
    rim: Mapping[Coord, Rim]
    labels: Sequence[Label]
    neighbours: Mapping[str, Sequence[str]]
    in_rows: Callable[[Coord], Coord]
    """Turns a coordinate into half-steps across and rows down. Neighbours differ by (±2, 0) or (±1, ±1)."""
    turns: bool = False
    """Whether it is a rhombus, which players like to see in different ways."""
    islands: bool = False
    """Whether the rim is made of separate islands, which are drawn wider than an edge."""


class Tile(NamedTuple):
    """The rectangle that stands for one cell of a tiling."""

    x: int
    y: int
    width: int
    height: int


Outline = tuple[tuple[float, float], ...]
"""The corners of a convex polygon, in order. The y axis points down."""


class RimCell(NamedTuple):
    """A cell just off a tiled board, which stands for a piece of its edge."""

    rim: Rim
    tile: Tile
    outline: Outline


@dataclass(frozen=True, eq=False)
class Tiling:
    """The layout of a board whose cells are not hexagons."""

    outlines: Mapping[str, Outline]
    tiles: Mapping[str, Tile]
    """For small drawings: rectangles of characters that touch exactly where their cells do."""
    rim: Sequence[RimCell]
    neighbours: Mapping[str, Sequence[str]]


@dataclass(frozen=True)
class CellsView(View):
    """The board of a connection game, with its stones."""

    layout: Lattice | Tiling
    pieces: Mapping[str, Piece]
    chain: frozenset[str] = frozenset()
    """The stones that have won."""
    neutral_next: bool = field(default=False, compare=False)
    """Whether the next pick places a neutral stone."""
