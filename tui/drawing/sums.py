"""The boards of a sum side by side, all at one scale, each under its number and its name."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from games.views import Summand, SumView
from tui.drawing.canvas import WHOLE, Canvas, Drawing, Point
from tui.drawing.look import Look
from tui.drawing.scene import Scene
from tui.drawing.signs import REGION

_SCALES = (7, 5, 4, 3, 2, 1)
_GAP = 3
_LONGEST_CAPTION = 28


class _Placed(NamedTuple):
    summand: Summand
    drawing: Drawing
    corner: Point


def _heading(summand: Summand, look: Look) -> list[str]:
    """Return the lines above a board: its caption, and perhaps what the first side does there."""
    caption = f"{summand.prefix[:-1]} {look.with_arrows(summand.caption)}"
    if len(caption) > _LONGEST_CAPTION:
        caption = caption[: _LONGEST_CAPTION - 3] + "..."
    return [caption, f"{look.stones[1]} {summand.note}"] if summand.note else [caption]


def sum_drawings(
    view: SumView, scene: Scene, look: Look, width: int, drawings: Callable[[Scene, Look, int], list[Drawing]]
) -> list[Drawing]:
    """Return the ways to draw a sum. `drawings` gives those of each of its boards."""
    choices = [drawings(scene.within(summand), look, width) for summand in view.summands]
    by_size = {}
    for scale in _SCALES:
        boards = [
            next((board for board in every if board.scale <= scale and board.width <= width), every[-1])
            for every in choices
        ]
        drawing = _arranged(view, boards, look, width)
        by_size[drawing.width, drawing.height] = drawing
    return list(by_size.values())


def _arranged(view: SumView, boards: list[Drawing], look: Look, width: int) -> Drawing:
    """Put the boards in a row, and start another row whenever that one is full."""
    placed = []
    x = top = right = bottom = 0
    for summand, board in zip(view.summands, boards, strict=True):
        heading = _heading(summand, look)
        room = max(board.width, *map(len, heading))
        if x and x + room > width:
            x, top = 0, bottom + 1
        placed.append(_Placed(summand, board, (x, top)))
        right = max(right, x + room)
        bottom = max(bottom, top + len(heading) + board.height)
        x += room + _GAP
    return Drawing(right, bottom, partial(_paint, placed))


def _paint(placed: list[_Placed], canvas: Canvas, scene: Scene) -> None:
    for summand, drawing, (left, top) in placed:
        top += _paint_heading(canvas, scene, summand, (left, top))
        board = Canvas(drawing.width, drawing.height, canvas.look)
        drawing.paint(board, scene.within(summand))
        for row, cells in zip(canvas.rows[top:], board.rows, strict=False):
            row[left : left + board.width] = cells
        prefix = summand.prefix
        canvas.hits |= {(left + x, top + y): prefix + pick for (x, y), pick in board.hits.items()}
        canvas.centres |= {prefix + pick: (left + x, top + y) for pick, (x, y) in board.centres.items()}


def _paint_heading(canvas: Canvas, scene: Scene, summand: Summand, corner: Point) -> int:
    """Write the lines above a board, and return how many they are."""
    look, palette, (left, top) = canvas.look, canvas.look.palette, corner
    name = summand.prefix[:-1]
    caption, *notes = _heading(summand, look)
    parts = scene.hints.parts
    if name in scene.hints.region and look.needs_shapes:
        caption = caption.replace(name, name.join(REGION), 1)
    if look.tiled and (name in scene.hints.region or name in scene.lit):
        canvas.stamp(corner, [(dx, 0, WHOLE) for dx in range(len(caption))], palette.region)
    elif look.tiled and len(parts) > 1:
        for number, part in enumerate(parts):
            if name in part:
                canvas.stamp(corner, [(dx, 0, WHOLE) for dx in range(len(name))], palette.tint(number))
    canvas.text(left, top, caption, palette.text, bold=True)
    for row, note in enumerate(notes, top + 1):
        canvas.text(left, row, note, palette.muted)
    return 1 + len(notes)
