"""The hexagonal boards: one calm colour, a dot for each empty cell, and stones that stand apart."""

from collections.abc import Mapping
from functools import lru_cache, partial
from itertools import repeat
from math import ceil
from operator import sub
from string import digits

from games.views import CellsView, Lattice, Piece, Rim
from tui.drawing.canvas import Canvas, Drawing, Point, stamp_of
from tui.drawing.cell_marks import RIM_SIGNS, Mark, cell_mark, rim_colour
from tui.drawing.lattice_plan import Plan, Scale, plan_of
from tui.drawing.look import Look
from tui.drawing.palettes import ink_on
from tui.drawing.scene import Scene

_SMALLEST = Scale(1, 1, margin=0)
_IN_ROWS = (
    Scale(5, 5, (8, 12, 16, 16), 5),
    Scale(4, 4, (6, 10, 12), 4),
    Scale(3.5, 3, (6, 8), 3),
    Scale(3, 3, (6, 8), 3),
    Scale(3, 2, (6, 8), 3),
    Scale(2.5, 2, (5, 8), 3),
    Scale(2, 2),
    Scale(1.5, 1),
    Scale(1, 1),
    _SMALLEST,
)
_DIAMOND = (Scale(7, 2, (6, 10, 12), 4), Scale(5, 2, (6, 8), 3), Scale(4, 1), Scale(3, 1), Scale(2, 1))
_IN_SIGNS = (Scale(2, 2, margin=3), Scale(1.5, 1), Scale(1, 1), _SMALLEST)
_DIAMOND_IN_SIGNS = (Scale(4, 1, margin=3), Scale(3, 1), Scale(2, 1))


def lattice_drawings(view: CellsView, lattice: Lattice, look: Look) -> list[Drawing]:
    diamond = lattice.turns and look.orientation == "diamond"
    scales = ((_IN_SIGNS, _IN_ROWS), (_DIAMOND_IN_SIGNS, _DIAMOND))[diamond][look.tiled]
    plans = ((plan_of(lattice, scale, look.orientation), scale) for scale in scales)
    return [
        Drawing(plan.width, plan.height, partial(_paint, view, lattice, plan, scale)) for plan, scale in plans
    ]


@lru_cache(maxsize=8)
def _empty_board(lattice: Lattice, plan: Plan, scale: Scale, look: Look) -> Canvas:
    canvas = Canvas(plan.width, plan.height, look)
    if look.tiled:
        _paint_plate(canvas, plan)
    for rim, centre in plan.rim:
        if lattice.islands:
            _paint_mark(
                canvas,
                plan,
                scale,
                centre,
                Mark(look.stones[1 + rim], rim_colour(rim, look.on_board), solid=True),
            )
        elif scale.margin and not look.tiled:
            canvas.sign(centre, RIM_SIGNS[rim], rim_colour(rim, look.palette))
    for text, (x, y), edge in plan.labels:
        is_owned = edge is not None and edge <= Rim.SECOND
        canvas.text(x, y, text, look.palette.sides[edge or 0] if is_owned else look.palette.muted)
    diamond = lattice.turns and look.orientation == "diamond"
    reach = (ceil(scale.across), 2 * scale.down) if diamond else (ceil(2 * scale.across), scale.down)
    for name, centre in plan.cells.items():
        canvas.place(name, centre, *reach)
        canvas.sign(centre, look.stones[0], look.on_board.faint, bold=bool(scale.disc))
    return canvas


def _paint_plate(canvas: Canvas, plan: Plan) -> None:
    look, board, fringe, edges = canvas.look, canvas.look.on_board.board[0], [], []
    for y, span in plan.outer.items():
        inner, partner = plan.inner.get(y, range(0)), plan.inner.get(y ^ 1, range(0))
        whole = range(-(-max(inner.start, partner.start) // 2), min(inner.stop, partner.stop) // 2)
        canvas.rows[y // 2][whole.start : max(whole.stop, whole.start)] = [(" ", board, board, False)] * len(
            whole
        )
        outside = [(x, y) for x in span if x // 2 not in whole]
        fringe += outside
        edges += [(x, y) for x, _ in outside if x not in inner]
    canvas.stamp((0, 0), stamp_of(fringe), board)
    rims = [complex(x, 2 * y) for _, (x, y) in plan.rim]
    for x, y, mask in stamp_of(edges):
        distances = list(map(abs, map(sub, rims, repeat(complex(x, 2 * y)))))
        rim, _ = plan.rim[distances.index(min(distances))]
        canvas.stamp((x, y), [(0, 0, mask)], rim_colour(rim, look.palette))


def _paint(view: CellsView, lattice: Lattice, plan: Plan, scale: Scale, canvas: Canvas, scene: Scene) -> None:
    look = canvas.look
    canvas.copy(_empty_board(lattice, plan, scale, look))
    if scene.pointed in plan.cells:
        _paint_guides(canvas, plan, scene.pointed or "")
    marks = {name: mark for name in plan.cells if (mark := cell_mark(view, scene, look, name))}
    for name, heat in scene.hints.heats.items() if look.tiled else ():
        colour = look.on_board.heats[heat]
        canvas.block(plan.cells[name], 3 if scale.across > 1 else 1, 1, colour)
        if not (mark := marks.get(name, Mark(" ", colour))).solid:
            marks[name] = mark._replace(colour=ink_on(colour))
    if look.tiled and scale.down > 1 and not scale.disc:
        _paint_links(canvas, view, plan, marks)
    # Neighbours share the gap between them, and the cursor's brackets must win it.
    for name in sorted(marks, key=lambda name: (name == scene.cursor, bool(marks[name].around))):
        _paint_mark(canvas, plan, scale, plan.cells[name], marks[name])


def _paint_guides(canvas: Canvas, plan: Plan, pointed: str) -> None:
    """Light the way from a cell to its letter and its number."""
    look, letter = canvas.look, pointed.rstrip(digits)
    number = pointed[len(letter) :]
    for name, centre in plan.cells.items():
        if name[0] == letter or name[1:] == number:
            canvas.sign(centre, "," if look.ascii else "•", look.on_board.muted, bold=False)
    for text, (x, y), _ in plan.labels:
        if text in (letter, number):
            canvas.text(x, y, text, look.palette.accent, bold=True)


def _paint_links(canvas: Canvas, view: CellsView, plan: Plan, marks: Mapping[str, Mark]) -> None:
    """Small stones far apart would not read as a chain."""
    for name, piece in view.pieces.items():
        for near in view.layout.neighbours[name] if piece is not Piece.NEUTRAL else ():
            (x, y), (to_x, to_y) = plan.cells[name], plan.cells[near]
            if view.pieces.get(near) is piece and to_x > x:
                sign = "─" if to_y == y else "╲" if to_y > y else "╱"
                canvas.sign(((x + to_x) // 2, (y + to_y) // 2), sign, marks[name].colour, bold=False)


def _paint_mark(canvas: Canvas, plan: Plan, scale: Scale, centre: Point, mark: Mark) -> None:
    if mark.solid and scale.disc:
        # Rows that are not offset evenly lean apart, so that their stones do not touch.
        canvas.disc(
            centre, scale.disc, mark.colour, leans_right=(centre[1] - plan.even_row) // scale.down % 2 == 1
        )
        canvas.sign(centre, mark.sign, ink_on(mark.colour), mark.around)
    else:
        has_room = mark.solid and not (mark.around and mark.sign == canvas.look.stones[1])
        canvas.sign(
            centre, canvas.look.enlarged(mark.sign) if has_room else mark.sign, mark.colour, mark.around
        )
