"""A board of squares, and the counters or stones on it."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from games.game import Pick, Picks
from games.options import Size
from games.text import letters
from games.views import GridView, Piece, square_name
from tui.drawing.arrows import arrow_sign, paint_arrow
from tui.drawing.canvas import Canvas, Disc, Drawing, Point
from tui.drawing.look import Look
from tui.drawing.pieces import (
    HUGE,
    LARGE,
    MEDIUM,
    SMALL,
    brackets,
    inks,
    paint_counter,
    paint_stone,
    paint_taken,
)
from tui.drawing.scene import Scene
from tui.drawing.signs import Role, role_colour


class Scale(NamedTuple):
    across: int
    down: int
    disc: Disc = ()


_TILED = (
    Scale(17, 8, HUGE),
    Scale(13, 6, LARGE),
    Scale(11, 5, LARGE),
    Scale(9, 4, MEDIUM),
    Scale(7, 3, SMALL),
    Scale(5, 2),
    Scale(3, 1),
)
_IN_SIGNS = (Scale(7, 3), Scale(5, 2), Scale(3, 1))

Squares = dict[Pick, Point]
"""The centre of each square."""
Painter = Callable[[Canvas, Scene, Squares, Scale], None]


def square_drawings(
    size: Size, look: Look, paint_pieces: Painter, *, chequered: bool = True
) -> list[Drawing]:
    """Return the ways to draw a board of squares, on which `paint_pieces` puts the pieces."""
    margin = len(str(size.rows)) + 1

    def paint(scale: Scale, canvas: Canvas, scene: Scene) -> None:
        paint_pieces(canvas, scene, _paint_squares(size, scale, margin, canvas, scene, chequered), scale)

    drawings = []
    for scale in _TILED if look.tiled else _IN_SIGNS:
        # Squares of even height start half a row down, so that each has a middle row to write on.
        spare_rows = 2 if scale.down % 2 == 0 else 1
        width, height = margin + size.columns * scale.across, size.rows * scale.down + spare_rows
        piece_rows = len(scale.disc) + 1 if scale.disc else scale.down
        drawings.append(Drawing(width, height, partial(paint, scale), piece_rows))
    return drawings


def _paint_squares(
    size: Size, scale: Scale, margin: int, canvas: Canvas, scene: Scene, chequered: bool
) -> Squares:
    palette, muted = inks(canvas, scene), canvas.look.palette.muted
    tints = {}
    if len(scene.hints.parts) > 1:
        tints = {pick: palette.tint(number) for number, part in enumerate(scene.hints.parts) for pick in part}
    tints |= dict.fromkeys(scene.hints.region, palette.region)
    squares = {}
    for row in range(size.rows):
        y = (size.rows - 1 - row) * scale.down + scale.down // 2
        canvas.text(0, y, str(row + 1).rjust(margin - 1), muted)
        for column in range(size.columns):
            pick = square_name(column, row)
            centre = squares[pick] = margin + column * scale.across + scale.across // 2, y
            canvas.place(pick, centre, scale.across, scale.down)
            canvas.sign((centre[0], canvas.height - 1), letters(column), muted, bold=False)
            if canvas.look.tiled and chequered:
                canvas.block(
                    centre, scale.across, scale.down, tints.get(pick, palette.board[(row + column) % 2])
                )
    return squares


def paint_grid(view: GridView, canvas: Canvas, scene: Scene, squares: Squares, scale: Scale) -> None:
    look, palette = canvas.look, inks(canvas, scene)
    for pick, centre in squares.items():
        piece = view.pieces.get(pick)
        if piece is None:
            _paint_empty(view, scale, canvas, scene, squares, pick)
        elif piece is Piece.NEUTRAL:
            paint_counter(canvas, scene, pick, centre, scale.disc, palette.counter)
        elif pick in view.dead and pick not in scene.last and len(view.dead) < len(view.pieces):
            # Beside a disc, even the usual sign is small.
            sign = look.stones[piece] if scale.disc else look.dead_stones[piece - 1]
            canvas.sign(centre, sign, palette.faded_sides[piece - 1], scene.brackets(pick, look), bold=False)
        else:
            paint_stone(canvas, scene, pick, centre, piece, scale.disc)
    if view.has_colours:
        _paint_arrows(canvas, scene, squares)
    if scene.slide and scene.progress is not None:
        (x, y), (to_x, to_y) = (squares[pick] for pick in scene.slide)
        centre = x + round((to_x - x) * scene.progress), y + round((to_y - y) * scene.progress)
        paint_stone(canvas, scene, "", centre, Piece.of(scene.mover.other), scale.disc)


def _paint_arrows(canvas: Canvas, scene: Scene, squares: Squares) -> None:
    """Draw each move that the pointer or a chosen stone could make, and over those the marked moves."""
    palette = inks(canvas, scene)
    arrows: dict[Picks, str] = {}
    if len(scene.chosen) == 1:
        for target in scene.legal or ():
            arrows[min(scene.chosen), target] = palette.faded_sides[scene.mover]
    arrows[scene.preview_route] = palette.sides[scene.mover]
    for move in reversed(scene.hints.moves):
        if move.role is not Role.GUESS or move.rank == 1:
            arrows[move.route] = role_colour(move.role, palette, scene.mover)
    for route, colour in arrows.items():
        if len(route) == 2 and route[0] != route[1] and all(pick in squares for pick in route):
            paint_arrow(canvas, squares[route[0]], squares[route[1]], colour)


def _paint_empty(
    view: GridView, scale: Scale, canvas: Canvas, scene: Scene, squares: Squares, pick: Pick
) -> None:
    look, palette, centre = canvas.look, inks(canvas, scene), squares[pick]
    around = brackets(canvas, scene, pick)
    if sign := scene.hint_sign(pick, look):
        canvas.sign(centre, sign, scene.hint_colour(pick, palette) or palette.text, around)
    elif scene.is_picked(pick):
        canvas.sign(centre, look.stones[Piece.of(scene.mover)], palette.faded_sides[scene.mover], around)
    elif view.shows_takers and pick in scene.last:
        paint_taken(canvas, scene, pick, centre, scale.disc)
    elif view.shows_takers and scene.move_number(pick):
        _, taker = scene.trail[pick]
        canvas.sign(centre, scene.move_number(pick), palette.faded_sides[taker], around, bold=False)
    elif len(scene.last_route) == 2 and pick == scene.last_route[0] and pick in scene.last:
        # The square that the last move left points the way that its stone went.
        sign = arrow_sign(canvas, centre, squares[scene.last_route[1]])
        canvas.sign(centre, sign, palette.sides[scene.mover.other], around)
    else:
        canvas.sign(centre, look.stones[0], palette.faint, around, bold=False)
