"""The picture of each kind of view."""

from collections.abc import Callable
from itertools import product
from math import ceil
from string import ascii_lowercase, digits

from games.heaps.wythoff import heaps_at
from games.options import Size
from games.text import letters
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
    counter_name,
    square_name,
    square_of,
)
from tui.drawing.look import Look
from tui.drawing.palettes import ink_on
from tui.drawing.scene import Scene
from tui.drawing.tree_layout import spans_of
from tui.pictures.cells import draw_lattice, draw_tiling
from tui.pictures.edges import edge_lines
from tui.pictures.shapes import (
    FAINT,
    GREEN,
    INK,
    PAPER,
    Circle,
    Line,
    Point,
    Polygon,
    Words,
    box_of,
    moved,
    rectangle,
)
from tui.pictures.sheet import BOARD, COUNTER, GOLD, Sheet

_COUNTERS_A_LINE = 24
_WIDEST_SUM = 22
_CHOCOLATE = "#8a5a2b"
_PIN = ((0.1, -0.55), (0.15, -0.4), (0.08, -0.22), (0.26, 0.15), (0.16, 0.5))
_CROWN = ((0, -0.32), (0.13, 0), (0.33, -0.22), (0.24, 0.28))


def sheet_of(scene: Scene, look: Look) -> Sheet:
    sheet = Sheet(scene, look)
    match view := scene.view:
        case CellsView(Lattice() as lattice):
            draw_lattice(sheet, view, lattice)
        case CellsView(Tiling() as tiling):
            draw_tiling(sheet, view, tiling)
        case _:
            _DRAWINGS[type(view)](sheet, view)
    if not isinstance(view, SumView):
        sheet.add_marks()
    return sheet


def _symmetric(centre: Point, half: tuple[Point, ...], fill: str) -> Polygon:
    outline = (*half, *((-x, y) for x, y in reversed(half)))
    return Polygon([(centre[0] + x, centre[1] + y) for x, y in outline], fill, INK)


def _heaps(sheet: Sheet, view: HeapsView) -> None:
    values = sheet.scene.hints.values
    top = 0.0
    for heap, size in enumerate(view.heaps):
        if view.lettered:
            sheet.add(Words((-1, top), letters(heap), 0.5))
        for place in range(1, size + 1):
            line, column = divmod(place - 1, _COUNTERS_A_LINE)
            pick = counter_name(heap, place)
            centre = column * 0.9, top + line * 1.2
            if not view.lettered:
                sheet.place(pick, centre, GOLD)
                sheet.add(Words(centre, str(place), 0.35, ink_on(GOLD)))
            elif view.fallen is None:
                sheet.place(pick, centre, COUNTER)
                if place < len(values):
                    sheet.add(Words(centre, str(values[place]), 0.35, ink_on(COUNTER)))
            elif pick in view.fallen:
                sheet.add(Circle((centre[0], centre[1] + 0.4), 0.07, FAINT, None))
            else:
                sheet.place(pick, centre)
                sheet.add(_symmetric(centre, _PIN, PAPER))
        top += 1.2 * max(ceil(size / _COUNTERS_A_LINE), 1)


def _squares(
    sheet: Sheet, size: Size, labels: tuple[Callable[[int], str], Callable[[int], str]] | None = None
) -> dict[str, Point]:
    across, up = labels or (letters, lambda row: str(row + 1))
    sheet.add(*(Words((column, 0.9), across(column), 0.36) for column in range(size.columns)))
    sheet.add(*(Words((-0.9, -row), up(row), 0.36) for row in range(size.rows)))
    return {square_name(column, row): (column, -row) for column, row in product(*map(range, size))}


def _grid(sheet: Sheet, view: GridView) -> None:
    for pick, centre in _squares(sheet, view.size).items():
        sheet.add(rectangle(centre, 1, 1, sheet.tint(pick)))
        sheet.place(pick, centre, sheet.colour(view.pieces[pick]) if pick in view.pieces else None)


def _dominoes(sheet: Sheet, view: DominoesView) -> None:
    squares = _squares(sheet, view.size)
    for pick in sorted(view.free.union(*(domino[:2] for domino in view.dominoes))):
        sheet.add(rectangle(squares[pick], 1, 1, sheet.tint(pick)))
        sheet.place(pick, squares[pick])
    for one, other, piece in view.dominoes:
        (x, y), (to_x, to_y), fill = squares[one], squares[other], sheet.colour(piece)
        sheet.add(
            rectangle(((x + to_x) / 2, (y + to_y) / 2), abs(to_x - x) + 0.76, abs(to_y - y) + 0.76, fill, INK)
        )
        sheet.places |= {pick: (squares[pick], fill) for pick in (one, other)}


