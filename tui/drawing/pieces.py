"""Counters and stones as the heap and grid boards both draw them."""

from games.game import Pick
from games.views import Piece
from tui.drawing.canvas import Canvas, Point
from tui.drawing.scene import Scene


def brackets(scene: Scene, pick: Pick) -> str:
    """Marks that need no colour: the cursor, a picked piece, a previewed one."""
    if pick == scene.cursor:
        return "[]"
    return "<>" if pick in scene.chosen else "()" if pick in scene.preview else ""


def paint_piece(
    canvas: Canvas,
    scene: Scene,
    pick: Pick,
    centre: Point,
    piece: Piece,
    rows: int,
    *,
    faded: bool,
    label: str = "",
) -> None:
    """Paint a disc `rows` tall, or a single sign when `rows` is 0."""
    look, palette = canvas.look, canvas.look.palette
    lit = pick in scene.preview or pick in scene.chosen
    hint = scene.hint_sign(pick)
    if piece is Piece.NEUTRAL:
        colour = palette.faded_counter if faded else palette.counter
        colour = palette.sides[scene.mover] if lit else palette.good if hint == "*" else colour
        sign = "" if rows else look.counter
    else:
        colour = (palette.faded_sides if faded else palette.sides)[piece - 1]
        colour = palette.accent if lit else palette.good if hint == "*" else colour
        sign = look.stones[piece]
    if rows:
        canvas.disc(centre, rows, colour)
        around = "[]" if pick == scene.cursor else "()" if pick in scene.last else ""
        canvas.sign(centre, hint or label or sign or " ", palette.background, around)
        return
    if hint and not lit:
        colour = palette.good if hint == "*" else palette.accent
    canvas.sign(
        centre, hint or sign, colour, brackets(scene, pick) or "()" * (pick in scene.last), bold=not faded
    )
