"""Polygons drawn in block signs, with a thin gutter between them: the cells of the connection games."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cache, cached_property, lru_cache
from itertools import product
from math import ceil
from typing import NamedTuple

from games.game import Pick
from games.views import Outline, Rim
from tui.drawing.canvas import Canvas, Cell, Point, two_coloured

Owner = Pick | Rim | None
"""What covers a quarter of a character: a cell, an edge of the board, or nothing."""
Quarter = tuple[Owner, Owner]
"""A quarter's owner twice, or in a gutter the two cells that it parts."""
_QUARTER_OFFSETS = ((0, 0), (1, 0), (0, 1), (1, 1))
# A gutter takes a cell's last quarter to the right and below, so the cells are moved a little that way.
_NUDGE = 0.24


class Fill(NamedTuple):
    colour: str
    joins: bool = False
    """Whether the gutter closes towards a neighbour of the same colour, as it does between stones."""


class _Patch(NamedTuple):
    """The characters that one cell has a part in."""

    owners: tuple[Owner, ...]
    chars: tuple[tuple[Point, tuple[Quarter, ...]], ...]


class Mosaic:
    """Outlines are in columns and rows, and the middle of character (x, y) is the point (x, y)."""

    def __init__(
        self, size: Point, cells: Mapping[Pick, Outline], rim: Sequence[tuple[Rim, Outline]], rim_width: int
    ) -> None:
        """Of the rim's outlines, only a band is drawn, `rim_width` columns wide."""
        owners: dict[Point, Owner] = {}
        for name, outline in cells.items():
            owners.update(dict.fromkeys(_quarters_inside(outline), name))
        band = _band(owners, rim, rim_width)
        self._size = size
        self._chars = _characters(
            _with_gutters(owners) | {point: (edge, edge) for point, edge in band.items()}
        )
        self._painted_patch = lru_cache(maxsize=4096)(self._paint_patch)

    @cached_property
    def _patches(self) -> dict[Pick, _Patch]:
        """Not needed until a cell is filled, so an empty board appears sooner."""
        return _patches(self._chars)

    def hits(self) -> dict[Point, Pick]:
        """Return the cell that has most of each character."""
        hits = {}
        for point, quarters in self._chars.items():
            if cells := [owner for owner, _ in quarters if isinstance(owner, str)]:
                hits[point] = max(cells, key=cells.count)
        return hits

    def paint_all(self, canvas: Canvas, fills: Mapping[Owner, Fill]) -> None:
        """Paint every cell and the rim. `fills` must have each owner, and the background under None."""
        for (x, y), quarters in self._chars.items():
            canvas.put(x, y, _character(quarters, fills))

    def repaint(self, canvas: Canvas, cell: Pick, fills: Mapping[Owner, Fill]) -> None:
        """Paint one cell again, with the gutters around it."""
        nearby = tuple(fills[owner] for owner in self._patches[cell].owners)
        for x, y, char in self._painted_patch(cell, nearby):
            canvas.rows[y][x] = char

    def _paint_patch(self, cell: Pick, nearby: tuple[Fill, ...]) -> list[tuple[int, int, Cell]]:
        patch, (width, height) = self._patches[cell], self._size
        fills = dict(zip(patch.owners, nearby, strict=True))
        return [
            (x, y, _character(quarters, fills))
            for (x, y), quarters in patch.chars
            if 0 <= x < width and 0 <= y < height
        ]


def _quarters_inside(outline: Outline) -> Iterator[Point]:
    """Yield the quarters whose middles lie in a convex polygon."""
    corners = [(2 * (x + _NUDGE) + 0.5, 2 * (y + _NUDGE) + 0.5) for x, y in outline]
    sides = list(zip(corners, corners[1:] + corners[:1], strict=True))
    heights = [y for _, y in corners]
    for row in range(ceil(min(heights)), ceil(max(heights))):
        crossings = [
            x + (row - y) * (to_x - x) / (to_y - y)
            for (x, y), (to_x, to_y) in sides
            if min(y, to_y) <= row < max(y, to_y)
        ]
        yield from ((column, row) for column in range(ceil(min(crossings)), ceil(max(crossings))))


def _band(board: Mapping[Point, Owner], rim: Sequence[tuple[Rim, Outline]], width: int) -> dict[Point, Rim]:
    """Return the quarters of the rim that lie close to the board."""
    reach = list(product(range(-2 * width + 1, 2 * width), range(-width, width + 1)))
    return {
        (x, y): edge
        for edge, outline in rim
        for x, y in _quarters_inside(outline)
        if (x, y) not in board and any((x + dx, y + dy) in board for dx, dy in reach)
    }


def _with_gutters(owners: Mapping[Point, Owner]) -> dict[Point, Quarter]:
    """Make a gutter of each quarter that has another cell to its right or below it."""
    quarters: dict[Point, Quarter] = {}
    for (x, y), owner in owners.items():
        beside = owners.get((x + 1, y), owner)
        below = owners.get((x, y + 1), owner)
        neighbour = below if beside == owner else beside
        quarters[x, y] = owner, neighbour
    return quarters


def _characters(quarters: Mapping[Point, Quarter]) -> dict[Point, tuple[Quarter, ...]]:
    return {
        (x, y): tuple(quarters.get((2 * x + dx, 2 * y + dy), (None, None)) for dx, dy in _QUARTER_OFFSETS)
        for x, y in {(column // 2, row // 2) for column, row in quarters}
    }


def _patches(chars: Mapping[Point, tuple[Quarter, ...]]) -> dict[Pick, _Patch]:
    shares: dict[Owner, list[tuple[Point, tuple[Quarter, ...]]]] = {}
    for point, quarters in chars.items():
        for owner in {owner for quarter in quarters for owner in quarter}:
            shares.setdefault(owner, []).append((point, quarters))
    patches = {}
    for cell, share in shares.items():
        if isinstance(cell, str):
            owners = {None, *(owner for _, quarters in share for quarter in quarters for owner in quarter)}
            patches[cell] = _Patch(tuple(owners), tuple(share))
    return patches


def _character(quarters: tuple[Quarter, ...], fills: Mapping[Owner, Fill]) -> Cell:
    shown = []
    for owner, other in quarters:
        fill = fills[owner]
        is_gutter = owner != other and not (fill.joins and fill == fills[other])
        shown.append(fills[None] if is_gutter else fill)
    return _in_two_colours(tuple(shown), fills[None])


@cache
def _in_two_colours(quarters: tuple[Fill, ...], background: Fill) -> Cell:
    """Return the nearest character. Of three colours, a stone's or the commonest stays, and the gutter's."""
    first, *others = sorted(
        dict.fromkeys(quarters), key=lambda fill: (not fill.joins, fill == background, -quarters.count(fill))
    )
    if not others:
        return " ", first.colour, first.colour, False
    second = background if background in others else others[0]
    mask = sum(1 << bit for bit, fill in enumerate(quarters) if fill == first)
    return two_coloured(mask, first.colour, second.colour)
