"""Grundy sequences in words and pictures, for the hints, the table's screen and its command."""

from collections.abc import Sequence
from functools import reduce
from operator import xor

from rich.text import Text

from ai.figures import GrundyStrip
from games.game import AnyGame
from tui.drawing.look import Look
from tui.drawing.plot import Plot

_MOST_OPTIONS, _MOST_REACHED = 6, 16


def period_words(period: tuple[int, int] | None) -> str:
    if period is None:
        return "These values prove no period."
    return "Proved: the values repeat with period {} from heap {} on.".format(*period)


def strip_lines(strip: GrundyStrip, look: Look, width: int) -> list[Text]:
    """The heaps up to the one in question, as many as fit. Those that one move reaches stand out."""
    palette, column = look.palette, len(str(strip.heap)) + 1
    heaps = range(strip.heap + 1)[-max((width - 5) // column, 2) :]
    reached = {left[0] for left in strip.options if len(left) == 1}
    styles = [
        f"bold reverse {palette.accent}"
        if it == strip.heap
        else f"bold {palette.accent}"
        if it in reached
        else ""
        for it in heaps
    ]
    values = (
        Text.assemble(" " * (column - len(str(strip.values[it]))), (str(strip.values[it]), style))
        for it, style in zip(heaps, styles, strict=True)
    )
    return [
        Text("heap " + "".join(f"{it:{column}}" for it in heaps), palette.muted),
        Text.assemble(("value", palette.muted), *values),
    ]


def mex_lines(strip: GrundyStrip, look: Look) -> list[Text]:
    palette, value = look.palette, strip.values[strip.heap]
    if not strip.options:
        return [Text(f"A heap of {strip.heap:,} has no move, so its value is 0.")]
    worths = [reduce(xor, (strip.values[heap] for heap in left)) for left in strip.options]
    shown = zip(strip.options[:_MOST_OPTIONS], worths, strict=False)
    moves = ", ".join(f"{'+'.join(map(str, left))} ({worth})" for left, worth in shown)
    more = f" and {len(worths) - _MOST_OPTIONS:,} more" * (len(worths) > _MOST_OPTIONS)
    reached = list(map(str, sorted(set(worths))))
    listed = ",".join(reached if len(reached) <= _MOST_REACHED else [*reached[:_MOST_REACHED], "..."])
    return [
        Text(f"{strip.heap:,} can become {moves}{more}."),
        Text.assemble(f"mex{{{listed}}} = ", (str(value), f"bold {palette.accent}")),
    ]


def plot_lines(
    values: Sequence[int], look: Look, width: int, height: int, marked: int | None = None
) -> list[Text]:
    palette, most = look.palette, max(*values, 1)
    margin = len(str(most)) + 1
    columns = max(min(width - margin - 1, len(values)), 8)
    plot = Plot(columns, height, look)

    def dot(heap: int) -> tuple[int, int]:
        return heap * (2 * columns - 1) // max(len(values) - 1, 1), (4 * height - 1) * (
            most - values[heap]
        ) // most

    for x, y in set(map(dot, range(len(values)))):
        plot.dot(x, y, palette.sides[0])
    if marked is not None:
        plot.line((dot(marked)[0], 0), (dot(marked)[0], 4 * height - 1), palette.accent)
    axis = [str(most), *[""] * (height - 2), "0"]
    upright = "|" if look.ascii else "│"
    rows = [
        Text.assemble((f"{it:>{margin - 1}} {upright}", palette.muted), row)
        for it, row in zip(axis, plot.rows(), strict=True)
    ]
    return [*rows, Text(f"{'0':>{margin + 2}}{len(values) - 1:>{columns - 1},}", palette.muted)]


def row_length(period: tuple[int, int] | None, most: int) -> int:
    """Whole periods to a row, so that the columns show them."""
    unit = period[0] if period and period[0] <= most else 10 if most >= 10 else 1
    return max(most // unit * unit, 1)


def rule_of(game: AnyGame) -> str:
    settings = game.settings
    return f"the octal game {settings['code']}" if "code" in settings else f"subtracting {settings['takes']}"
