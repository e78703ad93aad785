"""The drawing for each kind of view."""

from functools import partial

from games.views import (
    BarView,
    CellsView,
    DominoesView,
    GridView,
    HeapsView,
    OptionsView,
    QueenView,
    SumView,
    TreesView,
)
from tui.drawing.canvas import Drawing
from tui.drawing.cells import cell_drawings
from tui.drawing.grid import paint_grid, square_drawings
from tui.drawing.heaps import heap_drawings
from tui.drawing.look import Look
from tui.drawing.options import option_drawings
from tui.drawing.queen import queen_drawings
from tui.drawing.scene import Scene
from tui.drawing.slabs import paint_bar, paint_dominoes
from tui.drawing.sums import sum_drawings
from tui.drawing.trees import tree_drawings


def drawings(scene: Scene, look: Look, width: int) -> list[Drawing]:
    """Return the ways to draw a scene, largest first. `width` is for the boards that can wrap."""
    match view := scene.view:
        case CellsView():
            return cell_drawings(view, look)
        case HeapsView():
            return heap_drawings(view, scene, look, width)
        case QueenView():
            return queen_drawings(view, look)
        case TreesView():
            return tree_drawings(view, look)
        case OptionsView():
            return option_drawings(view, look, width)
        case SumView():
            return sum_drawings(view, scene, look, width, drawings)
        case GridView():
            return square_drawings(view.size, look, partial(paint_grid, view))
        case DominoesView():
            return square_drawings(view.size, look, partial(paint_dominoes, view))
        case BarView():
            return square_drawings(view.size, look, partial(paint_bar, view), chequered=False)
    raise NotImplementedError(type(view))


def largest_fitting(every: list[Drawing], width: int, height: int) -> Drawing:
    """Return the largest drawing that fits, or else the smallest."""
    return next(
        (drawing for drawing in every if drawing.width <= width and drawing.height <= height), every[-1]
    )
