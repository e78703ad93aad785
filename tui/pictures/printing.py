"""A position for paper. It can be read in grey, and has a legend that says whose pieces are which."""

from collections.abc import Iterator
from dataclasses import replace

from games.text import plain
from games.timeline import Timeline
from games.views import CellsView, GridView, Piece, SumView, TreesView, View
from tui.drawing.look import Look
from tui.drawing.scene import scene_of
from tui.pictures.boards import sheet_of
from tui.pictures.edges import edge_lines
from tui.pictures.shapes import Circle, Shape, Words, box_of, moved
from tui.pictures.sheet import STONE_RADIUS, piece_colour
from tui.pictures.svg import as_svg

_DARK_BLUE, _LIGHT_RED = "#00308f", "#ff7a55"
PRINT_LOOK = Look(replace(Look.of("light").palette, sides=(_DARK_BLUE, _LIGHT_RED)))
PRINT_STYLE = """
body { font: 11pt/1.4 Georgia, serif; max-width: 48em; margin: 2em auto; color: #000; }
article + article { break-before: page; margin-top: 4em; }
section { display: flex; gap: 2em; justify-content: space-between; border-top: 1px solid #999;
  padding: 0.8em 0; break-inside: avoid; }
section > div { flex: 1; min-width: 0; }
pre { font-size: 9pt; white-space: pre-wrap; }
h1 { font-size: 16pt; } h2 { font-size: 12pt; margin: 0; }
p { margin: 0.4em 0; white-space: pre-line; }
svg { flex: none; width: auto; height: auto; max-width: 45%; max-height: 15em; align-self: center; }
.blank { margin-top: 2em; color: #555; }
"""
"""The style of a printed page, on which each section is some words beside a picture."""
_BLUE, _RED = PRINT_LOOK.colours
_EDGE_NAMES = {Piece.FIRST: _BLUE, Piece.SECOND: _RED, Piece.NEUTRAL: "Green"}
_STONE_NAMES = {Piece.FIRST: _BLUE, Piece.SECOND: _RED, Piece.NEUTRAL: "Neutral"}
_ENTRY_WIDTH, _ROW_HEIGHT = 1.8, 1.5


def printed_picture(timeline: Timeline) -> str:
    """The position as SVG, above its legend."""
    scene = scene_of(timeline)
    shapes = sheet_of(scene, PRINT_LOOK).shapes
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
