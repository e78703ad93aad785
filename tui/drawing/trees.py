"""Hackenbush trees on their ground. Each edge bears its side's sign, and its number beside that."""

from functools import partial
from string import ascii_lowercase, digits

from games.views import Edge, Piece, TreesView
from tui.drawing.canvas import UPPER, Canvas, Drawing, Point, stamp_of
from tui.drawing.look import Look
from tui.drawing.palettes import ink_on
from tui.drawing.pieces import brackets
from tui.drawing.scene import Scene
from tui.drawing.tree_layout import spans_of

_SCALES = ((12, 6), (10, 4), (8, 4), (6, 4), (6, 2), (4, 2))
_GREEN = "#5faf00"
_MARGIN = 2


def tree_drawings(view: TreesView, look: Look) -> list[Drawing]:
    spans = spans_of(view.edges)
    columns, levels = max(span.head for span in spans), max(span.level for span in spans) + 1
    return [
        Drawing(
            int(columns * across) + 2 * _MARGIN + 3, levels * down + 2, partial(_paint, view, across, down)
        )
        for across, down in _SCALES
    ]


def _colour(canvas: Canvas, scene: Scene, edge: Edge) -> str:
    palette = canvas.look.palette
    if not edge.piece:
        return palette.muted if edge.name in scene.last and scene.progress is not None else palette.bar
    return palette.accent if edge.name in scene.preview else (*palette.sides, _GREEN)[edge.piece - 1]


def _paint(view: TreesView, across: int, down: int, canvas: Canvas, scene: Scene) -> None:
    look, palette, ground = canvas.look, canvas.look.palette, canvas.height - 2
    canvas.text(0, ground, ("=" if look.ascii else "▄") * canvas.width, palette.faint)
    ends = {
        edge: [
            (_MARGIN + round(x * across), ground - (span.level + up) * down) for up, x in enumerate(span[:2])
        ]
        for edge, span in zip(view.edges, spans_of(view.edges), strict=True)
    }
    for edge, (foot, head) in sorted(ends.items(), key=lambda item: bool(item[0].piece)):
        _paint_line(canvas, edge, foot, head, _colour(canvas, scene, edge))
    tints = {pick: palette.tint(number) for number, part in enumerate(scene.hints.parts) for pick in part}
    for edge, (foot, head) in ends.items():
        middle = (foot[0] + head[0]) // 2, (foot[1] + head[1]) // 2
        canvas.place(edge.name, middle, 3, 1)
        _paint_signs(canvas, scene, edge, middle, roomy=across > 4)
        if edge.piece:
            canvas.rows[head[1]][head[0]] = (
                "o" if look.ascii else "●",
                palette.text,
                palette.background,
                False,
            )
        if edge.parent < 0 and edge.name[0] != "+":
            if look.tiled and edge.name in tints and len(scene.hints.parts) > 1:
                canvas.block((foot[0], ground + 1), 3, 1, tints[edge.name])
            canvas.sign((foot[0], ground + 1), edge.name.rstrip(digits), palette.text)


def _paint_line(canvas: Canvas, edge: Edge, foot: Point, head: Point, colour: str) -> None:
    (x, y), across, rows = foot, head[0] - foot[0], foot[1] - head[1]
    quarters = []
    for step in range(1, 2 * rows):
        start, end = (2 * x + round(across * (step + way) / rows) for way in (-0.5, 0.5))
        quarters += [(at, 2 * y - step) for at in range(min(start, end), max(start, end) + 2)]
    stamp = [it for it in stamp_of(quarters) if head[1] < it[1] < y or not across]
    for column, row, _ in stamp:
        canvas.hits.update({(column + dx, row): edge.name for dx in (-1, 0, 1)})
    if canvas.look.tiled:
        canvas.stamp((0, 0), [*stamp, (x, y, UPPER * (edge.parent < 0))], colour)
    elif edge.piece:
        for row in range(1, rows):
            canvas.text(x + round(across * row / rows), y - row, "|/\\"[(across > 0) - (across < 0)], colour)


def _paint_signs(canvas: Canvas, scene: Scene, edge: Edge, middle: Point, *, roomy: bool) -> None:
    look, palette, colour = canvas.look, canvas.look.palette, _colour(canvas, scene, edge)
    hint, around = (
        scene.hint_sign(edge.name),
        brackets(scene, edge.name) or "{}" * (edge.name in scene.hints.named),
    )
    if not edge.piece:
        sign = "+" if edge.name[0] == "+" else look.taken if edge.name in scene.last else look.stones[0]
        ink = palette.sides[scene.mover.other] if edge.name in scene.last else palette.faint
        canvas.rows[middle[1]][middle[0]] = (sign, ink, palette.background, False)
        canvas.sign(middle, sign, ink, around)
        return
    colour = scene.hint_colour(edge.name, palette) if hint else colour
    if look.tiled:
        canvas.block(middle, 3 if around or hint else 1, 1, colour)
    sign = hint or ("g" if look.ascii and edge.piece is Piece.NEUTRAL else look.stones[edge.piece])
    canvas.sign(middle, sign, ink_on(colour) if look.tiled else colour, around)
    if roomy:
        number = edge.name.lstrip(ascii_lowercase)
        for dx, digit in enumerate(number, middle[0] + 2):
            canvas.rows[middle[1]][dx] = (digit, palette.muted, palette.background, False)
