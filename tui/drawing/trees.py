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

_SCALES = ((20, 10), (16, 8), (12, 6), (10, 4), (8, 4), (6, 4), (6, 2), (4, 2))
"""Columns between two leaves, and rows for an edge."""
_GREEN = "#5faf00"
_MARGIN = 2
_NEW_EDGE = "+"
"""The start of the name of a place where the editor can add an edge."""


def tree_drawings(view: TreesView, look: Look) -> list[Drawing]:
    spans = spans_of(view.edges)
    columns = max(span.head for span in spans)
    levels = max(span.level for span in spans) + 1
    return [
        Drawing(
            int(columns * across) + 2 * _MARGIN + 3,
            levels * down + 2,
            partial(_paint, view, across, down),
            down,
        )
        for across, down in _SCALES
    ]


def _colour(canvas: Canvas, scene: Scene, edge: Edge) -> str:
    palette = canvas.look.palette
    if edge.piece is Piece.EMPTY:
        is_falling = edge.name in scene.last and scene.progress is not None
        return palette.muted if is_falling else palette.bar
    # What a cut would bring down fades.
    return palette.faint if edge.name in scene.preview else (*palette.sides, _GREEN)[edge.piece - 1]


def _paint(view: TreesView, across: int, down: int, canvas: Canvas, scene: Scene) -> None:
    look, palette = canvas.look, canvas.look.palette
    ground = canvas.height - 2
    canvas.text(0, ground, ("=" if look.ascii else "▄") * canvas.width, palette.faint)
    ends = {}
    for edge, span in zip(view.edges, spans_of(view.edges), strict=True):
        foot = _MARGIN + round(span.foot * across), ground - span.level * down
        ends[edge] = foot, (_MARGIN + round(span.head * across), foot[1] - down)
    # Edges that are gone are drawn first, to lie behind.
    for edge in sorted(ends, key=lambda edge: edge.piece is not Piece.EMPTY):
        _paint_line(canvas, edge, *ends[edge], _colour(canvas, scene, edge))
    for edge, (foot, head) in ends.items():
        middle = (foot[0] + head[0]) // 2, (foot[1] + head[1]) // 2
        canvas.place(edge.name, middle, 3, 1)
        if edge.piece is Piece.EMPTY:
            _paint_gap(canvas, scene, edge, middle)
        else:
            _paint_signs(canvas, scene, edge, middle, numbered=across > 4)
            canvas.put(*head, ("o" if look.ascii else "●", palette.text, palette.background, False))
        if edge.parent < 0 and not edge.name.startswith(_NEW_EDGE):
            _paint_letter(canvas, scene, edge, (foot[0], ground + 1))


def _paint_letter(canvas: Canvas, scene: Scene, trunk: Edge, centre: Point) -> None:
    """Write a tree's letter under it, on the tint of its part."""
    palette, parts = canvas.look.palette, scene.hints.parts
    if canvas.look.tiled and len(parts) > 1:
        for number, part in enumerate(parts):
            if trunk.name in part:
                canvas.block(centre, 3, 1, palette.tint(number))
    canvas.sign(centre, trunk.name.rstrip(digits), palette.text)


def _paint_line(canvas: Canvas, edge: Edge, foot: Point, head: Point, colour: str) -> None:
    x, y = foot
    across, rows = head[0] - x, y - head[1]
    quarters = []
    for step in range(1, 2 * rows):
        start, end = (2 * x + round(across * (step + way) / rows) for way in (-0.5, 0.5))
        quarters += [(column, 2 * y - step) for column in range(min(start, end), max(start, end) + 2)]
    # A slanting edge stops short of its joints, where it would run into its neighbours.
    stamp = [
        (column, row, mask) for column, row, mask in stamp_of(quarters) if head[1] < row < y or not across
    ]
    for column, row, _ in stamp:
        canvas.hits.update({(column + dx, row): edge.name for dx in (-1, 0, 1)})
    if canvas.look.tiled:
        if edge.parent < 0:
            stamp.append((x, y, UPPER))
        canvas.stamp((0, 0), stamp, colour)
    elif edge.piece is not Piece.EMPTY:
        stroke = "/" if across > 0 else "\\"
        for row in range(1, rows):
            canvas.text(x + round(across * row / rows), y - row, stroke if across else "|", colour)


def _paint_gap(canvas: Canvas, scene: Scene, edge: Edge, middle: Point) -> None:
    """Mark the place of an edge that has been cut, or that the editor could add."""
    look, palette = canvas.look, canvas.look.palette
    sign, ink = look.stones[0], palette.faint
    if edge.name.startswith(_NEW_EDGE):
        sign = _NEW_EDGE
    elif edge.name in scene.last:
        sign, ink = look.taken, palette.sides[scene.mover.other]
    canvas.put(*middle, (sign, ink, palette.background, False))
    canvas.sign(middle, sign, ink, scene.brackets(edge.name, look))


def _paint_signs(canvas: Canvas, scene: Scene, edge: Edge, middle: Point, *, numbered: bool) -> None:
    look, palette = canvas.look, canvas.look.palette
    hint = scene.hint_sign(edge.name, look)
    around = brackets(canvas, scene, edge.name)
    in_region = edge.name in scene.hints.region and look.tiled
    colour = palette.region if in_region else _colour(canvas, scene, edge)
    if hint:
        colour = scene.hint_colour(edge.name, palette) or colour
    if look.tiled:
        canvas.block(middle, 3 if around or hint or in_region else 1, 1, colour)
    sign = "g" if look.ascii and edge.piece is Piece.NEUTRAL else look.stones[edge.piece]
    canvas.sign(middle, hint or sign, ink_on(colour) if look.tiled else colour, around)
    if numbered:
        for column, digit in enumerate(edge.name.lstrip(ascii_lowercase), middle[0] + 2):
            canvas.put(column, middle[1], (digit, palette.muted, palette.background, False))
