"""Draws the figures of an explanation as Rich text, for the hint panel and the command line."""

from functools import reduce, singledispatch
from operator import xor

from rich.text import Text

from ai.figures import (
    BinaryTable,
    Connection,
    Figure,
    GoldenPairs,
    GrundyStrip,
    Pairing,
    Parities,
    Parts,
    SafeCounts,
)
from games.text import letters
from games.views import counter_name
from tui.drawing.look import PLAIN_LOOK, Look
from tui.drawing.signs import PAIR_LETTERS, ROOM_SIGN, UNLETTERED, chain_sign, pair_letters
from tui.text.grundy import mex_lines, period_words, strip_lines
from tui.text.pointing import lighting

_UNSTOPPABLE = "{loser} cannot stop {winner}."
_UNSTOPPABLE_CHAIN = "{loser} cannot stop {winner}'s chain {cells}."
_ROOM = "{winner} has an answer to any move in the cells {cells}."


def draw_figure(
    figure: Figure, look: Look = PLAIN_LOOK, width: int = 60, *, beside_board: bool = True
) -> Text:
    """Return a figure as text. Without a board beside it, it names the cells that it would have marked."""
    return Text("\n").join(_lines(figure, look, width, beside_board))


@singledispatch
def _lines(figure: Figure, look: Look, width: int, beside_board: bool) -> list[Text]:
    """Return the lines of a figure. Each kind of figure registers its own way below."""
    raise NotImplementedError


def chance_bar(chance: float, width: int, colours: tuple[str, str], look: Look) -> Text:
    filled = round(chance * width)
    full, empty = "#-" if look.ascii else "━─"
    return Text.assemble((full * filled, colours[0]), (empty * (width - filled), colours[1]))


@_lines.register
def _binary_table(table: BinaryTable, look: Look, width: int, beside_board: bool) -> list[Text]:
    palette = look.palette
    numbers = [number for _, number in table.rows]
    total = reduce(xor, numbers, 0)
    weights = [1 << bit for bit in reversed(range(max(*numbers, 1, 1).bit_length()))]
    sums = [sum(bool(number & weight) for number in numbers) for weight in weights]
    widths = [len(str(max(weight, count))) for weight, count in zip(weights, sums, strict=True)]
    digits = len(str(max(numbers, default=0)))
    longest = max((len(name) for name, _ in table.rows), default=0)
    labels = [f"{name:{longest}} {number:>{digits}}" for name, number in table.rows]
    margin = max(map(len, [*labels, "XOR"])) + 1

    def line(label: str, cells: list[object], style: str, odd_style: str) -> Text:
        text = Text(label.ljust(margin), palette.muted)
        for cell, weight, width in zip(cells, weights, widths, strict=True):
            text.append(f" {cell:>{width}}", odd_style if total & weight else style)
        return text

    odd = f"bold {palette.accent}"
    zero = look.stones[0]
    lines = [line("", list(weights), palette.muted, palette.accent)]
    for row, (label, number) in enumerate(zip(labels, numbers, strict=True)):
        lines.append(line(label, [1 if number & weight else zero for weight in weights], palette.text, odd))
        if beside_board and look.tiled and len(table.places) > 1:
            lines[-1].stylize(f"{palette.text} on {palette.tint(row)}", 0, len(table.rows[row][0]))
        # A row that names no part of the board is a heap of counters.
        places = (
            table.places[row] if table.places else [counter_name(row, place + 1) for place in range(number)]
        )
        lighting(lines[-1], places)
    lines.append(Text(("-" if look.ascii else "─") * len(lines[0]), palette.faint))
    lines.append(line("sum", list(sums), palette.text, odd))
    lines.append(line("XOR", [int(bool(total & weight)) for weight in weights], palette.text, odd))
    lines[-1].append(f" = {total}", odd if total else f"bold {palette.text}")
    return [Text(table.caption, palette.muted), *lines] if table.caption else lines


@_lines.register
def _safe_counts(figure: SafeCounts, look: Look, width: int, beside_board: bool) -> list[Text]:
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
        style = palette.text if count % figure.period == figure.safe_remainder else palette.accent
        strip.append(f"[{count}] " if count == figure.count else f"{count} ", style)
    strip.rstrip()
    return [division, Text("Safe counts, and [now]:", palette.muted), strip]


