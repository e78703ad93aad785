"""Which half-character pixels belong to which cell, for each way of tiling a board."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from games.connection.graph import around
from games.views import Coord, Lattice, Rim, Tile, Tiling
from tui.drawing.canvas import Point


class Scale(NamedTuple):
    in_rows: bool
    across: float
    """Characters for each half-step sideways."""
    down: int
    """Rows for each step down."""


@dataclass(frozen=True)
class Shape:
    centre: Point
    pixels: list[Point]
    """As columns and half-rows."""
    shade: int = 0


@dataclass(frozen=True, eq=False)
class Shapes:
    width: int
    height: int
    cells: Mapping[str, Shape]
    rim: list[tuple[Rim, Shape]]
    labels: list[tuple[str, Point, Rim | None]]


def placer(lattice: Lattice, scale: Scale) -> Callable[[Coord], Point]:
    project = lattice.in_rows if scale.in_rows or lattice.in_columns is None else lattice.in_columns

    def place(coord: Coord) -> Point:
        u, v = project(coord)
        return int(u * scale.across // 1), v * scale.down

    return place


def label_span(text: str, centre: Point) -> list[Point]:
    return [(centre[0] - len(text) // 2 + offset, centre[1]) for offset in range(len(text))]


@lru_cache(maxsize=64)
def hexagons(lattice: Lattice, scale: Scale) -> Shapes:
    """Each pixel goes to the nearest centre, measured as if the hexagons were regular."""
    place = placer(lattice, scale)
    x_unit, y_unit = (0.5, 0.866) if scale.in_rows else (0.866, 0.5)
    x_unit, y_unit = x_unit / scale.across, y_unit / (2 * scale.down)

    @lru_cache(maxsize=4)
    def outline(rivals: tuple[Point, ...]) -> list[Point]:
        def nearest(x: int, half_row: int) -> Point:
            return min(
                sorted([(0, 0), *rivals]),
                key=lambda to: ((x - to[0]) * x_unit) ** 2 + ((half_row - 0.5 - 2 * to[1]) * y_unit) ** 2,
            )

        reach = int(scale.across) + 2
        box = (
            (x, half) for x in range(-reach, reach + 1) for half in range(-2 * scale.down, 2 * scale.down + 2)
        )
        return [pixel for pixel in box if nearest(*pixel) == (0, 0)]

    def shape(coord: Coord) -> Shape:
        x, y = place(coord)
        rivals = tuple((there[0] - x, there[1] - y) for there in map(place, around(coord)))
        return Shape((x, y), [(x + dx, 2 * y + dy) for dx, dy in outline(rivals)], (coord[0] - coord[1]) % 3)

    cells = {name: shape(coord) for coord, name in lattice.cells.items()}
    rim = [(kind, shape(coord)) for coord, kind in lattice.rim.items()]
    if not lattice.islands:
        # On the flattest tiles there is no room beside the rim, so it is made thick enough to write on.
        rim = _thinned(rim, cells.values(), 2 if scale.in_rows and scale.down == 1 else 1)
    labels = [(label.text, place(label.near), lattice.rim.get(label.near)) for label in lattice.labels]
    return _moved_into_view(cells, rim, labels)


@lru_cache(maxsize=16)
def rectangles(tiling: Tiling, zoom: int) -> Shapes:
    def shape(tile: Tile) -> Shape:
        x, y, width, height = (zoom * length for length in tile[:4])
        pixels = [(x + dx, 2 * y + dy) for dx in range(width) for dy in range(2 * height)]
        return Shape((x + (width - 1) // 2, y + (height - 1) // 2), pixels, tile.shade)

    cells = {name: shape(tile) for name, tile in tiling.cells.items()}
    rim = _thinned([(kind, shape(tile)) for tile, kind in tiling.rim.items()], cells.values(), 1)
    return _moved_into_view(cells, rim, [])


def _thinned(rim: list[tuple[Rim, Shape]], cells: Iterable[Shape], thickness: int) -> list[tuple[Rim, Shape]]:
    board = {pixel for cell in cells for pixel in cell.pixels}
    steps = [(dx, dy) for dx in range(-thickness, thickness + 1) for dy in range(-thickness, thickness + 1)]
    return [
        (
            kind,
            Shape(
                shape.centre,
                [(x, y) for x, y in shape.pixels if any((x + dx, y + dy) in board for dx, dy in steps)],
            ),
        )
        for kind, shape in rim
    ]


def _moved_into_view(
    cells: Mapping[str, Shape], rim: list[tuple[Rim, Shape]], labels: list[tuple[str, Point, Rim | None]]
) -> Shapes:
    used = {
        (x, half // 2)
        for shape in [*cells.values(), *(shape for _, shape in rim)]
        for x, half in shape.pixels
    }
    used.update(point for text, centre, _ in labels for point in label_span(text, centre))
    columns, rows = zip(*used, strict=True)
    left, top = min(columns), min(rows)

    def moved(shape: Shape) -> Shape:
        pixels = [(x - left, half - 2 * top) for x, half in shape.pixels]
        return Shape((shape.centre[0] - left, shape.centre[1] - top), pixels, shape.shade)

    return Shapes(
        max(columns) - left + 1,
        max(rows) - top + 1,
        {name: moved(shape) for name, shape in cells.items()},
        [(kind, moved(shape)) for kind, shape in rim],
        [(text, (x - left, y - top), kind) for text, (x, y), kind in labels],
    )
