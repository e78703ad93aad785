"""Turns a scene into characters. Pure functions, with no reference to Textual."""

from games.views import CellsView, GridView, HeapsView, Tiling
from tui.drawing.canvas import Drawing
from tui.drawing.cells import lattice_drawings
from tui.drawing.grid import grid_drawings
from tui.drawing.heaps import heap_drawings
from tui.drawing.look import Look
from tui.drawing.scene import Scene
from tui.drawing.tiles import tile_drawings


def drawings(scene: Scene, look: Look, width: int) -> list[Drawing]:
    """The ways to draw a scene, largest first. `width` is for the boards that can wrap."""
    match scene.view:
        case HeapsView():
            return heap_drawings(scene.view, scene, look, width)
        case GridView():
            return grid_drawings(scene.view, look)
        case CellsView(layout):
            if isinstance(layout, Tiling):
                return tile_drawings(scene.view, layout)
            return lattice_drawings(scene.view, layout, look)