@_lines.register
def _parts(figure: Parts, look: Look, width: int, beside_board: bool) -> list[Text]:
    """Each part goes by its first square, so that it can be found without the colours."""
    palette = look.palette
    tinted = beside_board and look.tiled and len(figure.parts) > 1
    lines = [Text("Each part and its value:", palette.muted)]
    for number, part in enumerate(figure.parts):
        square = part.places[0]
        swatch = f"{palette.text} on {palette.tint(number)}" if tinted else palette.muted
        lines.append(
            Text.assemble(
                "+ " if number else "  ",
                (f" {square:3}", swatch),
                " ",
                look.with_arrows(part.value) or "not known",
            )
        )
        if part.working:
            lines[-1].append(f" = {part.working}", palette.muted)
        lighting(lines[-1], part.places)
    if figure.total and len(figure.parts) > 1:
        lines.append(
            Text.assemble(
                ("= sum  ", palette.muted), (look.with_arrows(figure.total), f"bold {palette.accent}")
            )
        )
    return lines


@_lines.register
def _connection(figure: Connection, look: Look, width: int, beside_board: bool) -> list[Text]:
    winner, loser = look.colours[figure.colour], look.colours[figure.colour.other]
    style = f"bold {look.palette.sides[figure.colour]}"

    def said(sentence: str, sign: str, cells: tuple[str, ...]) -> Text:
        named = f"marked {sign}" if beside_board else " ".join(cells)
        text = Text(sentence.format(winner=winner, loser=loser, cells=named))
        text.highlight_words([sign], style)
        return lighting(text, cells)

    has_stones = any(cell != figure.move for cell in figure.chain)
    lines = [said(_UNSTOPPABLE_CHAIN if has_stones else _UNSTOPPABLE, chain_sign(look), figure.chain)]
    if figure.move:
        lines[0] = Text.assemble(f"After {figure.move}, ", lines[0])
    if figure.pairs:
        lines.append(Text(f"If {loser} takes one cell of a pair, {winner} takes the other:"))
        entries = [
            lighting(Text.assemble((letter, style), f" {one} {other}"), (one, other))
            for letter, (one, other) in pair_letters(figure.pairs)
        ]
        column = max(map(len, entries)) + 2
        for entry in entries:
            entry.pad_right(column - len(entry))
        across = max(1, (width + 2) // column)
        for start in range(0, len(entries), across):
            lines.append(Text().join(entries[start : start + across]))
            lines[-1].rstrip()
    if len(figure.pairs) > len(PAIR_LETTERS):
        lines.append(
            Text(f"The letters have run out, so only this list says which {UNLETTERED} goes with which.")
        )
    if figure.room:
        lines.append(said(_ROOM, ROOM_SIGN, figure.room))
    return lines


@_lines.register
def _parities(figure: Parities, look: Look, width: int, beside_board: bool) -> list[Text]:
    palette, heaps = look.palette, figure.heaps
    odd = sum(size % 2 for size in heaps)

    def parity(label: str, number: int) -> Text:
        return Text.assemble((f"{label:10}", palette.muted), f"{number:>3} ", "odd" if number % 2 else "even")

    sizes = (
        Text(f"{letters(heap)}={size}", palette.accent if size % 2 else "") for heap, size in enumerate(heaps)
    )
    return [
        Text(" ").join(sizes),
        parity("stones", sum(heaps)),
        parity("heaps", len(heaps)),
        parity("odd heaps", odd),
    ]


@_lines.register
def _pairing(figure: Pairing, look: Look, width: int, beside_board: bool) -> list[Text]:
    opening = [f"After {figure.move}, the pieces are in pairs."] if figure.move else []
    if beside_board:
        return [Text(" ".join([*opening, "Answer each take with the pieces that have the same letters."]))]
    pairs = " ".join(f"{one}:{other}" for one, other in figure.pairs)
    return [Text(" ".join([*opening, "Answer each take with its partners:"])), Text(pairs)]


@_lines.register
def _grundy_strip(figure: GrundyStrip, look: Look, width: int, beside_board: bool) -> list[Text]:
    period = [Text(period_words(figure.period), look.palette.muted)] if figure.period else []
    return [*strip_lines(figure, look, width), *mex_lines(figure, look), *period]


@_lines.register
def _golden_pairs(figure: GoldenPairs, look: Look, width: int, beside_board: bool) -> list[Text]:
    palette = look.palette
    small, large = sorted(figure.heaps)
    gap = large - small
    safe = figure.pairs[gap]
    phi = "phi" if look.ascii else "φ"
    # Cut, not rounded, so that it never seems to reach the next whole number.
    product = int(gap * (1 + 5**0.5) / 2 * 100) / 100
    first = " ".join(f"{one},{other}" for one, other in figure.pairs[:6])
    return [
        Text(f"Safe pairs: {first} ...", palette.muted),
        Text(f"{large} - {small} = {gap}"),
        Text(f"{gap} {'x' if look.ascii else '×'} {phi} = {product:.2f}{'...' if gap else ''}"),
        Text.assemble(
            "Rounded down, that gives the safe pair with this difference: ",
            ("{},{}".format(*safe), f"bold {palette.accent}"),
            ".",
        ),
        Text(f"{phi} is the golden ratio, 1.618...", palette.muted),
    ]
