"""The boards of the connection games: filled tiles where colour allows, and otherwise dots."""

from functools import lru_cache, partial

from games.views import CellsView, Lattice, Rim, Tiling
from tui.drawing.canvas import Canvas, Drawing, Point
from tui.drawing.cell_marks import Mark, cell_mark, rim_colour
from tui.drawing.cell_shapes import Scale, Shapes, hexagons, label_span, placer, rectangles
from tui.drawing.look import Look
from tui.drawing.scene import Scene

IN_COLUMNS = (Scale(False, 7, 2), Scale(False, 4, 1), Scale(False, 3, 1))
IN_ROWS = (Scale(True, 4.5, 4), Scale(True, 3.5, 3), Scale(True, 2.5, 2))
RIM_SIGNS = "=:-+"
FLATTEST = Scale(True, 1.5, 1)
DOTS = (Scale(True, 3, 3), Scale(True, 2, 2), Scale(True, 1, 1))


def cell_drawings(view: CellsView, look: Look) -> list[Drawing]:
    layout = view.layout
    if isinstance(layout, Tiling):
        every = [rectangles(layout, zoom) for zoom in (3, 2, 1)]
        paint = _paint_tiles if look.tiled else _paint_outlines
        return [Drawing(shapes.width, shapes.height, partial(paint, view, shapes)) for shapes in every]
    scales = [*(IN_COLUMNS if layout.in_columns else IN_ROWS), FLATTEST] if look.tiled else []
    every = [hexagons(layout, scale) for scale in scales]
    tiled = [Drawing(shapes.width, shapes.height, partial(_paint_tiles, view, shapes)) for shapes in every]
    return tiled + [_dot_drawing(view, layout, scale) for scale in (DOTS[-1:] if look.tiled else DOTS)]


@lru_cache(maxsize=8)
def _empty_board(shapes: Shapes, look: Look, islands: bool) -> Canvas:
    canvas, palette = Canvas(shapes.width, shapes.height, look), look.palette
    for rim, shape in shapes.rim:
        for pixel in shape.pixels:
            canvas.pixel(*pixel, rim_colour(rim, palette))
        if islands:
            canvas.sign(shape.centre, look.stones[1 + rim], palette.background, bold=False)
    for name, shape in shapes.cells.items():
        canvas.centres[name] = shape.centre
        for x, half_row in shape.pixels:
            canvas.pixel(x, half_row, palette.tiles[shape.shade])
            # Where two tiles share a character, the upper one owns it.
            if half_row % 2 == 0 or (x, half_row // 2) not in canvas.hits:
                canvas.hits[x, half_row // 2] = name
    for text, (x, y), edge in shapes.labels:
        colour = palette.muted if edge is None or edge > Rim.SECOND else rim_colour(edge, palette)
        for char, (column, _) in zip(text, label_span(text, (x, y)), strict=True):
            on_rim = canvas.rows[y][column][2] != palette.background
            canvas.text(column, y, char, palette.background if on_rim else colour)
    return canvas


def _paint_tiles(view: CellsView, shapes: Shapes, canvas: Canvas, scene: Scene) -> None:
    look = canvas.look
    canvas.copy(_empty_board(shapes, look, isinstance(view.layout, Lattice) and view.layout.islands))
    marks = [
        (shape, mark) for name, shape in shapes.cells.items() if (mark := cell_mark(view, scene, look, name))
    ]
    for name, heat in scene.hints.heats.items():
        for pixel in shapes.cells[name].pixels:
            canvas.pixel(*pixel, look.palette.heats[heat])
    for shape, mark in marks:
        for pixel in shape.pixels if mark.solid else ():
            canvas.pixel(*pixel, mark.colour)
    for shape, mark in marks:
        canvas.sign(
            shape.centre, mark.sign, look.palette.background if mark.solid else mark.colour, mark.around
        )


def _paint_outlines(view: CellsView, shapes: Shapes, canvas: Canvas, scene: Scene) -> None:
    """Without shades, each rectangle is shown by its left and right walls, and a stone fills it."""
    look, palette = canvas.look, canvas.look.palette
    for rim, shape in shapes.rim:
        for x, half_row in shape.pixels:
            canvas.text(x, half_row // 2, RIM_SIGNS[rim], rim_colour(rim, palette))
    for name, shape in shapes.cells.items():
        (left, top), (right, bottom) = (
            (x, half_row // 2) for x, half_row in (min(shape.pixels), max(shape.pixels))
        )
        mark = cell_mark(view, scene, look, name) or Mark(look.stones[0], palette.faint)
        piece = view.pieces.get(name)
        filling = (" " if piece is None else look.stones[piece]) * (right - left - 1)
        for y in range(top, bottom + 1):
            walls = "<>" if top == bottom else "/\\" if y == top else "\\/" if y == bottom else "||"
            canvas.text(left, y, walls[0] + filling + walls[1], mark.colour if mark.solid else palette.faint)
            canvas.hits.update({(x, y): name for x in range(left, right + 1)})
        canvas.centres[name] = shape.centre
        canvas.sign(shape.centre, mark.sign, mark.colour, mark.around)


def _dot_drawing(view: CellsView, lattice: Lattice, scale: Scale) -> Drawing:
    place = placer(lattice, scale)
    used = [point for label in lattice.labels for point in label_span(label.text, place(label.far))]
    used += map(place, lattice.rim)
    columns, rows = zip(*used, strict=True)
    left, top = min(columns), min(rows)

    def at(coord: tuple[int, int]) -> Point:
        x, y = place(coord)
        return x - left, y - top

    def paint(canvas: Canvas, scene: Scene) -> None:
        look, palette = canvas.look, canvas.look.palette
        for coord, rim in lattice.rim.items():
            sign = look.stones[1 + rim] if lattice.islands else RIM_SIGNS[rim]
            canvas.sign(at(coord), sign, rim_colour(rim, palette))
        for label in lattice.labels:
            x, y = at(label.far)
            crowded = len(label.text) > 1 and any(
                cell[0].isdigit() for cell in canvas.rows[y][max(x - 2, 0) : x + 3]
            )
            canvas.sign((x, y), "" if crowded else label.text, palette.muted, bold=False)
        marks = {}
        for coord, name in lattice.cells.items():
            canvas.place(name, at(coord), int(2 * scale.across), scale.down)
            marks[name] = cell_mark(view, scene, look, name) or Mark(look.stones[0], palette.faint)
        # Neighbours share the gap between them, and the cursor's brackets must win it.
        for name, mark in sorted(marks.items(), key=lambda item: item[0] == scene.cursor):
            canvas.sign(
                canvas.centres[name], mark.sign, mark.colour, mark.around, bold=mark.colour != palette.faint
            )

    return Drawing(max(columns) - left + 1, max(rows) - top + 1, paint)
