"""The boards of a sum side by side, each under its number and its term."""

from collections.abc import Callable
from functools import partial

from games.views import Summand, SumView
from tui.drawing.canvas import WHOLE, Canvas, Drawing, Point
from tui.drawing.look import Look
from tui.drawing.scene import Scene

_HEIGHTS = (28, 20, 14, 10, 7, 5, 3, 0)
_GAP, _LEAST_WIDTH, _LONGEST_CAPTION = 3, 10, 26
_Placed = list[tuple[Summand, Drawing, Point]]


def _caption(summand: Summand, look: Look) -> str:
    text = f"{summand.prefix[:-1]} {look.with_arrows(summand.caption)}"
    return text if len(text) <= _LONGEST_CAPTION else text[: _LONGEST_CAPTION - 3] + "..."


def _note(summand: Summand, look: Look) -> str:
    return summand.note and f"{look.stones[1]} {summand.note}"


def sum_drawings(
    view: SumView, scene: Scene, look: Look, width: int, drawings: Callable[[Scene, Look, int], list[Drawing]]
) -> list[Drawing]:
    choices, found = [drawings(scene.within(it), look, width) for it in view.summands], {}
    # Side by side, where that leaves each board a fair width.
    share = width // max(min(len(choices), width // _LONGEST_CAPTION), 1) - _GAP
    for most in _HEIGHTS:
        placed, x, top, bottom, right = [], 0, 0, 0, 0
        for summand, every in zip(view.summands, choices, strict=True):
            board = next(
                (it for it in every if it.height <= most and it.width <= min(share, 3 * most + _LEAST_WIDTH)),
                every[-1],
            )
            room = max(board.width, len(_caption(summand, look)) + 1, len(_note(summand, look)))
            if x and x + room > width:
                x, top = 0, bottom + 1
            placed.append((summand, board, (x, top)))
            x, right, bottom = (
                x + room + _GAP,
                max(right, x + room),
                max(bottom, top + 1 + bool(summand.note) + board.height),
            )
        found[right, bottom] = Drawing(right, bottom, partial(_paint, placed))
    return list(found.values())


def _paint(placed: _Placed, canvas: Canvas, scene: Scene) -> None:
    look, palette = canvas.look, canvas.look.palette
    tints = {pick: palette.tint(number) for number, part in enumerate(scene.hints.parts) for pick in part}
    for summand, drawing, (left, top) in placed:
        name = summand.prefix[:-1]
        if look.tiled and name in tints and len(tints) > 1:
            canvas.stamp((left, top), [(0, 0, WHOLE), (1, 0, WHOLE)], tints[name])
        canvas.text(
            left,
            top,
            _caption(summand, look),
            palette.accent if name in scene.hints.named else palette.text,
            bold=True,
        )
        canvas.text(left, top + 1, _note(summand, look), palette.muted)
        board, top = Canvas(drawing.width, drawing.height, look), top + 1 + bool(summand.note)
        drawing.paint(board, scene.within(summand))
        for row, cells in zip(canvas.rows[top:], board.rows, strict=False):
            row[left : left + board.width] = cells
        canvas.hits |= {(left + x, top + y): summand.prefix + pick for (x, y), pick in board.hits.items()}
        canvas.centres |= {
            summand.prefix + pick: (left + x, top + y) for pick, (x, y) in board.centres.items()
        }
