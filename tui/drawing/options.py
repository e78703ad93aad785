"""A bare value, with each side's options as buttons beneath it."""

from functools import partial

from games.views import OptionsView
from tui.drawing.canvas import WHOLE, Canvas, Drawing, Point
from tui.drawing.look import Look
from tui.drawing.palettes import ink_on
from tui.drawing.scene import Scene

_LONGEST_OPTION, _WIDEST = 22, 36
_Buttons = list[tuple[str, str, int, Point]]


def _cut(text: str, look: Look, most: int) -> str:
    text = look.with_arrows(text)
    return text if len(text) <= most else text[: most - 3] + "..."


def option_drawings(view: OptionsView, look: Look, width: int) -> list[Drawing]:
    room, buttons, y = max(min(width, _WIDEST), _LONGEST_OPTION + 4), [], 0
    for side, options in enumerate(view.options):
        x, y = 2, y + 1 + (side == 0)
        for pick, text in options:
            label = _cut(text, look, _LONGEST_OPTION)
            if x + len(label) + 2 > room:
                x, y = 2, y + 1
            buttons.append((pick, label, side, (x, y)))
            x += len(label) + 3
    title = _cut(view.text, look, room)
    right = max([len(title), 6, *(x + len(label) + 2 for _, label, _, (x, _) in buttons)])
    return [Drawing(right, y + 1, partial(_paint, title, buttons))]


def _paint(title: str, buttons: _Buttons, canvas: Canvas, scene: Scene) -> None:
    look, palette = canvas.look, canvas.look.palette
    canvas.text(0, 0, title, palette.text, bold=True)
    for pick, label, side, (x, y) in buttons:
        hint, width = scene.hint_sign(pick), len(label) + 2
        colour = (
            palette.accent
            if pick in scene.preview
            else scene.hint_colour(pick, palette)
            if hint
            else palette.sides[side]
        )
        canvas.text(0, y, look.stones[1 + side], palette.sides[side])
        canvas.place(pick, (x + width // 2, y), width, 1)
        if look.tiled:
            canvas.stamp((x, y), [(dx, 0, WHOLE) for dx in range(width)], colour)
        left, right = "[]" if pick == scene.cursor else "><" if hint else "  " if look.tiled else "()"
        canvas.text(x, y, left + label + right, ink_on(colour) if look.tiled else colour, bold=True)
