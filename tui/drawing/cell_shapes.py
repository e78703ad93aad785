"""Where the cells of a connection game fall on the screen, when each is drawn in its true shape."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from math import ceil, floor
from statistics import fmean
from typing import NamedTuple

from games.connection.graph import AROUND, around
from games.game import Pick
from games.views import Coord, Lattice, Outline, Rim, Tiling
from tui.drawing.canvas import Point
from tui.drawing.lattice_plan import projection
from tui.drawing.mosaic import Mosaic

_ROOM_FOR_NAMES = 12


class EdgeLabel(NamedTuple):
    text: str
    start: Point
    rim: Rim | None


@dataclass(frozen=True, eq=False)
class Shapes:
    """Every size is measured but only one is drawn, so the mosaic is made on first use."""

    width: int
    height: int
    cells: Mapping[Pick, Outline]
    centres: Mapping[Pick, Point]
    rim: Sequence[tuple[Rim, Outline]]
    rim_width: int
    labels: Sequence[EdgeLabel]
    names_cells: bool = False
    """Whether each empty cell bears its name, since no labels at the edge could tell it."""

    @cached_property
    def mosaic(self) -> Mosaic:
        return Mosaic((self.width, self.height), self.cells, self.rim, self.rim_width)


def middle_of(outline: Outline) -> tuple[float, float]:
    """Return the centre of gravity of a polygon."""
    sides = list(zip(outline, outline[1:] + outline[:1], strict=True))
    weights = [x * to_y - to_x * y for (x, y), (to_x, to_y) in sides]
    across = fmean([x + to_x for (x, _), (to_x, _) in sides], weights)
    down = fmean([y + to_y for (_, y), (_, to_y) in sides], weights)
    return across / 3, down / 3


@lru_cache(maxsize=32)
def hexagons(lattice: Lattice, orientation: str, across: int, down: int) -> Shapes:
    """Return a board of hexagons, with so many columns for a half-step and rows for a step down."""
    project = projection(lattice, orientation)

    def centre(coord: Coord) -> Point:
        half_steps, rows = project(coord)
        return half_steps * across, rows * down

    # A corner is the middle of the three cells that meet there.
    origin_x, origin_y = centre((0, 0))
    steps = [(x - origin_x, y - origin_y) for x, y in map(centre, AROUND)]
    corners = [
        ((x + next_x) / 3, (y + next_y) / 3)
        for (x, y), (next_x, next_y) in zip(steps, steps[1:] + steps[:1], strict=True)
    ]

    def outline(coord: Coord) -> Outline:
        x, y = centre(coord)
        return tuple((x + dx, y + dy) for dx, dy in corners)

    labels = []
    for text, cell, outward in lattice.labels:
        beyond = (cell[0] + outward[0], cell[1] + outward[1])
        (x, y), (cell_x, cell_y) = centre(beyond), centre(cell)
        if lattice.islands:
            # The label stands past the island.
            x, y = (x + 2 * _sign(x - cell_x), y) if y == cell_y else (x, y - _sign(y - cell_y) * (down - 1))
        elif down == 2 and y > cell_y:
            # At this size the lower edge reaches into the row of the cells beyond it.
            y += 1
        start = x - len(text) + 1 if x < cell_x and y == cell_y else x
        labels.append(EdgeLabel(text, (start, y), None if lattice.islands else lattice.rim.get(beyond)))
    cells = {name: outline(coord) for coord, name in lattice.cells.items()}
    rim = [(_shown_rim(lattice, coord), outline(coord)) for coord in lattice.rim]
    return _framed(cells, rim, 2 if lattice.islands else 1, labels)


@lru_cache(maxsize=32)
def polygons(tiling: Tiling, columns: int) -> Shapes:
    """Return a tiling with so many columns to its unit of length. A row is as tall as two columns."""

    def scaled(outline: Outline) -> Outline:
        return tuple((x * columns, y * columns / 2) for x, y in outline)

    cells = {name: scaled(outline) for name, outline in tiling.outlines.items()}
    shapes = _framed(cells, [(cell.rim, scaled(cell.outline)) for cell in tiling.rim], 1, labels=[])
    return replace(shapes, names_cells=columns >= _ROOM_FOR_NAMES)


def _shown_rim(lattice: Lattice, coord: Coord) -> Rim:
    """Return what to draw just off the board. A corner's colour must not reach along the cells beside it."""
    touched = sum(near in lattice.cells for near in around(coord))
    return Rim.SIDE if lattice.rim[coord] is Rim.CORNER and touched > 1 else lattice.rim[coord]


def _sign(number: int) -> int:
    return max(min(number, 1), -1)


def _framed(
    cells: Mapping[Pick, Outline], rim: list[tuple[Rim, Outline]], rim_width: int, labels: list[EdgeLabel]
) -> Shapes:
    """Move everything so that it starts at the top left corner, and measure it."""
    xs = [x + way * rim_width for outline in cells.values() for x, _ in outline for way in (-1, 1)]
    ys = [y + way * rim_width / 2 for outline in cells.values() for _, y in outline for way in (-1, 1)]
    xs += [label.start[0] + dx for label in labels for dx in (0, len(label.text) - 1)]
    ys += [label.start[1] for label in labels]
    left, top = floor(min(xs) + 0.5), floor(min(ys) + 0.9)

    def moved(outline: Outline) -> Outline:
        return tuple((x - left, y - top) for x, y in outline)

    cells = {name: moved(outline) for name, outline in cells.items()}
    middles = {name: middle_of(outline) for name, outline in cells.items()}
    return Shapes(
        width=ceil(max(xs) - 0.25) - left + 1,
        height=ceil(max(ys) - 0.5) - top + 1,
        cells=cells,
        centres={name: (round(x), round(y - 0.1)) for name, (x, y) in middles.items()},
        rim=[(edge, moved(outline)) for edge, outline in rim],
        rim_width=rim_width,
        labels=[label._replace(start=(label.start[0] - left, label.start[1] - top)) for label in labels],
    )
