"""A bare value, with each side's options as buttons beneath it."""

from functools import partial
from typing import NamedTuple

from games.game import Pick
from games.views import OptionsView, Piece
from tui.drawing.canvas import WHOLE, Canvas, Drawing, Point
from tui.drawing.look import Look
from tui.drawing.palettes import ink_on
from tui.drawing.pieces import brackets
from tui.drawing.scene import Scene

_LONGEST_OPTION = 22
_WIDEST = 36
_INDENT = 2


class _Button(NamedTuple):
    pick: Pick
    label: str
    side: int
    start: Point

    @property
    def width(self) -> int:
        return len(self.label) + 2


def _shortened(text: str, look: Look, most: int) -> str:
    text = look.with_arrows(text)
    return text if len(text) <= most else text[: most - 3] + "..."


def option_drawings(view: OptionsView, look: Look, width: int) -> list[Drawing]:
    room = max(min(width, _WIDEST), _LONGEST_OPTION + 4)
    buttons = []
    y = 1
    for side, options in enumerate(view.options):
        x = _INDENT
        y += 1
        for pick, text in options:
            label = _shortened(text, look, _LONGEST_OPTION)
            if x + len(label) + 2 > room:
                x = _INDENT
                y += 1
            buttons.append(_Button(pick, label, side, (x, y)))
            x += buttons[-1].width + 1
    title = _shortened(view.text, look, room)
    right = max([len(title), 6, *(button.start[0] + button.width for button in buttons)])
    return [Drawing(right, y + 1, partial(_paint, title, buttons))]


def _paint(title: str, buttons: list[_Button], canvas: Canvas, scene: Scene) -> None:
    look, palette = canvas.look, canvas.look.palette
    canvas.text(0, 0, title, palette.text, bold=True)
    for button in buttons:
        pick, label, side, (x, y) = button
        usual = palette.faded_sides[side] if pick in scene.preview else palette.sides[side]
        colour = scene.hint_colour(pick, palette) or usual
        canvas.text(0, y, look.stones[Piece.of(side)], palette.sides[side])
        canvas.place(pick, (x + button.width // 2, y), button.width, 1)
        if look.tiled:
            canvas.stamp((x, y), [(dx, 0, WHOLE) for dx in range(button.width)], colour)
        around = brackets(canvas, scene, pick) or ("  " if look.tiled else "||")
        left = scene.hint_sign(pick, look) or around[0]
        canvas.text(x, y, left + label + around[1], ink_on(colour) if look.tiled else colour, bold=True)
