"""A thermograph, with positive values to the left, as the books draw it."""

from fractions import Fraction
from itertools import pairwise

from rich.text import Text

from ai.study.calculator.answers import Wall
from tui.drawing.look import Look
from tui.drawing.plot import Plot

_ROWS, _WIDEST, _LONGEST_LABEL = 7, 36, 8


def _label(number: Fraction) -> str:
    return text if len(text := str(number)) <= _LONGEST_LABEL else ""


def draw_thermograph(left: Wall, right: Wall, look: Look, width: int) -> list[Text]:
    """Return the rows of the picture for a hot game, whose two walls meet above a temperature of 0."""
    palette = look.palette
    temperature, mean = left[-1]
    high, low = left[0][1], right[0][1]
    margin = len(_label(temperature)) + 1
    columns = max(min(width - margin - 2, _WIDEST), 12)
    plot = Plot(columns, _ROWS, look)
    floor = 4 * _ROWS - 1
    top = 6

    def dot(height: Fraction, value: Fraction) -> tuple[int, int]:
        x = round((high - value) / (high - low) * (2 * columns - 1))
        return x, floor - round(height / temperature * (floor - top))

    for wall, colour in zip((left, right), palette.sides, strict=True):
        for lower, upper in pairwise(wall):
            plot.line(dot(*lower), dot(*upper), colour)
    mast, _ = apex = dot(temperature, mean)
    plot.line(apex, (mast, 0), palette.accent)
    upright, corner, level = "|+-" if look.ascii else "│└─"
    heights = {top // 4: _label(temperature)}
    rows = [
        Text.assemble((heights.get(y, "").rjust(margin - 1) + " " + upright, palette.muted), row)
        for y, row in enumerate(plot.rows())
    ]
    values = _label(high).ljust(columns - len(_label(low))) + _label(low)
    start = mast // 2 - len(_label(mean)) // 2
    if start > 0 and values[start - 1 : start + len(_label(mean)) + 1].isspace():
        values = values[:start] + _label(mean) + values[start + len(_label(mean)) :]
    axis = Text("0".rjust(margin - 1) + " " + corner + level * columns, palette.muted)
    return [*rows, axis, Text(" " * (margin + 1) + values, palette.muted)]
