"""Draws the cells of a terminal's screen as SVG."""

from html import escape
from itertools import groupby

import pyte
from pyte.screens import Char

from tui.drawing.canvas import QUARTERS

CELL_WIDTH, CELL_HEIGHT = 10, 20
_BASELINE = 16
_FONTS = "'DejaVu Sans Mono',Menlo,Consolas,monospace"


def svg(size: tuple[int, int], elements: list[str]) -> str:
    """Return a whole SVG file for a screen of this many columns and rows."""
    width, height = size[0] * CELL_WIDTH, size[1] * CELL_HEIGHT
    box = f'width="{width}" height="{height}" viewBox="0 0 {width} {height}"'
    style = f'font-family="{_FONTS}" font-size="16.6" shape-rendering="crispEdges"'
    return "\n".join([f'<svg xmlns="http://www.w3.org/2000/svg" {box} {style}>', *elements, "</svg>\n"])


def elements_of(screen: pyte.Screen) -> list[str]:
    """Return the screen as SVG elements. Blocks become rectangles, since fonts leave gaps between them."""
    outlines: dict[str, list[str]] = {}
    words = []
    for y in range(screen.lines):
        cells = [_unreversed(screen.buffer[y][x]) for x in range(screen.columns)]
        for fill, outline in _rectangles(cells, y):
            outlines.setdefault(fill, []).append(outline)
        words += _words(cells, y)
    paths = [f'<path fill="{_colour(fill)}" d="{"".join(outlines[fill])}"/>' for fill in sorted(outlines)]
    return paths + words


def _unreversed(cell: Char) -> Char:
    return cell._replace(fg=cell.bg, bg=cell.fg) if cell.reverse else cell


def _colour(name: str) -> str:
    return "black" if name == "default" else f"#{name}"


def _quarter_colours(cells: list[Char], half: int) -> list[str]:
    """Return the colours along the upper or the lower half of a row, two for each cell."""
    colours = []
    for cell in cells:
        inked = max(QUARTERS.find(cell.data), 0)
        for side in range(2):
            is_inked = inked & (1 << (2 * half + side))
            colours.append(cell.fg if is_inked else cell.bg)
    return colours


def _rectangles(cells: list[Char], y: int) -> list[tuple[str, str]]:
    """Return the colour and the outline of each run of one colour in a row."""
    halves = [_quarter_colours(cells, 0), _quarter_colours(cells, 1)]
    if halves[0] == halves[1]:
        halves.pop()
    height = CELL_HEIGHT // len(halves)
    rectangles = []
    for number, colours in enumerate(halves):
        left, top = 0, y * CELL_HEIGHT + number * height
        for fill, run in groupby(colours):
            width = len(list(run)) * CELL_WIDTH // 2
            rectangles.append((fill, f"M{left} {top}h{width}v{height}H{left}z"))
            left += width
    return rectangles


def _words(cells: list[Char], y: int) -> list[str]:
    """Return a text element for each word, since some viewers heed only the first x of a text."""
    words = []
    runs = groupby(range(len(cells)), lambda x: (cells[x].data in QUARTERS, cells[x].fg, cells[x].bold))
    for (is_block, fill, is_bold), run in runs:
        if is_block:
            continue
        columns = list(run)
        lefts = " ".join(str(x * CELL_WIDTH) for x in columns)
        letters = escape("".join(cells[x].data for x in columns))
        weight = ' font-weight="bold"' if is_bold else ""
        baseline = y * CELL_HEIGHT + _BASELINE
        words.append(f'<text x="{lefts}" y="{baseline}" fill="{_colour(fill)}"{weight}>{letters}</text>')
    return words
