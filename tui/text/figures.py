"""Draws the figures of an explanation as Rich text, for the hint panel and the command line."""

from functools import reduce
from itertools import chain, repeat
from operator import xor
from textwrap import wrap

from rich.text import Text

from ai.core.figures import BinaryTable, Checklist, Connection, Figure, Parts, SafeCounts
from tui.drawing.look import PLAIN_LOOK, Look

ROOM_SIGN = "~"
# X and O are stones in ASCII, and letters that look alike are left out.
_PAIR_LETTERS = "ABCDEFGHJKLMNPQRSTUVWYZabdefghijmnqrty"
UNLETTERED = "&"
_COLOURS = ("Blue", "Red")


def draw_figure(
    figure: Figure, look: Look = PLAIN_LOOK, width: int = 60, *, beside_board: bool = True
) -> Text:
    """Without a board beside it, a figure names the cells that it would have marked."""
    match figure:
        case BinaryTable():
            lines = _binary_table(figure, look)
        case SafeCounts():
            lines = _safe_counts(figure, look, width)
        case Checklist():
            lines = _checklist(figure, look, width)
        case Parts():
            lines = _parts(figure, look, beside_board)
        case Connection():
            lines = _connection(figure, look, width, beside_board)
    return Text("\n").join(lines)


def pair_letters(figure: Connection) -> list[tuple[str, tuple[str, str]]]:
    return list(zip(chain(_PAIR_LETTERS, repeat(UNLETTERED)), figure.pairs, strict=False))


def chain_sign(look: Look) -> str:
    """The sign of a finished chain, and of one that cannot be stopped."""
    return "#" if look.ascii else "★"


def chance_bar(chance: float, width: int, colours: tuple[str, str], look: Look) -> Text:
    filled = round(chance * width)
    full, empty = "#-" if look.ascii else "━─"
    return Text.assemble((full * filled, colours[0]), (empty * (width - filled), colours[1]))


def _binary_table(table: BinaryTable, look: Look) -> list[Text]:
    palette = look.palette
    numbers = [number for _, number in table.rows]
    total = reduce(xor, numbers, 0)
    weights = [1 << bit for bit in reversed(range(max(*numbers, 1, 1).bit_length()))]
    sums = [sum(bool(number & weight) for number in numbers) for weight in weights]
    widths = [len(str(max(weight, count))) for weight, count in zip(weights, sums, strict=True)]
    digits = len(str(max(numbers, default=0)))
    labels = [f"{name} {number:>{digits}}" for name, number in table.rows]
    margin = max(map(len, [*labels, "XOR"])) + 1

    def line(label: str, cells: list[object], style: str, odd_style: str) -> Text:
        text = Text(label.ljust(margin), palette.muted)
        for cell, weight, width in zip(cells, weights, widths, strict=True):
            text.append(f" {cell:>{width}}", odd_style if total & weight else style)
        return text

    odd, zero = f"bold {palette.accent}", look.stones[0]
    lines = [line("", list(weights), palette.muted, palette.accent)]
    for label, number in zip(labels, numbers, strict=True):
        lines.append(line(label, [1 if number & weight else zero for weight in weights], palette.text, odd))
    lines.append(Text(("-" if look.ascii else "─") * len(lines[0]), palette.faint))
    lines.append(line("sum", list(sums), palette.text, odd))
    lines.append(line("XOR", [int(bool(total & weight)) for weight in weights], palette.text, odd))
    lines[-1].append(f" = {total}", odd if total else f"bold {palette.text}")
    return lines


def _safe_counts(figure: SafeCounts, look: Look, width: int) -> list[Text]:
    palette = look.palette
    groups, remainder = divmod(figure.count, figure.period)
    times = "x" if look.ascii else "×"
    division = Text.assemble(
        f"{figure.count} = {groups} {times} {figure.period} + ", (str(remainder), palette.accent)
    )
    counts = sorted(
        {figure.count, *range(figure.safe_remainder, figure.count + figure.period, figure.period)}
    )
    room = max(2, 2 * (width // (len(str(counts[-1])) + 2)) - 1)
    strip = Text("... " if len(counts) > room else "", palette.muted)
    for count in counts[-room:]:
        style = palette.good if count % figure.period == figure.safe_remainder else palette.accent
        strip.append(f"[{count}] " if count == figure.count else f"{count} ", style)
    strip.rstrip()
    return [division, Text("Safe counts, and [now]:", palette.muted), strip]


def _parts(figure: Parts, look: Look, beside_board: bool) -> list[Text]:
    """Each part goes by its first square, so that it can be found without the colours."""
    palette = look.palette
    tinted = beside_board and look.tiled and len(figure.parts) > 1
    lines = [Text("Each part and its value:", palette.muted)]
    for number, part in enumerate(figure.parts):
        square = part.places[0]
        swatch = f"{palette.text} on {palette.tint(number)}" if tinted else palette.muted
        lines.append(
            Text.assemble("+ " if number else "  ", (f" {square:3}", swatch), " ", part.value or "not known")
        )
    if figure.total and len(figure.parts) > 1:
        lines.append(Text.assemble(("= sum  ", palette.muted), (figure.total, f"bold {palette.accent}")))
    return lines


def _connection(figure: Connection, look: Look, width: int, beside_board: bool) -> list[Text]:
    winner, loser = _COLOURS[figure.colour], _COLOURS[figure.colour.other]
    style = f"bold {look.palette.sides[figure.colour]}"

    def marked(sign: str, cells: tuple[str, ...]) -> Text:
        return Text.assemble("marked ", (sign, style)) if beside_board else Text(" ".join(cells))

    opening = f"After {figure.move}, " if figure.move else ""
    has_stones = any(cell != figure.move for cell in figure.chain)
    stones = Text.assemble("'s chain ", marked(chain_sign(look), figure.chain)) if has_stones else ""
    lines = [Text.assemble(f"{opening}{loser} cannot stop {winner}", stones, ".")]
    if figure.pairs:
        lines.append(Text(f"If {loser} takes one cell of a pair, {winner} takes the other:"))
        entries = [
            Text.assemble((letter, style), f" {one} {other}") for letter, (one, other) in pair_letters(figure)
        ]
        column = max(map(len, entries)) + 2
        for entry in entries:
            entry.pad_right(column - len(entry))
        across = max(1, (width + 2) // column)
        for start in range(0, len(entries), across):
            lines.append(Text().join(entries[start : start + across]))
            lines[-1].rstrip()
    if len(figure.pairs) > len(_PAIR_LETTERS):
        lines.append(
            Text(f"The letters have run out, so only this list says which {UNLETTERED} goes with which.")
        )
    if figure.room:
        answer = f"{winner} {'also ' if figure.pairs else ''}has an answer to any move in the cells "
        lines.append(Text.assemble(answer, marked(ROOM_SIGN, figure.room), "."))
    return lines


def _checklist(figure: Checklist, look: Look, width: int) -> list[Text]:
    lines = [Text("Safe if any of these holds:", look.palette.muted)]
    for label, holds in figure.conditions:
        mark, style = ("yes", look.palette.good) if holds else ("no", look.palette.muted)
        for number, part in enumerate(wrap(label, max(width - 4, 8))):
            lines.append(Text(f"{'' if number else mark:4}{part}", style))
    return lines
