"""Arrows between neighbouring squares, for moves that carry a stone from one to the other."""

from tui.drawing.canvas import Canvas, Point
from tui.drawing.palettes import ink_on

# By the direction across and down: the head, and the shaft. Then the same in ASCII.
_ARROWS = {(1, 0): "▶━>-", (-1, 0): "◀━<-", (0, 1): "▼┃v|", (0, -1): "▲┃^|"}
_SMALL_ARROWS = {(1, 0): "→>", (-1, 0): "←<", (0, 1): "↓v", (0, -1): "↑^"}


def _direction(start: Point, end: Point) -> Point:
    across, down = (max(min(to - origin, 1), -1) for origin, to in zip(start, end, strict=True))
    return (across, 0) if across else (0, down)


def arrow_sign(canvas: Canvas, start: Point, end: Point) -> str:
    """Return one character that points from a square towards another."""
    signs = _SMALL_ARROWS[_direction(start, end)]
    return signs[1] if canvas.look.ascii else signs[0]


def paint_arrow(canvas: Canvas, start: Point, end: Point, colour: str) -> None:
    """Paint an arrow between two centres. Where they touch, it stands on the first."""
    look = canvas.look
    dx, dy = _direction(start, end)
    signs = _ARROWS[dx, dy]
    head, shaft = (signs[2], signs[3]) if look.ascii else (signs[0], signs[1])
    ink, paper = (ink_on(colour), colour) if look.tiled else (colour, look.palette.background)
    length = abs(end[0] - start[0]) if dx else abs(end[1] - start[1])
    if length == 1:
        canvas.put(*start, (arrow_sign(canvas, start, end), ink, paper, True))
    # A level arrow leaves room for the brackets of both stones, where it can.
    steps = range(2, length - 1) if dx and length > 3 else range(1, length)
    for step in steps:
        x, y = start[0] + dx * step, start[1] + dy * step
        if dy and look.tiled:
            canvas.block((x, y), 2, 1, colour)
        canvas.put(x, y, (head if step == steps[-1] else shaft, ink, paper, True))
