"""Where the cells, the edges and the labels of a hexagonal board fall on the screen."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import count
from math import ceil, floor, hypot
from typing import NamedTuple

from games.views import Coord, Lattice, Rim
from tui.drawing.canvas import Disc, Point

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
    disc: Disc = ()
    margin: float = 2.0
    """From the outermost cells to the edge, in widths of a character."""


@dataclass(frozen=True, eq=False)
class Plan:
    """Every scale is measured but only one is drawn, so the places are worked out on first use."""

    lattice: Lattice
    scale: Scale
    orientation: str
    corner: Point
    width: int
    height: int
    labels: list[tuple[str, Point, Rim | None]]
    """Each starts at its point."""

    def _place(self, coord: Coord) -> Point:
        x, y = _scaled(projection(self.lattice, self.orientation)(coord), self.scale)
        return x - self.corner[0], y - self.corner[1]

    def _spans(self, margin: float) -> Spans:
        spans, (left, top) = (
            _outline(_extent(self.lattice, self.orientation), self.scale, margin),
            self.corner,
        )
        return {y - 2 * top: range(it.start - 2 * left, it.stop - 2 * left) for y, it in spans.items()}

    @cached_property
    def cells(self) -> Mapping[str, Point]:
        return {name: self._place(coord) for coord, name in self.lattice.cells.items()}

    @cached_property
    def rim(self) -> list[tuple[Rim, Point]]:
        return [(rim, self._place(coord)) for coord, rim in self.lattice.rim.items()]

    @cached_property
    def inner(self) -> Spans:
        return self._spans(self.scale.margin or 1)

    @cached_property
    def outer(self) -> Spans:
        """The board with its edges."""
        return self._spans(_outer_margin(self.lattice, self.scale))

    @cached_property
    def even_row(self) -> int:
        """One whose cells lie on whole half-steps."""
        half_steps, _ = projection(self.lattice, self.orientation)((0, 0))
        return half_steps % 2 * self.scale.down + self._place((0, 0))[1]


def _scaled(steps: Coord, scale: Scale) -> Point:
    return floor(steps[0] * scale.across), steps[1] * scale.down


def _outer_margin(lattice: Lattice, scale: Scale) -> float:
    return scale.margin + _EDGE_WIDTH * (not lattice.islands) if scale.margin else 1


def projection(lattice: Lattice, orientation: str) -> Callable[[Coord], Coord]:
    if lattice.turns and orientation == "diamond":
        return lambda at: (at[0] + at[1], at[1] - at[0])
    if lattice.turns and orientation == "flipped":
        return lambda at: (lattice.in_rows(at)[0], -at[1])
    return lattice.in_rows


@lru_cache(maxsize=16)
def _extent(lattice: Lattice, orientation: str) -> list[tuple[int, int]]:
    """How far the stones reach along each of the bounds."""
    stones = [*lattice.cells, *(lattice.rim if lattice.islands else ())]
    steps = list(map(projection(lattice, orientation), stones))
    return [(min(along), max(along)) for along in ([a * u + b * v for u, v in steps] for a, b in _BOUNDS)]


def _outline(extent: list[tuple[int, int]], scale: Scale, margin: float) -> Spans:
    """Straight sides are calmer than the zigzag of the cells, which a terminal cannot draw finely."""
    spares = (margin * hypot(a / scale.across, b / (2 * scale.down)) for a, b in _BOUNDS)
    reach = [(least - spare, most + spare) for (least, most), spare in zip(extent, spares, strict=True)]
    (west, east), (top, bottom), (rising_west, rising_east), (falling_west, falling_east) = reach
    # Cells at half a character are drawn half a character to the left.
    shift, spans = 1 - scale.across % 1, {}
    for half_row in range(ceil(2 * top * scale.down + 0.5), floor(2 * bottom * scale.down + 0.5) + 1):
        v = (half_row - 0.5) / (2 * scale.down)
        left, right = (
            max(west, rising_west - v, falling_west + v),
            min(east, rising_east - v, falling_east + v),
        )
        spans[half_row] = range(
            round(2 * left * scale.across + shift), round(2 * right * scale.across + shift)
        )
    return spans


def _outward(start: Point, step: tuple[float, float], text: str) -> Iterator[Point]:
    (x, y), (dx, dy) = start, step
    overhang = (len(text) - 1) * (dx <= 0)
    for quarters in count(4):
        yield floor(x + dx * quarters / 4 + 0.5) - overhang, floor(y + dy * quarters / 4 + 0.5)


@lru_cache(maxsize=64)
def plan_of(lattice: Lattice, scale: Scale, orientation: str) -> Plan:
    """With a margin of 0, the labels stand where the edges would be."""
    project = projection(lattice, orientation)
    outer = _outline(_extent(lattice, orientation), scale, _outer_margin(lattice, scale))
    rows: Spans = {}
    for half_row, span in outer.items():
        other = rows.get(half_row // 2, range(span.stop // 2, span.start // 2))
        rows[half_row // 2] = range(min(span.start // 2, other.start), max((span.stop + 1) // 2, other.stop))
    # Labels above and below stay in line, even past a cut corner.
    ends = (min(rows), max(rows)) if scale.down > 1 else ()
    blocked = rows | {y: range(rows[y].start - 3, rows[y].stop + 3) for y in ends}
    labels, origin = [], project((0, 0))
    for text, cell, outward in lattice.labels:
        u, v = project(outward)
        step = (u - origin[0]) * scale.across, (v - origin[1]) * scale.down
        for x, y in _outward(_scaled(project(cell), scale), step, text):
            if x not in blocked.get(y, ()) and x + len(text) - 1 not in blocked.get(y, ()):
                break
        rim = lattice.rim.get((cell[0] + outward[0], cell[1] + outward[1]))
        labels.append((text, (x, y), None if lattice.islands else rim))
    used = [(x + dx, y) for text, (x, y), _ in labels for dx in (0, len(text) - 1)]
    used += [(x, y) for y, span in rows.items() for x in (span.start, span.stop - 1)]
    columns, lines = zip(*used, strict=True)
    left, top = min(columns), min(lines)
    moved = [(text, (x - left, y - top), rim) for text, (x, y), rim in labels]
    return Plan(
        lattice, scale, orientation, (left, top), max(columns) - left + 1, max(lines) - top + 1, moved
    )
