"""A board of squares."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from games.game import Pick
from games.options import Size
from games.text import letters
from games.views import GridView, Piece, square_name
from tui.drawing.canvas import Canvas, Disc, Drawing, Point
from tui.drawing.look import Look
from tui.drawing.pieces import LARGE, MEDIUM, SMALL, brackets, inks, paint_piece, paint_taken
from tui.drawing.scene import Scene


class Scale(NamedTuple):
    across: int
    down: int
    disc: Disc = ()


TILED = (
    Scale(13, 6, LARGE),
    Scale(11, 5, LARGE),
    Scale(9, 4, MEDIUM),
    Scale(7, 3, SMALL),
    Scale(5, 2),
    Scale(3, 1),
)
FLAT = (Scale(7, 3), Scale(5, 2), Scale(3, 1))


Squares = dict[Pick, Point]
Painter = Callable[[Canvas, Scene, Squares, Scale], None]


def square_drawings(
    size: Size, look: Look, paint_pieces: Painter, *, chequered: bool = True
) -> list[Drawing]:
    columns, rows = size
    margin = len(str(rows)) + 1

    def paint(scale: Scale, canvas: Canvas, scene: Scene) -> None:
        paint_pieces(canvas, scene, _paint_squares(size, scale, margin, canvas, scene, chequered), scale)

    return [
        Drawing(
            margin + columns * scale.across,
            # Squares of even height start half a row down, so that each has a middle row to write on.
            rows * scale.down + 1 + (scale.down % 2 == 0),
            partial(paint, scale),
        )
        for scale in (TILED if look.tiled else FLAT)
    ]


def _paint_squares(
    size: Size, scale: Scale, margin: int, canvas: Canvas, scene: Scene, chequered: bool
) -> Squares:
    palette, muted = inks(canvas, scene), canvas.look.palette.muted
    parts = scene.hints.parts if len(scene.hints.parts) > 1 else ()
    tints = {pick: palette.tint(number) for number, part in enumerate(parts) for pick in part}
    squares = {}
    for row in range(size.rows):
        y = (size.rows - 1 - row) * scale.down + scale.down // 2
        canvas.text(0, y, str(row + 1).rjust(margin - 1), muted)
        for column in range(size.columns):
            pick, centre = square_name(column, row), (margin + column * scale.across + scale.across // 2, y)
            squares[pick] = centre
            canvas.place(pick, centre, scale.across, scale.down)
            canvas.sign((centre[0], canvas.height - 1), letters(column), muted, bold=False)
            if canvas.look.tiled and chequered:
                canvas.block(
                    centre, scale.across, scale.down, tints.get(pick, palette.board[(row + column) % 2])
                )
    return squares


def paint_grid(view: GridView, canvas: Canvas, scene: Scene, squares: Squares, scale: Scale) -> None:
    palette = inks(canvas, scene)
    for pick, centre in squares.items():
        if pick in view.dead:
            # Beside a disc, even the usual sign is small.
            signs = canvas.look.stones[1:] if scale.disc else canvas.look.dead_stones
            side = view.pieces[pick] - 1
            canvas.sign(centre, signs[side], palette.faded_sides[side], brackets(scene, pick), bold=False)
        elif piece := view.pieces.get(pick):
            in_reach = bool(scene.chosen) and pick in (scene.legal or ())
            # Fading every other large stone would repaint the whole board, twice a move.
            faded = not scale.disc and bool(scene.chosen) and scene.legal is not None and not in_reach
            paint_piece(canvas, scene, pick, centre, piece, scale.disc, faded=faded, in_reach=in_reach)
        else:
            _paint_empty(view, scale, canvas, scene, pick, centre)
    if scene.slide and scene.progress is not None:
        (x, y), (to_x, to_y) = (squares[pick] for pick in scene.slide)
        centre = x + round((to_x - x) * scene.progress), y + round((to_y - y) * scene.progress)
        paint_piece(canvas, scene, "", centre, Piece(1 + scene.mover.other), scale.disc, faded=False)


def _paint_empty(
    view: GridView, scale: Scale, canvas: Canvas, scene: Scene, pick: Pick, centre: Point
) -> None:
    look, palette = canvas.look, inks(canvas, scene)
    around = brackets(scene, pick)
    if hint := scene.hint_sign(pick):
        canvas.sign(centre, hint, scene.hint_colour(pick, palette), around)
    elif pick in scene.preview or pick in scene.chosen:
        canvas.sign(centre, look.stones[Piece.FIRST + scene.mover], palette.faded_sides[scene.mover], around)
    elif view.shows_takers and pick in scene.trail:
        ply, taker = scene.trail[pick]
        number = str(ply) * scene.numbered
        if pick in scene.last:
            paint_taken(canvas, scene, pick, centre, scale.disc, number)
        else:
            canvas.sign(centre, number or look.taken, palette.faded_sides[taker], around, bold=False)
    elif pick in scene.last:
        canvas.sign(centre, look.stones[0], palette.sides[scene.mover.other], around or "()")
    else:
        canvas.sign(centre, look.stones[0], palette.faint, around, bold=False)
