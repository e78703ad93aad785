"""Pictures of the connection games."""

from cmath import pi, rect

from games.connection.graph import AROUND
from games.views import CellsView, Coord, Lattice, Outline, Rim, Tiling
from tui.drawing.cell_shapes import middle_of
from tui.drawing.lattice_plan import is_diamond, projection
from tui.pictures.shapes import FAINT, Line, Point, Polygon, Words
from tui.pictures.sheet import GOLD, Sheet

_ROW = 3**0.5 / 2
_TO_A_CORNER = 1 / 3**0.5
_TILING_SCALE = 1.7
"""Makes room for a stone in each of a tiling's cells."""


def _rim_colour(sheet: Sheet, rim: Rim) -> str:
    return (*sheet.look.palette.sides, FAINT, GOLD)[rim]


def _point(number: complex) -> Point:
    return number.real, number.imag


def _stones(sheet: Sheet, view: CellsView, centres: dict[str, Point]) -> None:
    for name, centre in centres.items():
        sheet.place(name, centre, sheet.colour(view.pieces[name]) if name in view.pieces else None)
    for name in sorted(view.chain):
        for near in view.chain.intersection(view.layout.neighbours[name]):
            if name < near:
                sheet.add(Line([centres[name], centres[near]], GOLD, 0.1))


def draw_lattice(sheet: Sheet, view: CellsView, lattice: Lattice) -> None:
    project = projection(lattice, sheet.look.orientation)
    across, down = (_ROW, 0.5) if is_diamond(lattice, sheet.look.orientation) else (0.5, _ROW)

    def at(coord: Coord, step: Coord = (0, 0)) -> complex:
        u, v = project((coord[0] + step[0], coord[1] + step[1]))
        return complex(u * across, v * down)

    def corners(coord: Coord, step: Coord) -> list[Point]:
        """Return the ends of the side that a cell shares with a neighbour."""
        centre = at(coord)
        return [
            _point(centre + (at(coord, step) - centre) * rect(_TO_A_CORNER, turn * pi / 6))
            for turn in (-1, 1)
        ]

    for coord, name in lattice.cells.items():
        sheet.add(Polygon([corners(coord, step)[0] for step in AROUND], sheet.tint(name)))
    if lattice.islands:
        for coord, rim in lattice.rim.items():
            colour = _rim_colour(sheet, rim)
            sheet.add(Polygon([corners(coord, step)[0] for step in AROUND], colour, colour))
    for coord in lattice.cells:
        for step, rim in _rims_around(lattice, coord).items():
            sheet.add(Line(corners(coord, step), _rim_colour(sheet, rim), 0.13))
    for text, cell, outward in lattice.labels:
        way = at(cell, outward) - at(cell)
        sheet.add(Words(_point(at(cell) + way / abs(way) * (2.4 if lattice.islands else 1.1)), text, 0.36))
    _stones(sheet, view, {name: _point(at(coord)) for coord, name in lattice.cells.items()})


def _rims_around(lattice: Lattice, coord: Coord) -> dict[Coord, Rim]:
    """Return the edge that lies beyond each outer side of a cell. Only a corner cell shows a corner."""
    beyond = {step: lattice.rim.get((coord[0] + step[0], coord[1] + step[1])) for step in AROUND}
    rims = {step: rim for step, rim in beyond.items() if rim is not None}
    if len(rims) < 3:
        return {step: Rim.SIDE if rim is Rim.CORNER else rim for step, rim in rims.items()}
    return rims


def draw_tiling(sheet: Sheet, view: CellsView, tiling: Tiling) -> None:
    def scaled(outline: Outline) -> Outline:
        return tuple((x * _TILING_SCALE, y * _TILING_SCALE) for x, y in outline)

    for cell in tiling.rim:
        colour = sheet.look.palette.faded_sides[cell.rim]
        sheet.add(Polygon(scaled(cell.outline), colour, colour))
    centres = {}
    for name, outline in tiling.outlines.items():
        centres[name] = middle_of(scaled(outline))
        sheet.add(Polygon(scaled(outline), sheet.tint(name)))
        if name not in view.pieces and name not in sheet.scene.hints.signs:
            sheet.add(Words(centres[name], name, 0.28, FAINT))
    _stones(sheet, view, centres)
