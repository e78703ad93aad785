"""A small plot of a rating over time."""

from collections.abc import Sequence

from rich.text import Text

from tui.drawing.look import Look

_ROWS = 4
_AXIS_WIDTH = 6
_EIGHTHS = " ▁▂▃▄▅▆▇█"
_MARGIN = 20


def rating_plot(ratings: Sequence[int], first: str, last: str, look: Look, width: int) -> Text:
    """Return the ratings as columns, stretched or thinned to a width, above the names of the two ends."""
    columns = max(min(width - _AXIS_WIDTH, max(4 * len(ratings), len(first + last) + 2)), 1)
    # Counted from the right, so that the latest rating is always shown.
    shown = [ratings[-1 - back * len(ratings) // columns] for back in reversed(range(columns))]
    low, high = min(ratings) - _MARGIN, max(ratings)
    heights = [round(8 * _ROWS * (rating - low) / (high - low)) for rating in shown]
    signs = " ...::###" if look.ascii else _EIGHTHS
    labels = {_ROWS - 1: str(high), 0: str(low)}
    lines = []
    for row in reversed(range(_ROWS)):
        bars = "".join(signs[min(max(height - 8 * row, 0), 8)] for height in heights)
        label = labels.get(row, "").rjust(_AXIS_WIDTH - 1)
        lines.append(Text.assemble((f"{label} ", look.palette.muted), (bars, look.palette.sides[0])))
    ends = " " * _AXIS_WIDTH + first + last.rjust(columns - len(first))
    return Text("\n").join([*lines, Text(ends, look.palette.muted)])
