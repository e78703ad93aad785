"""What a position looks like, as data. Every game maps onto one of these, so none needs its own widget."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from enum import IntEnum
from typing import NamedTuple

from games.options import Size
from games.text import letters


class Piece(IntEnum):
    EMPTY = 0
    FIRST = 1
    SECOND = 2
    NEUTRAL = 3


def counter_name(heap: int, place: int) -> str:
    """The pick for a heap's counter, counted from 1 at the left: `b3`."""
    return f"{letters(heap)}{place}"


def square_name(column: int, row: int) -> str:
    return f"{letters(column)}{row + 1}"


@dataclass(frozen=True)
class HeapsView:
    heaps: tuple[int, ...]
    room: tuple[int, ...]
    """How many places to keep for each heap, so that the board does not jump as it shrinks."""
    lettered: bool = True
    shows_taken: bool = True
    """Whether the empty places once held counters."""
    has_colours = names_places = False


@dataclass(frozen=True)
class GridView:
    size: Size
    pieces: Mapping[str, Piece]
    """The occupied squares by name; a1 is bottom left."""
    dead: frozenset[str] = frozenset()
    """Pieces that can never take part in a move again."""
    shows_takers: bool = False
    """Whether an emptied square keeps a mark of who emptied it."""
    names_places = True

    @property
    def has_colours(self) -> bool:
        return not self.shows_takers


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
class CellsView:
    layout: Lattice | Tiling
    pieces: Mapping[str, Piece]
    chain: frozenset[str] = frozenset()
    """The stones that have won."""
    neutral_next: bool = field(default=False, compare=False)
    """Whether the next pick places a neutral stone."""
    has_colours = names_places = True


View = HeapsView | GridView | CellsView
