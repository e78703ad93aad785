"""A board of outlined tiles, with their names."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache, partial, reduce
from operator import or_

from games.views import CellsView, Rim, Tile, Tiling
from tui.drawing.canvas import LOWER, UPPER, WHOLE, Canvas, Drawing, Point
from tui.drawing.cell_marks import RIM_SIGNS, cell_mark, rim_colour
from tui.drawing.look import Look
from tui.drawing.scene import Scene

_HALVES = ((UPPER, -1), (WHOLE, 0), (LOWER, 1))
_ZOOMS = ((3, 3), (2, 2), (1.5, 2), (2, 1), (1.5, 1), (4 / 3, 1), (1, 1))


@dataclass(frozen=True, eq=False)
class _Plan:
    width: int
    height: int
    cells: Mapping[str, Tile]
    rim: Mapping[Point, Rim]
    labels: Mapping[Point, str]
    roomy: bool


def _points(tile: Tile) -> list[Point]:
    return [(tile.x + dx, tile.y + dy) for dy in range(tile.height) for dx in range(tile.width)]


def _centre(tile: Tile) -> Point:
    return tile.x + tile.width // 2, tile.y + (tile.height - 1) // 2


@lru_cache(maxsize=16)
def _plan_of(tiling: Tiling, across: float, down: int) -> _Plan:
    left, top = (min(tile[axis] for tile in tiling.cells.values()) for axis in range(2))

    def zoomed(tile: Tile) -> Tile:
        x, right = (int((at - left) * across + 0.01) for at in (tile.x, tile.x + tile.width))
        return Tile(x + 2, (tile.y - top) * down + 1, right - x, tile.height * down)

    cells = {name: zoomed(tile) for name, tile in tiling.cells.items()}
    board = {point for tile in cells.values() for point in _points(tile)}
    near = {(x + dx, y + dy) for x, y in board for dx in range(-2, 3) for dy in range(-1, 2)}
    rim: dict[Point, Rim] = {}
    labels = {}
    for tile, kind in tiling.rim.items():
        points = [point for point in _points(zoomed(tile)) if point in near]
        rim |= dict.fromkeys(points, kind)
        text, (x, y) = tiling.labels.get(tile, ""), _centre(zoomed(tile))
        if text and (spots := [it for it in points if (it[0] + len(text) - 1, it[1]) in points]):
            labels[min(spots, key=lambda it: (abs(it[0] - x), abs(it[1] - y)))] = text
    width, height = (max(point[axis] for point in rim) + 1 for axis in range(2))
    return _Plan(width, height, cells, rim, labels, roomy=across >= 2 or (across > 1 and down > 1))


def tile_drawings(view: CellsView, tiling: Tiling) -> list[Drawing]:
    plans = (_plan_of(tiling, *zoom) for zoom in _ZOOMS)
    return [Drawing(plan.width, plan.height, partial(_paint, view, plan)) for plan in plans]


@lru_cache(maxsize=8)
def _empty_board(plan: _Plan, look: Look) -> Canvas:
    canvas, palette = Canvas(plan.width, plan.height, look), look.palette
    board = {point for tile in plan.cells.values() for point in _points(tile)}
    labelled = {(x + dx, y) for (x, y), text in plan.labels.items() for dx in range(len(text))}
    for (x, y), rim in plan.rim.items():
        touches = (half for half, way in _HALVES for dx in (-1, 0, 1) if (x + dx, y + way) in board)
        if (x, y) not in labelled and (mask := reduce(or_, touches, 0)):
            if look.tiled:
                canvas.stamp((x, y), [(0, 0, mask)], rim_colour(rim, palette))
            else:
                canvas.sign((x, y), RIM_SIGNS[rim], rim_colour(rim, palette), bold=False)
    for (x, y), text in plan.labels.items():
        canvas.text(x, y, text, rim_colour(plan.rim[x, y], palette), bold=True)
    for name, tile in plan.cells.items():
        canvas.centres[name] = _centre(tile)
        canvas.hits |= dict.fromkeys(_points(tile), name)
        _paint_outline(canvas, tile, look.on_board.board[0])
        # Where whole names would crowd the board, the edges give the column and the row.
        canvas.sign(_centre(tile), name if plan.roomy else name[-1], look.on_board.faint, bold=False)
    return canvas


def _paint_outline(canvas: Canvas, tile: Tile, fill: str) -> None:
    """Each tile draws its left wall and its floor, and its neighbours draw the rest."""
    look = canvas.look
    wall, floor, line = ("▎", "▁", look.palette.background) if look.tiled else ("|", "_", look.palette.faint)
    for point in _points(tile) if look.tiled else ():
        canvas.block(point, 1, 1, fill)
    for row in range(tile.height):
        inside = (floor if row == tile.height - 1 else " ") * (tile.width - 1)
        canvas.text(tile.x, tile.y + row, wall + inside, line)


def _paint(view: CellsView, plan: _Plan, canvas: Canvas, scene: Scene) -> None:
    look, palette = canvas.look, canvas.look.on_board
    canvas.copy(_empty_board(plan, look))
    marks = {name: mark for name in plan.cells if (mark := cell_mark(view, scene, look, name))}
    # A stone tints its whole tile, since which tiles touch is what matters.
    tints = dict(zip(palette.sides, palette.faded_sides, strict=True))
    for name, mark in marks.items():
        _paint_outline(
            canvas,
            plan.cells[name],
            tints.get(mark.colour, palette.board[0]) if mark.solid else palette.board[0],
        )
    for name, mark in marks.items():
        canvas.sign(
            canvas.centres[name],
            mark.sign if mark.around else look.enlarged(mark.sign),
            mark.colour,
            mark.around,
        )
