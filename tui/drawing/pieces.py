"""Counters, coins and stones as the heap and grid boards both draw them."""

from games.game import Pick
from games.views import Piece
from tui.drawing.canvas import Canvas, Disc, Point, stamp_of
from tui.drawing.palettes import Palette, ink_on
from tui.drawing.scene import Scene

SMALL, MEDIUM, LARGE = (6, 8), (6, 10, 12), (8, 12, 16, 16)
_PINS = ((2, 2, 4, 4, 2), (4, 4, 2, 4, 6, 6, 4))
"""From the head down."""


def brackets(scene: Scene, pick: Pick) -> str:
    """Marks that need no colour: the cursor, a picked piece, a previewed one."""
    if pick == scene.cursor:
        return "[]"
    return "<>" if pick in scene.chosen else "()" if pick in scene.preview else ""


def inks(canvas: Canvas, scene: Scene) -> Palette:
    return canvas.look.on_board if scene.view.has_colours else canvas.look.palette


def paint_piece(
    canvas: Canvas,
    scene: Scene,
    pick: Pick,
    centre: Point,
    piece: Piece,
    disc: Disc,
    *,
    faded: bool,
    coin: str = "",
    value: str = "",
    in_reach: bool = False,
    roomy: bool = True,
) -> None:
    """Paint a disc, or a single sign without one. A coin has its number on it."""
    look, palette = canvas.look, inks(canvas, scene)
    lit = pick in scene.preview or pick in scene.chosen
    hint, named = scene.hint_sign(pick), pick in scene.hints.named
    if piece is Piece.NEUTRAL:
        usual = palette.coin if coin else (palette.counter, palette.faded_counter)
        colour = usual[1] if faded else palette.accent if named and not coin else usual[0]
        sign = scene.hints.images.get(pick) or value or (coin if disc else look.counter)
    else:
        colour, sign = (palette.faded_sides if faded else palette.sides)[piece - 1], look.stones[piece]
    if lit:
        colour = palette.sides[scene.mover] if piece is Piece.NEUTRAL else palette.accent
    elif hint and (hint in "*!" or not disc):
        colour = scene.hint_colour(pick, palette)
    marked = "()" if pick in scene.last else "{}" if named and (roomy or disc) else ""
    if disc:
        marked = "><" if in_reach and not lit else marked
        canvas.disc(centre, disc, colour)
        canvas.sign(centre, hint or sign or " ", ink_on(colour), "[]" if pick == scene.cursor else marked)
    else:
        around = brackets(scene, pick) or marked
        sign = hint or (look.enlarged(sign) if roomy and not around else sign)
        canvas.sign(centre, sign, colour, around, bold=not faded)


def paint_taken(canvas: Canvas, scene: Scene, pick: Pick, centre: Point, disc: Disc, sign: str = "") -> None:
    """Where the last move took a counter: on its way out, or else a cross in the taker's colour."""
    look, colour = canvas.look, canvas.look.palette.sides[scene.mover.other]
    if scene.progress is None:
        canvas.sign(centre, sign or look.taken, colour, brackets(scene, pick))
    elif disc and (rows := round(len(disc) * (1 - scene.progress))):
        canvas.disc(centre, disc if rows == len(disc) else ((4,), SMALL, MEDIUM)[rows - 1], colour)
    else:
        canvas.sign(centre, look.counter if scene.progress < 0.5 else look.dead_stones[0], colour)


def paint_pin(canvas: Canvas, scene: Scene, pick: Pick, centre: Point, disc: Disc, *, faded: bool) -> None:
    look, palette, hint = canvas.look, canvas.look.palette, scene.hint_sign(pick)
    colour = (
        palette.faded_counter if faded else palette.accent if pick in scene.hints.named else palette.counter
    )
    if pick in scene.preview | scene.chosen:
        colour = palette.sides[scene.mover]
    elif hint:
        colour = scene.hint_colour(pick, palette)
    if not disc:
        canvas.sign(
            centre, hint or ("I" if look.ascii else "♟"), colour, brackets(scene, pick), bold=not faded
        )
        return
    widths = _PINS[len(disc) > len(SMALL)]
    rows = enumerate(widths, 3 - len(widths))
    canvas.stamp(
        centre, stamp_of((x, y) for y, width in rows for x in range(1 - width // 2, 1 + width // 2)), colour
    )
    canvas.sign(centre, hint or " ", ink_on(colour), "[]" * (pick == scene.cursor))
