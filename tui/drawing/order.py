"""A partial order as a picture: greater things higher up, joined by lines to those just below."""

from collections.abc import Sequence
from functools import cache
from statistics import fmean

from rich.text import Text

from tui.drawing.look import Look

_BRAILLE = ((0x01, 0x08), (0x02, 0x10), (0x04, 0x20), (0x40, 0x80))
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
    dots = [[0] * width for _ in range((len(levels) - 1) * step + 1)]
    for high, low in covers:
        (x1, y1), (x2, y2) = spots[high], spots[low]
        left, top, across, down = 2 * x1, 4 * y1 + 4, 2 * (x2 - x1), 4 * (y2 - y1) - 5
        for tick in range((ticks := max(abs(across), down)) + 1):
            x, y = left + round(across * tick / ticks), top + round(down * tick / ticks)
            dots[y // 4][min(x // 2, width - 1)] |= _BRAILLE[y % 4][x % 2]
    rows = [Text("".join(_sign(cell, look) for cell in row), look.palette.faint) for row in dots]
    for name, (x, y) in spots.items():
        start = max(x - len(name) // 2, 0)
        label = Text(name, f"bold {look.palette.text}")
        rows[y] = Text.assemble(rows[y][:start], label, rows[y][start + len(name) :])
    for row in rows:
        row.rstrip()
    return rows


def _sign(dots: int, look: Look) -> str:
    if not dots:
        return " "
    if not look.ascii:
        return chr(0x2800 + dots)
    upper, lower = dots & 0x09, dots & 0xC0
    return "|" if upper and lower else "'" if upper else "." if lower else "-"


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
