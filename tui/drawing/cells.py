"""The boards of the connection games, with real hexagons or pentagons wherever there is room for them."""

from functools import lru_cache, partial

from games.views import CellsView, Lattice, Rim
from tui.drawing.canvas import Canvas, Drawing, Point
from tui.drawing.cell_marks import cell_marks, light_coordinates, rim_colour
from tui.drawing.cell_shapes import Shapes, hexagons, polygons
from tui.drawing.dots import dot_drawings
from tui.drawing.lattice_plan import is_diamond
from tui.drawing.look import Look
from tui.drawing.mosaic import Fill, Owner
from tui.drawing.scene import Scene
from tui.drawing.tiles import tile_drawings

# Columns for a half-step sideways, and rows for a step down.
_IN_ROWS = ((7, 6), (6, 5), (5, 4), (4, 4), (4, 3), (3, 3), (2, 2))
_DIAMOND = ((10, 3), (7, 2), (6, 2), (4, 1))
_COLUMNS_A_UNIT = (24, 20, 17, 14, 12, 10, 9, 8)


def cell_drawings(view: CellsView, look: Look) -> list[Drawing]:
    """Return the ways to draw a board of cells, largest first. The smallest give up the cells' shapes."""
    layout = view.layout
    if isinstance(layout, Lattice):
        scales = _DIAMOND if is_diamond(layout, look.orientation) else _IN_ROWS
        sizes = (hexagons(layout, look.orientation, *scale) for scale in scales)
        small = dot_drawings(view, layout, look)
    else:
        sizes = (polygons(layout, columns) for columns in _COLUMNS_A_UNIT)
        small = tile_drawings(view, layout, look)
    if not look.tiled:
        return small
    return [
        *(Drawing(shapes.width, shapes.height, partial(_paint, view, shapes)) for shapes in sizes),
        *small,
    ]


@lru_cache(maxsize=8)
def _empty_fills(shapes: Shapes, look: Look) -> dict[Owner, Fill]:
    fills: dict[Owner, Fill] = {None: Fill(look.palette.background)}
    fills.update(dict.fromkeys(shapes.cells, Fill(look.on_board.cell)))
    fills.update({rim: Fill(rim_colour(rim, look.palette), joins=True) for rim in Rim})
    return fills


@lru_cache(maxsize=8)
def _empty_board(shapes: Shapes, look: Look) -> Canvas:
    canvas = Canvas(shapes.width, shapes.height, look)
    shapes.mosaic.paint_all(canvas, _empty_fills(shapes, look))
    canvas.centres = dict(shapes.centres)
    canvas.hits = shapes.mosaic.hits() | {centre: name for name, centre in shapes.centres.items()}
    if shapes.names_cells:
        for name, centre in shapes.centres.items():
            _write(canvas, centre, name, look.on_board.faint, look.on_board.cell)
    for text, (x, y), rim in shapes.labels:
        colour = rim_colour(rim, look.palette) if rim in (Rim.FIRST, Rim.SECOND) else look.palette.muted
        for column, letter in enumerate(text, x):
            canvas.put(column, y, (letter, colour, look.palette.background, False))
    return canvas


def _paint(view: CellsView, shapes: Shapes, canvas: Canvas, scene: Scene) -> None:
    look = canvas.look
    canvas.copy(_empty_board(shapes, look))
    marks = cell_marks(view, scene, look, shapes.cells)
    filled: dict[Owner, Fill] = {
        name: Fill(mark.fill, mark.is_stone) for name, mark in marks.items() if mark.fill
    }
    fills = {**_empty_fills(shapes, look), **filled}
    for name in filter(filled.get, marks):
        shapes.mosaic.repaint(canvas, name, fills)
    for name, mark in marks.items():
        if shapes.names_cells and not mark.fill:
            shapes.mosaic.repaint(canvas, name, fills)
    for name, mark in marks.items():
        _write(canvas, shapes.centres[name], mark.label, mark.ink, fills[name].colour)
    light_coordinates(canvas, scene, [(label.text, label.start) for label in shapes.labels])


def _write(canvas: Canvas, centre: Point, label: str, ink: str, paper: str) -> None:
    x, y = centre
    for column, letter in enumerate(label, x - len(label) // 2):
        if letter != " ":
            canvas.put(column, y, (letter, ink, paper, True))
