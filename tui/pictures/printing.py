"""A position for paper. It can be read in grey, and has a legend that says whose pieces are which."""

from collections.abc import Iterator
from dataclasses import replace

from games.text import plain
from games.timeline import Timeline
from games.views import CellsView, GridView, Piece, SumView, TreesView, View
from tui.drawing.look import Look
from tui.drawing.scene import scene_of
from tui.pictures.boards import shapes_of
from tui.pictures.edges import edge_lines
from tui.pictures.shapes import Circle, Shape, Words, box_of, moved
from tui.pictures.sheet import STONE_RADIUS, piece_colour
from tui.pictures.svg import as_svg

_DARK_BLUE, _LIGHT_RED = "#00308f", "#ff7a55"
PRINT_LOOK = Look(replace(Look.of("light").palette, sides=(_DARK_BLUE, _LIGHT_RED)))
_BLUE, _RED = PRINT_LOOK.colours
_EDGE_NAMES = {Piece.FIRST: _BLUE, Piece.SECOND: _RED, Piece.NEUTRAL: "Green"}
_STONE_NAMES = {Piece.FIRST: _BLUE, Piece.SECOND: _RED, Piece.NEUTRAL: "Neutral"}
_ENTRY_WIDTH, _ROW_HEIGHT = 1.8, 1.5


def printed_picture(timeline: Timeline) -> str:
    """The position as SVG, above its legend."""
    scene = scene_of(timeline)
    shapes = shapes_of(scene, PRINT_LOOK)
    board = box_of(shapes)
    for row, entries in enumerate(_legend(scene.view)):
        left = (board.left + board.right - _ENTRY_WIDTH * (len(entries) - 1)) / 2
        for column, entry in enumerate(entries):
            shapes += moved(entry, left + _ENTRY_WIDTH * column, board.bottom + 0.9 + _ROW_HEIGHT * row)
    return as_svg(shapes, plain(timeline.game.name))


def _legend(view: View) -> Iterator[list[list[Shape]]]:
    """A row of entries for the kinds of edge that are shown, and a row for the kinds of stone."""
    edges: set[Piece] = set()
    stones: set[Piece] = set()
    for board in [summand.view for summand in view.summands] if isinstance(view, SumView) else [view]:
        if isinstance(board, TreesView):
            edges.update(edge.piece for edge in board.edges)
        elif isinstance(board, CellsView | GridView) and board.has_colours:
            stones.update(board.pieces.values(), (Piece.FIRST, Piece.SECOND))
    if edges:
        yield [_edge_entry(piece, name) for piece, name in _EDGE_NAMES.items() if piece in edges]
    if stones:
        yield [_stone_entry(piece, name) for piece, name in _STONE_NAMES.items() if piece in stones]


def _edge_entry(piece: Piece, name: str) -> list[Shape]:
    return [*edge_lines((-0.6, 0), (0.6, 0), piece, PRINT_LOOK), Words((0, 0.45), name)]


def _stone_entry(piece: Piece, name: str) -> list[Shape]:
    return [Circle((0, 0), STONE_RADIUS, piece_colour(piece, PRINT_LOOK)), Words((0, 0.7), name)]
