"""Where the dots, the edges and the labels of a small hexagonal board fall on the screen."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import count
from math import ceil, floor, hypot
from typing import NamedTuple

from games.views import Coord, Lattice, Rim
from tui.drawing.canvas import Point

_BOUNDS = ((1, 0), (0, 1), (1, 1), (1, -1))
"""The directions, in half-steps, along which the board's outline is measured."""
_EDGE_WIDTH = 1.0
Spans = dict[int, range]
"""For each half-row, the half-columns of a shape."""


class Scale(NamedTuple):
    across: float
    """Characters for each half-step sideways."""
    down: int
    """Rows for each step down."""
    margin: float = 2.0
    """From the outermost cells to the edge, in columns. With 0, the labels stand where the edges would be."""


@dataclass(frozen=True, eq=False)
class Plan:
    """Every scale is measured but only one is drawn, so the places are worked out on first use."""

    lattice: Lattice
    scale: Scale
    orientation: str
    corner: Point
    """Where the top left corner lies, before everything is moved to put it at (0, 0)."""
    width: int
    height: int
    labels: list[tuple[str, Point, Rim | None]]
    """Each has its text, the point at which it starts, and the edge that it stands beyond."""

    def _place(self, coord: Coord) -> Point:
        x, y = _scaled(projection(self.lattice, self.orientation)(coord), self.scale)
        return x - self.corner[0], y - self.corner[1]

    def _spans(self, margin: float) -> Spans:
        left, top = self.corner
        spans = _outline(_extent(self.lattice, self.orientation), self.scale, margin)
        return {y - 2 * top: range(span.start - 2 * left, span.stop - 2 * left) for y, span in spans.items()}

    @cached_property
    def cells(self) -> Mapping[str, Point]:
        return {name: self._place(coord) for coord, name in self.lattice.cells.items()}

    @cached_property
    def rim(self) -> list[tuple[Rim, Point]]:
        return [(rim, self._place(coord)) for coord, rim in self.lattice.rim.items()]

    @cached_property
    def inner(self) -> Spans:
        """The board without its edges."""
        return self._spans(self.scale.margin or 1)

    @cached_property
    def outer(self) -> Spans:
        """The board with its edges."""
        return self._spans(_outer_margin(self.lattice, self.scale))


def is_diamond(lattice: Lattice, orientation: str) -> bool:
    """Return whether a board is drawn standing on a corner."""
    return lattice.turns and orientation == "diamond"


def projection(lattice: Lattice, orientation: str) -> Callable[[Coord], Coord]:
    """Return the function that turns a cell's coordinate into half-steps across and rows down."""
    if is_diamond(lattice, orientation):
        return lambda coord: (coord[0] + coord[1], coord[1] - coord[0])
    if lattice.turns and orientation == "flipped":
        return lambda coord: (lattice.in_rows(coord)[0], -coord[1])
    return lattice.in_rows


@lru_cache(maxsize=64)
def plan_of(lattice: Lattice, scale: Scale, orientation: str) -> Plan:
    rows = _whole_rows(_outline(_extent(lattice, orientation), scale, _outer_margin(lattice, scale)))
    blocked = dict(rows)
    if scale.down > 1:
        # Labels above and below stay in line, even past a cut corner.
        for y in (min(rows), max(rows)):
            blocked[y] = range(rows[y].start - 3, rows[y].stop + 3)
    project = projection(lattice, orientation)
    origin = project((0, 0))
    labels = []
    for text, cell, outward in lattice.labels:
        across, down = project(outward)
        step = (across - origin[0]) * scale.across, (down - origin[1]) * scale.down
        start = _first_free_place(text, _scaled(project(cell), scale), step, blocked)
        rim = None if lattice.islands else lattice.rim.get((cell[0] + outward[0], cell[1] + outward[1]))
        labels.append((text, start, rim))
    used = [(x + dx, y) for text, (x, y), _ in labels for dx in (0, len(text) - 1)]
    used += [(x, y) for y, span in rows.items() for x in (span.start, span.stop - 1)]
    xs, ys = zip(*used, strict=True)
    left, top = min(xs), min(ys)
    moved = [(text, (x - left, y - top), rim) for text, (x, y), rim in labels]
    return Plan(lattice, scale, orientation, (left, top), max(xs) - left + 1, max(ys) - top + 1, moved)


def _scaled(steps: Coord, scale: Scale) -> Point:
    return floor(steps[0] * scale.across), steps[1] * scale.down


def _outer_margin(lattice: Lattice, scale: Scale) -> float:
    if not scale.margin:
        return 1
    return scale.margin if lattice.islands else scale.margin + _EDGE_WIDTH


@lru_cache(maxsize=16)
def _extent(lattice: Lattice, orientation: str) -> list[tuple[int, int]]:
    """Return the least and the most that the board reaches along each of the bounds."""
    coords = [*lattice.cells, *lattice.rim] if lattice.islands else list(lattice.cells)
    steps = list(map(projection(lattice, orientation), coords))
    extent = []
    for across, down in _BOUNDS:
        along = [across * x + down * y for x, y in steps]
        extent.append((min(along), max(along)))
    return extent


def _outline(extent: list[tuple[int, int]], scale: Scale, margin: float) -> Spans:
    """Return the board's shape, with straight sides: the zigzag of its cells cannot be drawn so small."""
    spares = (margin * hypot(across / scale.across, down / (2 * scale.down)) for across, down in _BOUNDS)
    reach = [(least - spare, most + spare) for (least, most), spare in zip(extent, spares, strict=True)]
    (west, east), (top, bottom), (rising_west, rising_east), (falling_west, falling_east) = reach
    # Cells at half a character are drawn half a character to the left.
    shift = 1 - scale.across % 1
    spans = {}
    for half_row in range(ceil(2 * top * scale.down + 0.5), floor(2 * bottom * scale.down + 0.5) + 1):
        y = (half_row - 0.5) / (2 * scale.down)
        left = max(west, rising_west - y, falling_west + y)
        right = min(east, rising_east - y, falling_east + y)
        spans[half_row] = range(
            round(2 * left * scale.across + shift), round(2 * right * scale.across + shift)
        )
    return spans


def _whole_rows(spans: Spans) -> dict[int, range]:
    """Return the columns that a shape has any part of, for each row."""
    rows: dict[int, range] = {}
    for half_row, span in spans.items():
        start, stop = span.start // 2, (span.stop + 1) // 2
        if (upper := rows.get(half_row // 2)) is not None:
            start, stop = min(start, upper.start), max(stop, upper.stop)
        rows[half_row // 2] = range(start, stop)
    return rows


def _first_free_place(text: str, cell: Point, step: tuple[float, float], blocked: dict[int, range]) -> Point:
    """Return where a label starts: the first place clear of the board, going outward from its cell."""
    dx, dy = step
    overhang = len(text) - 1 if dx <= 0 else 0
    places = (
        (floor(cell[0] + dx * quarters / 4 + 0.5) - overhang, floor(cell[1] + dy * quarters / 4 + 0.5))
        for quarters in count(4)
    )
    return next(
        (x, y)
        for x, y in places
        if x not in blocked.get(y, ()) and x + len(text) - 1 not in blocked.get(y, ())
    )
