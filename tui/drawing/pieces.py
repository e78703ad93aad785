"""Counters, coins, pins and stones, as the boards of heaps and of squares draw them."""

from games.game import Pick
from games.views import Piece
from tui.drawing.canvas import Canvas, Disc, Point, stamp_of
from tui.drawing.palettes import Palette, ink_on
from tui.drawing.scene import Scene
from tui.drawing.signs import CHOSEN, LAST_MOVE, REGION

TINY: Disc = (4,)
SMALL: Disc = (6, 8)
MEDIUM: Disc = (6, 10, 12)
LARGE: Disc = (8, 12, 16, 16)
HUGE: Disc = (8, 16, 20, 22, 24, 24)
_DISCS = (TINY, SMALL, MEDIUM, LARGE, HUGE)
# The width of a pin in half-columns, at each half-row from its head down.
_PINS = {
    SMALL: (2, 2, 4, 4, 2),
    MEDIUM: (4, 4, 2, 4, 6, 6, 4),
    LARGE: (4, 6, 4, 2, 4, 8, 10, 10, 10, 8, 6),
    HUGE: (4, 8, 8, 6, 4, 4, 8, 12, 16, 16, 16, 16, 14, 12, 8),
}


def inks(canvas: Canvas, scene: Scene) -> Palette:
    """Return the colours for what lies on this scene's board."""
    return canvas.look.on_board if scene.view.has_colours else canvas.look.palette


def brackets(canvas: Canvas, scene: Scene, pick: Pick) -> str:
    """Return the brackets of the cursor or of a picked place, or those of a region that has no tint."""
    is_in_region = canvas.look.needs_shapes and pick in scene.hints.region
    return scene.brackets(pick, canvas.look) or (REGION if is_in_region else "")


def counter_colour(scene: Scene, pick: Pick, palette: Palette, usual_colour: str) -> str:
    """Return the colour of something that belongs to nobody: that of the move that would take it, if any."""
    if colour := scene.hint_colour(pick, palette):
        return colour
    return palette.sides[scene.mover] if scene.is_picked(pick) else usual_colour


def paint_counter(
    canvas: Canvas, scene: Scene, pick: Pick, centre: Point, disc: Disc, usual_colour: str, label: str = ""
) -> None:
    """Paint a counter as a disc, or as a single sign without one."""
    look = canvas.look
    colour = counter_colour(scene, pick, inks(canvas, scene), usual_colour)
    sign = scene.hint_sign(pick, look) or scene.hints.pairs.get(pick) or label
    around = brackets(canvas, scene, pick)
    if disc:
        canvas.disc(centre, disc, colour)
        canvas.sign(centre, sign or " ", ink_on(colour), around)
    else:
        canvas.sign(centre, sign or look.counter, colour, around)


def paint_stone(canvas: Canvas, scene: Scene, pick: Pick, centre: Point, piece: Piece, disc: Disc) -> None:
    """Paint a side's stone. It keeps its colour under any mark, so that it is plain whose it is."""
    look, palette = canvas.look, inks(canvas, scene)
    colour = palette.sides[piece - 1]
    around = scene.brackets(pick, look)
    if not around and pick in scene.chosen:
        around = CHOSEN
    elif not around and pick in scene.last:
        around = LAST_MOVE
    around = around or brackets(canvas, scene, pick)
    sign = scene.hint_sign(pick, look)
    if not disc:
        colour = (scene.hint_colour(pick, palette) if sign else None) or colour
        canvas.sign(centre, sign or look.stones[piece], colour, around)
        return
    canvas.disc(centre, disc, colour)
    if sign:
        colour = scene.hint_colour(pick, palette) or colour
        canvas.block(centre, 3, 1, colour)
    canvas.sign(centre, sign or look.stones[piece], ink_on(colour), around)


def paint_taken(canvas: Canvas, scene: Scene, pick: Pick, centre: Point, disc: Disc) -> None:
    """Paint a counter that the last move took: on its way out, or else as a cross in the taker's colour."""
    look = canvas.look
    colour = look.palette.sides[scene.mover.other]
    if scene.progress is None:
        canvas.sign(centre, scene.move_number(pick) or look.taken, colour, scene.brackets(pick, look))
    elif disc:
        shrunk = round((_DISCS.index(disc) + 1) * (1 - scene.progress))
        canvas.disc(centre, _DISCS[max(shrunk - 1, 0)], colour)
    else:
        canvas.sign(centre, look.counter if scene.progress < 0.5 else look.dead_stones[0], colour)


def paint_pin(canvas: Canvas, scene: Scene, pick: Pick, centre: Point, disc: Disc, usual_colour: str) -> None:
    """Paint a pin of the size that goes with this disc. Its belly is at the centre."""
    look = canvas.look
    colour = counter_colour(scene, pick, look.palette, usual_colour)
    sign = scene.hint_sign(pick, look)
    if not disc:
        canvas.sign(centre, sign or ("I" if look.ascii else "♟"), colour, brackets(canvas, scene, pick))
        return
    # Each half-row is centred on the middle of the character, which lies at half-column 1.
    widths = _PINS[disc]
    rows = enumerate(widths, pin_foot(disc) - len(widths))
    canvas.stamp(
        centre, stamp_of((x, y) for y, width in rows for x in range(1 - width // 2, 1 + width // 2)), colour
    )
    canvas.sign(centre, sign or " ", ink_on(colour), brackets(canvas, scene, pick))


def pin_foot(disc: Disc) -> int:
    """Return how many half-rows a pin reaches down from the top of its centre's row."""
    # The larger pins have a deeper belly, so that their sign stands in its middle.
    return 3 if disc in (SMALL, MEDIUM) else 5
