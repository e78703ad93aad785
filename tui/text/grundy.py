"""Grundy sequences in words and pictures, for the hints, the table's screen and its command."""

from collections.abc import Sequence
from functools import reduce
from operator import xor

from rich.text import Text

from ai.figures import GrundyStrip
from games.game import AnyGame
from tui.drawing.look import Look
from tui.drawing.plot import Plot

_MOST_OPTIONS = 6
_MOST_REACHED = 16


def period_words(period: tuple[int, int] | None) -> str:
    """Return a sentence on a period and the heap where it starts, or on there being none."""
    if period is None:
        return "These values prove no period."
    return "Proved: the values repeat with period {} from heap {} on.".format(*period)


def strip_lines(strip: GrundyStrip, look: Look, width: int) -> list[Text]:
    """Return the last heaps up to the one in question, over their values. Its options stand out."""
    palette = look.palette
    column = len(str(strip.heap)) + 1
    heaps = range(strip.heap + 1)[-max((width - 5) // column, 2) :]
    reached = {left[0] for left in strip.options if len(left) == 1}
    values = Text.assemble(("value", palette.muted))
    for heap in heaps:
        if heap == strip.heap:
            style = f"bold reverse {palette.accent}"
        elif heap in reached:
            style = f"bold {palette.accent}"
        else:
            style = ""
        value = str(strip.values[heap])
        values.append(" " * (column - len(value)))
        values.append(value, style)
    return [Text("heap " + "".join(f"{heap:{column}}" for heap in heaps), palette.muted), values]


def mex_lines(strip: GrundyStrip, look: Look) -> list[Text]:
    """Return the working for one heap's value: what it can become, and the mex of those values."""
    palette = look.palette
    value = strip.values[strip.heap]
    if not strip.options:
        return [Text(f"A heap of {strip.heap:,} has no move, so its value is 0.")]
    worths = [reduce(xor, (strip.values[heap] for heap in left)) for left in strip.options]
    shown = zip(strip.options[:_MOST_OPTIONS], worths, strict=False)
    moves = ", ".join(f"{'+'.join(map(str, left))} ({worth})" for left, worth in shown)
    more = f" and {len(worths) - _MOST_OPTIONS:,} more" if len(worths) > _MOST_OPTIONS else ""
    reached = list(map(str, sorted(set(worths))))
    listed = ",".join(reached if len(reached) <= _MOST_REACHED else [*reached[:_MOST_REACHED], "..."])
    return [
        Text(f"{strip.heap:,} can become {moves}{more}."),
        Text.assemble(f"mex{{{listed}}} = ", (str(value), f"bold {palette.accent}")),
    ]


def plot_lines(
    values: Sequence[int], look: Look, width: int, height: int, marked: int | None = None
) -> list[Text]:
    """Return a plot of the values against their heaps, with an upright line at the `marked` heap."""
    palette = look.palette
    most = max(*values, 1)
    margin = len(str(most)) + 1
    columns = max(min(width - margin - 1, len(values)), 8)
    plot = Plot(columns, height, look)

    # A character holds two dots across, and four down.
    last_x = 2 * columns - 1
    last_y = 4 * height - 1

    def dot(heap: int) -> tuple[int, int]:
        x = heap * last_x // max(len(values) - 1, 1)
        y = last_y * (most - values[heap]) // most
        return x, y

    for x, y in set(map(dot, range(len(values)))):
        plot.dot(x, y, palette.sides[0])
    if marked is not None:
        x, _ = dot(marked)
        plot.line((x, 0), (x, last_y), palette.accent)
    axis = [str(most), *[""] * (height - 2), "0"]
    upright = "|" if look.ascii else "│"
    rows = [
        Text.assemble((f"{label:>{margin - 1}} {upright}", palette.muted), row)
        for label, row in zip(axis, plot.rows(), strict=True)
    ]
    return [*rows, Text(f"{'0':>{margin + 2}}{len(values) - 1:>{columns - 1},}", palette.muted)]


def row_length(period: tuple[int, int] | None, most: int) -> int:
    """Return how many values to put in a row, up to `most`: whole periods if they fit, or else tens."""
    if period and period[0] <= most:
        unit = period[0]
    elif most >= 10:
        unit = 10
    else:
        unit = 1
    return max(most // unit * unit, 1)


def rule_of(game: AnyGame) -> str:
    """Return a few words that name a subtraction or octal game by its rule."""
    settings = game.settings
    return f"the octal game {settings['code']}" if "code" in settings else f"subtracting {settings['takes']}"
