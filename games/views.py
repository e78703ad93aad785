"""What a position looks like, as data. Every game maps onto one of these, so none needs its own widget."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import IntEnum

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


@dataclass(frozen=True)
class GridView:
    size: Size
    pieces: Mapping[str, Piece]
    """The occupied squares by name; a1 is bottom left."""
    dead: frozenset[str] = frozenset()
    """Pieces that can never take part in a move again."""
    shows_takers: bool = False
    """Whether an emptied square keeps a mark of who emptied it."""


View = HeapsView | GridView
