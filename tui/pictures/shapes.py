"""What a picture is made of. A cell is one unit across, and y grows downwards."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

Point = tuple[float, float]
INK, FAINT, PAPER, GREEN = "#222222", "#888888", "#ffffff", "#3f9b3f"
_LETTER_WIDTH = 0.6


class Circle(NamedTuple):
    centre: Point
    radius: float
    fill: str | None
    stroke: str | None = INK


class Polygon(NamedTuple):
    points: Sequence[Point]
    fill: str | None
    stroke: str | None = FAINT


class Line(NamedTuple):
    points: Sequence[Point]
    stroke: str
    width: float


class Words(NamedTuple):
    centre: Point
    text: str
    size: float = 0.4
    fill: str = INK


Shape = Circle | Polygon | Line | Words


class Box(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float


def rectangle(
    centre: Point, width: float, height: float, fill: str | None, stroke: str | None = FAINT
) -> Polygon:
    x, y = centre
    corners = ((-1, -1), (1, -1), (1, 1), (-1, 1))
    return Polygon([(x + dx * width / 2, y + dy * height / 2) for dx, dy in corners], fill, stroke)


def _extremes(shape: Shape) -> Sequence[Point]:
    if isinstance(shape, Circle):
        return rectangle(shape.centre, 2 * shape.radius, 2 * shape.radius, None).points
    if isinstance(shape, Words):
        letters = sum(1 if char.isascii() else 1.7 for char in shape.text)
        return rectangle(shape.centre, letters * shape.size * _LETTER_WIDTH, shape.size, None).points
    return shape.points


def box_of(shapes: Sequence[Shape]) -> Box:
    xs, ys = zip(*([point for shape in shapes for point in _extremes(shape)] or [(0, 0)]), strict=True)
    return Box(min(xs), min(ys), max(xs), max(ys))


def moved(shapes: Sequence[Shape], dx: float, dy: float) -> Iterator[Shape]:
    for shape in shapes:
        if isinstance(shape, Circle | Words):
            yield shape._replace(centre=(shape.centre[0] + dx, shape.centre[1] + dy))
        else:
            yield shape._replace(points=[(x + dx, y + dy) for x, y in shape.points])
