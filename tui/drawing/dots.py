"""Hexagonal boards in little room, or in signs alone: a dot for each empty cell."""

from functools import lru_cache, partial
from math import ceil

from games.views import CellsView, Lattice, Rim
from tui.drawing.canvas import Canvas, Drawing, stamp_of
from tui.drawing.cell_marks import RIM_SIGNS, cell_marks, light_coordinates, rim_colour
from tui.drawing.lattice_plan import Plan, Scale, is_diamond, plan_of
from tui.drawing.look import Look
from tui.drawing.scene import Scene

_SMALLEST = Scale(1, 1, margin=0)
_OUTLINED = Scale(2, 2, margin=3)
_IN_ROWS = (Scale(1.5, 1), Scale(1, 1), _SMALLEST)
_DIAMOND = (Scale(3, 1), Scale(2, 1))
_WALLS = ((-2, 0, "|"), (2, 0, "|"), (-1, -1, "/"), (1, -1, "\\"), (-1, 1, "\\"), (1, 1, "/"))
"""The outline of a hexagon in ASCII, as offsets from its centre."""


def dot_drawings(view: CellsView, lattice: Lattice, look: Look) -> list[Drawing]:
    on_a_corner = is_diamond(lattice, look.orientation)
    scales: tuple[Scale, ...] = _DIAMOND if on_a_corner else _IN_ROWS
    if not look.tiled:
        scales = (Scale(4, 1, margin=3) if on_a_corner else _OUTLINED, *scales)
    plans = (plan_of(lattice, scale, look.orientation) for scale in scales)
    return [Drawing(plan.width, plan.height, partial(_paint, view, plan)) for plan in plans]


@lru_cache(maxsize=8)
def _empty_board(plan: Plan, look: Look) -> Canvas:
    canvas, scale = Canvas(plan.width, plan.height, look), plan.scale
    if look.tiled:
        _paint_plate(canvas, plan)
    elif scale == _OUTLINED:
        _paint_outlines(canvas, plan)
    if not look.tiled and (scale.margin or plan.lattice.islands):
        for rim, centre in plan.rim:
            canvas.sign(centre, RIM_SIGNS[rim], rim_colour(rim, look.palette))
    for text, (x, y), edge in plan.labels:
        colour = rim_colour(edge, look.palette) if edge in (Rim.FIRST, Rim.SECOND) else look.palette.muted
        canvas.text(x, y, text, colour)
    on_a_corner = is_diamond(plan.lattice, look.orientation)
    reach = (ceil(scale.across), 2 * scale.down) if on_a_corner else (ceil(2 * scale.across), scale.down)
    for name, centre in plan.cells.items():
        canvas.place(name, centre, *reach)
        canvas.sign(centre, look.stones[0], look.on_board.faint, bold=False)
    return canvas


def _paint_outlines(canvas: Canvas, plan: Plan) -> None:
    """Draw each cell as a hexagon of strokes. Those on an edge of the board take its colour."""
    palette = canvas.look.palette
    rims = {centre: rim for rim, centre in plan.rim}
    for x, y in plan.cells.values():
        for dx, dy, wall in _WALLS:
            rim = rims.get((x + 2 * dx, y + 2 * dy))
            canvas.text(x + dx, y + dy, wall, palette.faint if rim is None else rim_colour(rim, palette))


def _paint_plate(canvas: Canvas, plan: Plan) -> None:
    """Paint one plate for all the cells, and around it the edges or the islands."""
    look = canvas.look
    plate = [(x, y) for y, span in plan.outer.items() for x in span]
    canvas.stamp((0, 0), stamp_of(plate), look.on_board.board[0])
    if plan.lattice.islands:
        for rim, centre in plan.rim:
            canvas.block(centre, ceil(2 * plan.scale.across), 1, rim_colour(rim, look.palette))
        return
    fringe = [(x, y) for x, y in plate if x not in plan.inner.get(y, ())]
    for x, y, mask in stamp_of(fringe):
        rim, _ = min(plan.rim, key=lambda place: (place[1][0] - x) ** 2 + 4 * (place[1][1] - y) ** 2)
        canvas.stamp((x, y), [(0, 0, mask)], rim_colour(rim, look.palette))


def _paint(view: CellsView, plan: Plan, canvas: Canvas, scene: Scene) -> None:
    canvas.copy(_empty_board(plan, canvas.look))
    marks = cell_marks(view, scene, canvas.look, plan.cells)
    # A filled cell is a brick, and bricks touch just where the cells do.
    width = min(round(2 * plan.scale.across), 3)
    for name, mark in marks.items():
        if mark.fill:
            canvas.block(plan.cells[name], width, 1, mark.fill)
    for name, mark in marks.items():
        x, y = plan.cells[name]
        label = mark.label
        for column, letter in enumerate(label, x - len(label) // 2):
            if mark.fill:
                canvas.put(column, y, (letter, mark.ink, mark.fill, True))
            else:
                canvas.text(column, y, letter, mark.ink, bold=True)
    light_coordinates(canvas, scene, [(text, start) for text, start, _ in plan.labels])
