"""The drawing for each kind of view."""

from functools import partial

from games.views import (
    BarView,
    CellsView,
    DominoesView,
    GridView,
    HeapsView,
    Lattice,
    OptionsView,
    QueenView,
    SumView,
    Tiling,
    TreesView,
)
from tui.drawing.canvas import Drawing
from tui.drawing.look import Look
from tui.drawing.scene import Scene


def drawings(scene: Scene, look: Look, width: int) -> list[Drawing]:
    """The ways to draw a scene, largest first. `width` is for the boards that can wrap.

    Each is imported when first needed, to keep the launch short.
    """
    match view := scene.view:
        case CellsView(Lattice() as lattice):
            from tui.drawing.cells import lattice_drawings

            return lattice_drawings(view, lattice, look)
        case CellsView(Tiling() as tiling):
            from tui.drawing.tiles import tile_drawings

            return tile_drawings(view, tiling)
        case HeapsView():
            from tui.drawing.heaps import heap_drawings

            return heap_drawings(view, scene, look, width)
        case QueenView():
            from tui.drawing.queen import queen_drawings

            return queen_drawings(view, look)
        case TreesView():
            from tui.drawing.trees import tree_drawings

            return tree_drawings(view, look)
        case OptionsView():
            from tui.drawing.options import option_drawings

            return option_drawings(view, look, width)
        case SumView():
            from tui.drawing.sums import sum_drawings

            return sum_drawings(view, scene, look, width, drawings)
    from tui.drawing.grid import paint_grid, square_drawings
    from tui.drawing.slabs import paint_bar, paint_dominoes

    match view:
        case GridView():
            return square_drawings(view.size, look, partial(paint_grid, view))
        case DominoesView():
            return square_drawings(view.size, look, partial(paint_dominoes, view))
        case BarView():
            return square_drawings(view.size, look, partial(paint_bar, view), chequered=False)
    raise NotImplementedError(type(view))
