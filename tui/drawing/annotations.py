"""The marks and labels that a person has put on a board."""

from rich.cells import cell_len

from games.variations import SHAPES
from tui.drawing.canvas import QUARTERS, Canvas
from tui.drawing.palettes import ink_on
from tui.drawing.scene import Scene

_ASCII_SHAPES = dict(zip(SHAPES, "O^#X", strict=True))


def paint_annotations(canvas: Canvas, scene: Scene) -> None:
    pieces, look = getattr(scene.view, "pieces", {}), canvas.look
    for place, sign in scene.annotations:
        x, y = canvas.centres.get(place, (-1, -1))
        if not (0 <= x < canvas.width and 0 <= y < canvas.height):
            continue
        char, ink, paper, _ = canvas.rows[y][x]
        # A mark on a stone keeps the stone's colour, even where the stone is a single character.
        is_small_stone = place in pieces and char not in QUARTERS and ink not in ("#000000", "#ffffff")
        paper = ink if is_small_stone else paper if place in pieces else look.palette.accent
        sign = _ASCII_SHAPES.get(sign, sign) if look.ascii else sign
        for column, letter in enumerate(sign[:2], x):
            if column < canvas.width:
                canvas.rows[y][column] = (
                    letter if cell_len(letter) == 1 else "?",
                    ink_on(paper),
                    paper,
                    True,
                )
