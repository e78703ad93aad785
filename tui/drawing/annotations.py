"""What is drawn over any finished board: a person's own marks, and the places that the panel lights."""

from rich.cells import cell_len

from games.variations import SHAPES
from tui.drawing.canvas import QUARTERS, Canvas
from tui.drawing.palettes import ink_on
from tui.drawing.scene import Scene

_ASCII_SHAPES = dict(zip(SHAPES, "O^#X", strict=True))


def paint_annotations(canvas: Canvas, scene: Scene) -> None:
    look = canvas.look
    pieces = getattr(scene.view, "pieces", {})
    for place, sign in scene.annotations:
        if place not in canvas.centres:
            continue
        x, y = canvas.centres[place]
        paper = _stone_colour(canvas, x, y) if place in pieces else look.palette.accent
        shown = _ASCII_SHAPES.get(sign, sign) if look.ascii else sign
        for column, letter in enumerate(shown[:2], x):
            canvas.put(column, y, (letter if cell_len(letter) == 1 else "?", ink_on(paper), paper, True))


def _stone_colour(canvas: Canvas, x: int, y: int) -> str:
    """Return the colour of the stone there, whether it is a filled shape or a single character."""
    _, ink, paper, _ = canvas.rows[y][x]
    palette = canvas.look.on_board
    return ink if ink in palette.sides and paper not in (*palette.sides, *palette.faded_sides) else paper


def paint_lit(canvas: Canvas, scene: Scene) -> None:
    """Put each lit place between two pointers, on a bright ground."""
    look = canvas.look
    colour = look.palette.accent
    before, after = "><" if look.ascii else "▸◂"
    for place in sorted(scene.lit & canvas.centres.keys()):
        x, y = canvas.centres[place]
        if 0 <= x < canvas.width and 0 <= y < canvas.height:
            char = canvas.rows[y][x][0]
            for column, sign in enumerate((before, " " if char in QUARTERS else char, after), x - 1):
                canvas.put(column, y, (sign, ink_on(colour), colour, True))
