"""A tiling in little room, or in signs alone: rectangles that touch just where the cells do."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache, partial

from games.views import CellsView, Rim, Tile, Tiling
from tui.drawing.canvas import LOWER, UPPER, WHOLE, Canvas, Drawing, Point
from tui.drawing.cell_marks import RIM_SIGNS, cell_marks, rim_colour
from tui.drawing.look import Look
from tui.drawing.scene import Scene

_FACING = {-1: UPPER, 0: WHOLE, 1: LOWER}
"""The part of a character of the rim that is inked when the board lies so many rows below it."""
_LARGE_ZOOMS = ((3, 3), (2, 2), (1.5, 2))
_SMALL_ZOOMS = ((2, 1), (1.5, 1), (4 / 3, 1), (1, 1))


@dataclass(frozen=True, eq=False)
class _Plan:
    width: int
    height: int
    cells: Mapping[str, Tile]
    rim: Mapping[Point, Rim]


def tile_drawings(view: CellsView, tiling: Tiling, look: Look) -> list[Drawing]:
    zooms = _SMALL_ZOOMS[1:] if look.tiled else _LARGE_ZOOMS + _SMALL_ZOOMS
    plans = (_plan_of(tiling, *zoom) for zoom in zooms)
    return [Drawing(plan.width, plan.height, partial(_paint, view, plan)) for plan in plans]


def _points(tile: Tile) -> list[Point]:
    return [(tile.x + dx, tile.y + dy) for dy in range(tile.height) for dx in range(tile.width)]


def _centre(tile: Tile) -> Point:
    return tile.x + tile.width // 2, tile.y + (tile.height - 1) // 2


@lru_cache(maxsize=16)
def _plan_of(tiling: Tiling, across: float, down: int) -> _Plan:
    left = min(tile.x for tile in tiling.tiles.values())
    top = min(tile.y for tile in tiling.tiles.values())

    def zoomed(tile: Tile) -> Tile:
        x, right = (int((side - left) * across + 0.01) for side in (tile.x, tile.x + tile.width))
        return Tile(x + 2, (tile.y - top) * down + 1, right - x, tile.height * down)

    cells = {name: zoomed(tile) for name, tile in tiling.tiles.items()}
    board = {point for tile in cells.values() for point in _points(tile)}
    near = {(x + dx, y + dy) for x, y in board for dx in range(-2, 3) for dy in range(-1, 2)}
    rim: dict[Point, Rim] = {}
    for cell in tiling.rim:
        rim |= {point: cell.rim for point in _points(zoomed(cell.tile)) if point in near}
    return _Plan(max(x for x, _ in rim) + 1, max(y for _, y in rim) + 1, cells, rim)


@lru_cache(maxsize=8)
def _empty_board(plan: _Plan, look: Look) -> Canvas:
    canvas = Canvas(plan.width, plan.height, look)
    _paint_rim(canvas, plan)
    for name, tile in plan.cells.items():
        canvas.centres[name] = _centre(tile)
        canvas.hits |= dict.fromkeys(_points(tile), name)
        _paint_tile(canvas, tile, look.on_board.cell)
        if not look.tiled and tile.width > len(name) + 1 and tile.height > 1:
            canvas.sign(_centre(tile), name, look.palette.faint, bold=False)
    return canvas


def _paint_rim(canvas: Canvas, plan: _Plan) -> None:
    palette = canvas.look.palette
    board = {point for tile in plan.cells.values() for point in _points(tile)}
    for (x, y), rim in plan.rim.items():
        mask = 0
        for dy, part in _FACING.items():
            if any((x + dx, y + dy) in board for dx in (-1, 0, 1)):
                mask |= part
        if mask and canvas.look.tiled:
            canvas.stamp((x, y), [(0, 0, mask)], rim_colour(rim, palette))
        elif mask:
            canvas.sign((x, y), RIM_SIGNS[rim], rim_colour(rim, palette), bold=False)


def _paint_tile(canvas: Canvas, tile: Tile, fill: str) -> None:
    """Paint a tile with its left wall and its floor. Its neighbours draw the rest of its outline."""
    palette = canvas.look.palette
    if canvas.look.tiled:
        wall, floor, ink, paper = "▎", "▁", palette.background, fill
    else:
        wall, floor, ink, paper = "|", "_", palette.faint, palette.background
    for x, y in _points(tile):
        char = floor if y == tile.y + tile.height - 1 else " "
        canvas.put(x, y, (wall if x == tile.x else char, ink, paper, False))


def _paint(view: CellsView, plan: _Plan, canvas: Canvas, scene: Scene) -> None:
    canvas.copy(_empty_board(plan, canvas.look))
    marks = cell_marks(view, scene, canvas.look, plan.cells)
    for name, mark in marks.items():
        if mark.fill or not canvas.look.tiled:
            _paint_tile(canvas, plan.cells[name], mark.fill)
    for name, mark in marks.items():
        if mark.label != " ":
            canvas.sign(canvas.centres[name], mark.label, mark.ink)
