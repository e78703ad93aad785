"""Pieces with straight sides, on a board of squares: dominoes, and squares of chocolate."""

from collections.abc import Collection

from games.game import Pick
from games.grid.chomp import POISON
from games.heaps.heaps import locate
from games.views import BarView, DominoesView, Piece
from tui.drawing.canvas import Canvas, Point, stamp_of
from tui.drawing.grid import Scale, Squares
from tui.drawing.palettes import ink_on
from tui.drawing.pieces import brackets, counter_colour, inks
from tui.drawing.scene import Scene
from tui.drawing.signs import CHOSEN, LAST_MOVE, role_colour, role_sign

_CHOCOLATE = "#875f00"
_POISONED = "#5f005f"


def _paint_slab(canvas: Canvas, centres: list[Point], scale: Scale, colour: str, *, inset: bool) -> None:
    """Cover the squares with these centres, but for a narrow gap. An inset slab has the gap all round."""
    xs, ys = zip(*centres, strict=True)
    is_inset = inset and scale.down > 2
    gap_beside = 2 if is_inset else 1
    gap_above = 1 if is_inset else 0
    gap_below = 1 if scale.down > 1 else 0
    columns = range(2 * min(xs) + 1 - scale.across + gap_beside, 2 * max(xs) + 1 + scale.across - gap_beside)
    half_rows = range(2 * min(ys) + 1 - scale.down + gap_above, 2 * max(ys) + 1 + scale.down - gap_below)
    canvas.stamp((0, 0), stamp_of((x, y) for x in columns for y in half_rows), colour)


def paint_dominoes(view: DominoesView, canvas: Canvas, scene: Scene, squares: Squares, scale: Scale) -> None:
    look, palette = canvas.look, inks(canvas, scene)
    covered = {square for one, other, _ in view.dominoes for square in (one, other)}
    for pick, centre in squares.items():
        if pick in view.free:
            sign = scene.hint_sign(pick, look)
            colour = scene.hint_colour(pick, palette) or palette.faint
            canvas.sign(
                centre, sign or look.stones[0], colour, brackets(canvas, scene, pick), bold=bool(sign)
            )
        elif pick not in covered:
            canvas.block(centre, scale.across, scale.down, look.palette.background)
            canvas.sign(centre, " ", palette.muted, scene.brackets(pick, look))
    for one, other, piece in view.dominoes:
        sign = scene.move_number(one) or look.stones[piece]
        around = LAST_MOVE if one in scene.last else ""
        _paint_domino(canvas, scene, squares, scale, (one, other), palette.sides[piece - 1], sign, around)
    if len(scene.preview) == 2:
        sign, around = look.stones[Piece.of(scene.mover)], CHOSEN if look.needs_shapes else ""
        _paint_domino(
            canvas, scene, squares, scale, scene.preview, palette.faded_sides[scene.mover], sign, around
        )
    for move in reversed(scene.hints.moves):
        if len(move.effect) == 2:
            colour, sign = role_colour(move.role, palette, scene.mover), role_sign(move.role, look, move.rank)
            _paint_domino(canvas, scene, squares, scale, move.effect, colour, sign, "")


def _paint_domino(
    canvas: Canvas,
    scene: Scene,
    squares: Squares,
    scale: Scale,
    halves: Collection[Pick],
    colour: str,
    sign: str,
    around: str,
) -> None:
    (x, y), (to_x, to_y) = ends = sorted(squares[pick] for pick in halves)
    if canvas.look.tiled:
        _paint_slab(canvas, ends, scale, colour, inset=True)
    else:
        for column in range(x + 1, to_x):
            canvas.text(column, y, "=", colour)
        for row in range(y + 1, to_y):
            canvas.text(x, row, "|", colour)
    for pick in halves:
        ink = ink_on(colour) if canvas.look.tiled else colour
        canvas.sign(squares[pick], sign, ink, scene.brackets(pick, canvas.look) or around)


def paint_bar(view: BarView, canvas: Canvas, scene: Scene, squares: Squares, scale: Scale) -> None:
    look, palette = canvas.look, canvas.look.palette
    for pick, centre in squares.items():
        column, number = locate(pick)
        if number <= len(view.rows) and column < view.rows[number - 1]:
            _paint_chocolate(canvas, scene, scale, pick, centre)
        elif pick in scene.last and scene.progress == 0 and look.tiled:
            _paint_slab(canvas, [centre], scale, palette.sides[scene.mover.other], inset=False)
        elif pick in scene.last:
            canvas.sign(centre, look.taken, palette.sides[scene.mover.other], scene.brackets(pick, look))
        else:
            canvas.sign(centre, look.stones[0], palette.faint, scene.brackets(pick, look), bold=False)


def _paint_chocolate(canvas: Canvas, scene: Scene, scale: Scale, pick: Pick, centre: Point) -> None:
    look, palette = canvas.look, canvas.look.palette
    if pick == POISON:
        usual, plain = _POISONED if look.tiled else palette.bad, "P" if look.ascii else "☠"
    elif look.tiled:
        usual, plain = palette.region if pick in scene.hints.region else _CHOCOLATE, " "
    else:
        usual, plain = palette.counter, "#"
    colour = counter_colour(scene, pick, palette, usual)
    if look.tiled:
        _paint_slab(canvas, [centre], scale, colour, inset=False)
    sign = scene.hint_sign(pick, look) or scene.hints.pairs.get(pick, plain)
    canvas.sign(centre, sign, ink_on(colour) if look.tiled else colour, brackets(canvas, scene, pick))
