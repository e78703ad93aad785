"""Pieces with straight sides, on a board of squares: dominoes, and squares of chocolate."""

from games.game import Pick
from games.grid.chomp import POISON
from games.heaps.heaps import locate
from games.views import BarView, DominoesView, Piece
from tui.drawing.canvas import Canvas, Point, stamp_of
from tui.drawing.grid import Scale, Squares
from tui.drawing.palettes import ink_on
from tui.drawing.pieces import brackets, inks
from tui.drawing.scene import Scene

_CHOCOLATE, _POISONED = "#875f00", "#5f8700"


def _slab(
    canvas: Canvas, corners: list[Point], scale: Scale, colour: str, *, gap_all_round: bool = True
) -> None:
    """It covers the squares with these centres, but for a narrow gap."""
    (left, right), (top, bottom) = ((min(axis), max(axis)) for axis in zip(*corners, strict=True))
    above, below = (scale.down > 2 and gap_all_round), scale.down > 1
    side = 2 if scale.down > 2 and gap_all_round else 1
    columns = range(2 * left + 1 - scale.across + side, 2 * right + 1 + scale.across - side)
    half_rows = range(2 * top + 1 - scale.down + above, 2 * bottom + 1 + scale.down - below)
    canvas.stamp((0, 0), stamp_of((x, y) for x in columns for y in half_rows), colour)


def _around(scene: Scene, pick: Pick) -> str:
    return "[]" if pick == scene.cursor else "{}" * (pick in scene.hints.named)


def paint_dominoes(view: DominoesView, canvas: Canvas, scene: Scene, squares: Squares, scale: Scale) -> None:
    look, palette = canvas.look, inks(canvas, scene)
    covered = {square for *pair, _ in view.dominoes for square in pair}
    for pick, centre in squares.items():
        if pick in view.free:
            hint = scene.hint_sign(pick)
            colour = scene.hint_colour(pick, palette) if hint or _around(scene, pick) else palette.faint
            canvas.sign(centre, hint or look.stones[0], colour, _around(scene, pick), bold=bool(hint))
        elif pick not in covered:
            canvas.block(centre, scale.across, scale.down, look.palette.background)
            canvas.sign(centre, " ", palette.muted, brackets(scene, pick))
    laid = [((one, other), piece, palette.sides[piece - 1]) for one, other, piece in view.dominoes]
    if len(scene.preview) == 2:
        laid.append(
            (
                (min(scene.preview), max(scene.preview)),
                Piece(1 + scene.mover),
                palette.faded_sides[scene.mover],
            )
        )
    for pair, piece, colour in laid:
        (x, y), (to_x, to_y) = ends = [squares[pick] for pick in pair]
        if look.tiled:
            _slab(canvas, ends, scale, colour)
        else:
            for between in range(min(x, to_x) + 1, max(x, to_x)):
                canvas.text(between, y, "=", colour)
            for between in range(min(y, to_y) + 1, max(y, to_y)):
                canvas.text(x, between, "|", colour)
        for pick in pair:
            sign = str(scene.trail[pick][0]) if scene.numbered and pick in scene.trail else look.stones[piece]
            around = (
                "[]"
                if pick == scene.cursor
                else "()" * (pick in scene.last) or "<>" * (not look.tiled and pick in scene.preview)
            )
            canvas.sign(
                squares[pick], scene.hint_sign(pick) or sign, ink_on(colour) if look.tiled else colour, around
            )


def paint_bar(view: BarView, canvas: Canvas, scene: Scene, squares: Squares, scale: Scale) -> None:
    look, palette = canvas.look, canvas.look.palette
    for pick, centre in squares.items():
        column, number = locate(pick)
        hint, eaten = scene.hint_sign(pick), column >= (*view.rows, *[0] * number)[number - 1]
        if eaten and not (pick in scene.last and scene.progress == 0):
            sign, colour = (
                (look.taken, palette.sides[scene.mover.other])
                if pick in scene.last
                else (look.stones[0], palette.faint)
            )
            canvas.sign(centre, sign, colour, brackets(scene, pick), bold=False)
            continue
        colour = _POISONED if pick == POISON else _CHOCOLATE if look.tiled else palette.counter
        if eaten or pick in scene.preview:
            colour = palette.sides[scene.mover.other if eaten else scene.mover]
        elif hint:
            colour = scene.hint_colour(pick, palette)
        plain = ("P" if look.ascii else "☠") if pick == POISON else " " if look.tiled else "#"
        sign = hint or scene.hints.images.get(pick, plain)
        if look.tiled:
            _slab(canvas, [centre], scale, colour, gap_all_round=False)
        around = _around(scene, pick) if look.tiled else brackets(scene, pick) or _around(scene, pick)
        canvas.sign(centre, sign, ink_on(colour) if look.tiled else colour, around)
