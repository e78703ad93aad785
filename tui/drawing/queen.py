"""Wythoff's board. It can have 65,000 squares, so only those that matter are visited."""

from functools import partial
from itertools import product

from games.heaps.wythoff import heaps_at
from games.views import QueenView, square_of
from tui.drawing.canvas import Canvas, Drawing, Point
from tui.drawing.look import Look
from tui.drawing.palettes import ink_on
from tui.drawing.pieces import brackets
from tui.drawing.scene import Scene

_SCALES = ((7, 3), (5, 2), (4, 2), (3, 1), (2, 1))
_MOST_OPEN_SQUARES = 2500


def queen_drawings(view: QueenView, look: Look) -> list[Drawing]:
    (columns, rows), margin = view.size, len(str(view.size.rows - 1)) + 1
    return [
        Drawing(
            margin + columns * across + 1,
            rows * down + 1 + (down == 2),
            partial(_paint, view, margin, across, down),
        )
        for across, down in _SCALES
    ]


def _paint(view: QueenView, margin: int, across: int, down: int, canvas: Canvas, scene: Scene) -> None:
    look, palette, (columns, rows), (a, b) = canvas.look, canvas.look.palette, view.size, view.queen

    def centre(column: int, row: int) -> Point:
        return margin + column * across + across // 2, (rows - 1 - row) * down + down // 2

    paper = palette.board[0] if look.tiled else palette.background
    blank = [(" ", palette.faint, paper, False)] * (across * columns + 1)
    dotted = list(blank)
    dotted[across // 2 : -1 : across] = [(look.stones[0], palette.faint, paper, False)] * columns
    for y, line in enumerate(canvas.rows[:-1]):
        line[margin:] = dotted if y % down == down // 2 and y < rows * down else blank
    for row in range(rows):
        canvas.text(
            0, centre(0, row)[1], str(row).rjust(margin - 1), palette.accent if row == b else palette.muted
        )
    for column in range(0, columns, 1 if across > len(str(columns - 1)) else 2):
        canvas.sign(
            (centre(column, 0)[0], canvas.height - 1),
            str(column),
            palette.accent if column == a else palette.muted,
            bold=False,
        )
    reach = [
        *((x, b) for x in range(a)),
        *((a, y) for y in range(b)),
        *((a - n, b - n) for n in range(1, min(a, b) + 1)),
    ]
    near = product(range(columns), range(rows)) if view.open and columns * rows <= _MOST_OPEN_SQUARES else ()
    for square in (*near, *reach, *((columns - 1, rows - 1),) * view.open, view.queen):
        canvas.place(square_of(square), centre(*square), across, down)
    signs = (
        {} if view.open else dict.fromkeys(map(square_of, reach), ("+" if look.ascii else "•", palette.muted))
    )
    signs |= dict.fromkeys(scene.hints.safe | {"0,0"}, ("P" if look.ascii else "◆", palette.coin[0]))
    signs |= dict.fromkeys(scene.preview, ("q" if look.ascii else "♕", palette.sides[scene.mover]))
    for pick in (*scene.hints.winning, *scene.hints.reply):
        signs[pick] = scene.hint_sign(pick), scene.hint_colour(pick, palette)
    for pick, (_, mover) in scene.trail.items():
        signs[pick] = look.taken, palette.faded_sides[mover]
    signs.setdefault(scene.cursor or "0,0", (look.stones[0], palette.text))
    for pick, (sign, colour) in signs.items():
        if (square := heaps_at(pick))[0] < columns and square[1] < rows:
            canvas.sign(centre(*square), sign, colour, "[]" * (pick == scene.cursor))
    colour = palette.sides[scene.mover.other] if scene.last else palette.counter
    if look.tiled:
        canvas.block(centre(a, b), 3, 1, colour)
    around = brackets(scene, square_of(view.queen))
    canvas.sign(centre(a, b), "Q" if look.ascii else "♛", ink_on(colour) if look.tiled else colour, around)
