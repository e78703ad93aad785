"""Pictures of the connection games."""

from cmath import pi, rect

from games.connection.graph import AROUND
from games.views import CellsView, Coord, Lattice, Rim, Tile, Tiling
from tui.drawing.lattice_plan import projection
from tui.pictures.shapes import FAINT, Circle, Line, Point, Polygon, Words, rectangle
from tui.pictures.sheet import GOLD, STONE_RADIUS, Sheet

_ROW, _TO_A_CORNER = 3**0.5 / 2, 1 / 3**0.5


def _rim_colour(sheet: Sheet, rim: Rim) -> str:
    return (*sheet.look.palette.sides, FAINT, GOLD)[rim]


def _point(number: complex) -> Point:
    return number.real, number.imag


def _stones(sheet: Sheet, view: CellsView, centres: dict[str, Point]) -> None:
    for name, centre in centres.items():
        sheet.place(name, centre, sheet.colour(view.pieces[name]) if name in view.pieces else None)
    for name in sorted(view.chain):
        for near in view.chain.intersection(view.layout.neighbours[name]):
            sheet.add(*[Line([centres[name], centres[near]], GOLD, 0.1)] * (name < near))


def draw_lattice(sheet: Sheet, view: CellsView, lattice: Lattice) -> None:
    project = projection(lattice, sheet.look.orientation)
    across, down = (_ROW, 0.5) if lattice.turns and sheet.look.orientation == "diamond" else (0.5, _ROW)

    def at(coord: Coord, step: Coord = (0, 0)) -> complex:
        u, v = project((coord[0] + step[0], coord[1] + step[1]))
        return complex(u * across, v * down)

    def corners(coord: Coord, step: Coord) -> list[Point]:
        """The ends of the side that a cell shares with a neighbour."""
        centre = at(coord)
        return [
            _point(centre + (at(coord, step) - centre) * rect(_TO_A_CORNER, turn * pi / 6))
            for turn in (-1, 1)
        ]

    for coord, name in lattice.cells.items():
        sheet.add(Polygon([corners(coord, step)[0] for step in AROUND], sheet.tint(name)))
    for coord in lattice.cells if not lattice.islands else ():
        beyond = {step: lattice.rim.get((coord[0] + step[0], coord[1] + step[1])) for step in AROUND}
        rims = {step: rim for step, rim in beyond.items() if rim is not None}
        for step, rim in rims.items():
            kind = Rim.SIDE if rim is Rim.CORNER and len(rims) < 3 else rim
            sheet.add(Line(corners(coord, step), _rim_colour(sheet, kind), 0.13))
    for coord, rim in lattice.rim.items() if lattice.islands else ():
        sheet.add(Circle(_point(at(coord)), STONE_RADIUS, sheet.look.on_board.sides[rim]))
    for text, cell, outward in lattice.labels:
        way = at(cell, outward) - at(cell)
        sheet.add(Words(_point(at(cell) + way / abs(way) * (2.4 if lattice.islands else 1.1)), text, 0.36))
    _stones(sheet, view, {name: _point(at(coord)) for coord, name in lattice.cells.items()})


def draw_tiling(sheet: Sheet, view: CellsView, tiling: Tiling) -> None:
    def outline(tile: Tile) -> tuple[Point, float, float]:
        return (
            ((tile.x + tile.width / 2) * 0.45, (tile.y + tile.height / 2) * 0.9),
            tile.width * 0.45,
            tile.height * 0.9,
        )

    for tile, rim in tiling.rim.items():
        sheet.add(rectangle(*outline(tile), sheet.look.palette.faded_sides[rim], None))
    for name, tile in tiling.cells.items():
        (x, y), width, height = outline(tile)
        sheet.add(rectangle((x, y), width, height, sheet.tint(name)))
        sheet.add(
            *[Words((x, y), name, 0.28, FAINT)]
            * (name not in view.pieces and not sheet.scene.hint_sign(name))
        )
    _stones(sheet, view, {name: outline(tile)[0] for name, tile in tiling.cells.items()})