def _bar(sheet: Sheet, view: BarView) -> None:
    squares = _squares(sheet, view.size)
    for pick in (
        square_name(column, row) for row, length in enumerate(view.rows) for column in range(length)
    ):
        fill = GREEN if squares[pick] == (0, 0) else _CHOCOLATE
        sheet.add(
            rectangle(squares[pick], 0.92, 0.92, fill, INK),
            rectangle(squares[pick], 0.64, 0.64, None, "#c9a27a"),
        )
        sheet.places[pick] = squares[pick], fill
    sheet.add(*(Line([(-0.2, -0.2 * way), (0.2, 0.2 * way)], PAPER, 0.08) for way in (1, -1)))


def _queen(sheet: Sheet, view: QueenView) -> None:
    (columns, rows), hints = view.size, sheet.scene.hints
    _squares(sheet, view.size, (str, str))
    sheet.add(rectangle(((columns - 1) / 2, (1 - rows) / 2), columns, rows, BOARD))
    for pick in sorted(hints.safe | hints.signs.keys() | {square_of((0, 0))}):
        if (square := heaps_at(pick))[0] < columns and square[1] < rows:
            sheet.add(rectangle((square[0], -square[1]), 1, 1, GOLD))
    for x, y in product(range(columns), range(rows)):
        sheet.place(square_of((x, y)), (x, -y))
    sheet.add(*(Line([(x - 0.5, 0.5), (x - 0.5, 0.5 - rows)], FAINT, 0.02) for x in range(1, columns)))
    sheet.add(*(Line([(-0.5, 0.5 - y), (columns - 0.5, 0.5 - y)], FAINT, 0.02) for y in range(1, rows)))
    sheet.add(_symmetric((view.queen[0], -view.queen[1]), _CROWN, INK))


def _trees(sheet: Sheet, view: TreesView) -> None:
    spans = spans_of(view.edges)
    joints = []
    sheet.add(Line([(-0.9, 0), (1.3 * max(span.head for span in spans) + 0.9, 0)], FAINT, 0.08))
    for edge, span in zip(view.edges, spans, strict=True):
        foot, head = (1.3 * span.foot, -1.2 * span.level), (1.3 * span.head, -1.2 * (span.level + 1))
        if edge.piece:
            middle = (foot[0] + head[0]) / 2, (foot[1] + head[1]) / 2
            sheet.add(*edge_lines(foot, head, edge.piece, sheet.look))
            sheet.add(
                Words((middle[0] + 0.4, middle[1] + 0.08), edge.name.lstrip(ascii_lowercase), 0.26, FAINT)
            )
            if edge.parent < 0:
                sheet.add(Words((foot[0], 0.45), edge.name.rstrip(digits)))
            sheet.place(edge.name, middle)
            joints += [foot, head]
    sheet.add(*(Circle(joint, 0.1, PAPER) for joint in dict.fromkeys(joints)))


def _value(sheet: Sheet, view: OptionsView) -> None:
    sheet.add(Words((0, 0), sheet.look.with_arrows(view.text), 0.8))


def _sum(sheet: Sheet, view: SumView) -> None:
    x = top = bottom = 0.0
    for summand in view.summands:
        part = sheet_of(sheet.scene.within(summand), sheet.look)
        board = part.shapes
        box = box_of(board)
        caption = f"{summand.prefix[:-1]}  {sheet.look.with_arrows(summand.caption)}"
        board.append(Words(((box.left + box.right) / 2, box.top - 0.6), caption, 0.36))
        box = box_of(board)
        if x and x + box.right - box.left > _WIDEST_SUM:
            x, top = 0, bottom + 1
        sheet.add(*moved(board, x - box.left, top - box.top))
        for pick, ((across, down), under) in part.places.items():
            sheet.places[summand.prefix + pick] = (across + x - box.left, down + top - box.top), under
        x += box.right - box.left + 1
        bottom = max(bottom, top + box.bottom - box.top)


_DRAWINGS: dict[type, Callable[..., None]] = {
    HeapsView: _heaps,
    GridView: _grid,
    DominoesView: _dominoes,
    BarView: _bar,
    QueenView: _queen,
    TreesView: _trees,
    OptionsView: _value,
    SumView: _sum,
}
