"""A partial order as a picture: greater things higher up, joined by lines to those just below."""

from collections.abc import Sequence
from functools import cache
from statistics import fmean

from rich.text import Text

from tui.drawing.look import Look
from tui.drawing.plot import Plot

_WIDTH_A_ROW = 22
Covers = Sequence[tuple[str, str]]


def draw_order(covers: Covers, look: Look, width: int, height: int) -> list[Text]:
    """`covers` are pairs (greater, lesser). The picture may be taller than `height`, but tries not to be."""
    levels = _levels(covers)
    step = min(max((height - 1) // (len(levels) - 1), 2), 4)
    # Lines that are nearly flat are hard to follow.
    width = min(width, _WIDTH_A_ROW * step)
    widest = max(map(len, levels))
    spots = {
        name: (round(width * (0.5 + (index - (len(level) - 1) / 2) / widest)), depth * step)
        for depth, level in enumerate(levels)
        for index, name in enumerate(level)
    }
    plot = Plot(width, (len(levels) - 1) * step + 1, look)
    for high, low in covers:
        (x1, y1), (x2, y2) = spots[high], spots[low]
        plot.line((2 * x1, 4 * y1 + 4), (2 * x2, 4 * y2 - 1), look.palette.faint)
    rows = plot.rows()
    for name, (x, y) in spots.items():
        start = max(x - len(name) // 2, 0)
        label = Text(name, f"bold {look.palette.text}")
        rows[y] = Text.assemble(rows[y][:start], label, rows[y][start + len(name) :])
    for row in rows:
        row.rstrip()
    return rows


def _levels(covers: Covers) -> list[list[str]]:
    """Rows by the longest way down from the top, each ordered so that few lines cross."""

    @cache
    def depth(name: str) -> int:
        return max((depth(high) + 1 for high, low in covers if low == name), default=0)

    names = list(dict.fromkeys(name for pair in covers for name in pair))
    levels = [[name for name in names if depth(name) == row] for row in range(max(map(depth, names)) + 1)]
    for level in (levels + levels[::-1]) * 3:
        offset = {name: index - (len(row) - 1) / 2 for row in levels for index, name in enumerate(row)}
        pull = {name: fmean(offset[end] for pair in covers if name in pair for end in pair) for name in level}
        level.sort(key=pull.__getitem__)
    return levels
