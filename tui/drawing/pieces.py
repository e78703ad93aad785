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
    roomy: bool = True,
) -> None:
    """Paint a disc `rows` tall, or a single sign when `rows` is 0."""
    look, palette = canvas.look, canvas.look.palette
    lit = pick in scene.preview or pick in scene.chosen
    hint, named = scene.hint_sign(pick), pick in scene.hints.named
    if piece is Piece.NEUTRAL:
        colour = palette.faded_counter if faded else palette.accent if named else palette.counter
        sign = scene.hints.images.get(pick) or ("" if rows else look.counter)
    else:
        colour, sign = (palette.faded_sides if faded else palette.sides)[piece - 1], look.stones[piece]
    if lit:
        colour = palette.sides[scene.mover] if piece is Piece.NEUTRAL else palette.accent
    elif hint and (hint in "*!" or not rows):
        colour = scene.hint_colour(pick, palette)
    marked = "()" if pick in scene.last else "{}" if named and (roomy or rows) else ""
    if rows:
        canvas.disc(centre, rows, colour)
        canvas.sign(
            centre, hint or label or sign or " ", palette.background, "[]" if pick == scene.cursor else marked
        )
    else:
        canvas.sign(centre, hint or sign, colour, brackets(scene, pick) or marked, bold=not faded)
