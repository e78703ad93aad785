"""A grid of characters to paint a board on, which remembers what can be picked where."""

from collections.abc import Callable, Iterable, Sequence
from functools import cache
from itertools import groupby
from typing import NamedTuple

from rich.style import Style
from rich.text import Text

from games.game import Pick
from tui.drawing.look import Look
from tui.drawing.scene import Scene

QUARTERS = " ▘▝▀▖▌▞▛▗▚▐▜▄▙▟█"
"""Indexed by a mask of the quarters that are inked, in reading order from the lowest bit."""
UPPER, LOWER, WHOLE = 0b0011, 0b1100, 0b1111
Point = tuple[int, int]
Cell = tuple[str, str, str, bool]
"""A character, its colour, its background and whether it is bold."""
Disc = tuple[int, ...]
"""A round piece, as its width in half-columns at each half-row from the top to the middle."""
Stamp = Iterable[tuple[int, int, int]]
"""A column, a row and a mask of quarters, for each character of a shape."""
Runs = Sequence[tuple[str, str | Style]]
"""A row of text, as pieces with their styles. Each character is one column wide."""


def width_of(row: Runs) -> int:
    return sum(len(text) for text, _ in row)


def text_of(rows: Iterable[Runs]) -> Text:
    return Text("\n").join(Text.assemble(*row) for row in rows)


class Canvas:
    def __init__(self, width: int, height: int, look: Look, in_sight: range | None = None) -> None:
        self.width, self.height, self.look = width, height, look
        self.in_sight = in_sight or range(height)
        """The rows that must be painted. Of a place outside them, only the centre need be given."""
        blank: Cell = (" ", look.palette.text, look.palette.background, False)
        self.rows = [[blank] * width for _ in range(height)]
        self.hits: dict[Point, Pick] = {}
        self.centres: dict[Pick, Point] = {}

    def copy(self, other: "Canvas") -> None:
        """Start from a finished canvas of the same size, whose places are shared and must not change."""
        self.rows = [list(row) for row in other.rows]
        self.hits, self.centres = other.hits, other.centres

    def text(self, x: int, y: int, text: str, colour: str, *, bold: bool = False) -> None:
        """Write over the background that is already there."""
        if 0 <= y < self.height:
            row = self.rows[y]
            for column, char in enumerate(text, x):
                if 0 <= column < self.width:
                    row[column] = (char, colour, row[column][2], bold)

    def stamp(self, origin: Point, stamp: Stamp, colour: str) -> None:
        for dx, dy, mask in stamp:
            x, y = origin[0] + dx, origin[1] + dy
            if 0 <= x < self.width and 0 <= y < self.height:
                self.rows[y][x] = _painted(self.rows[y][x], mask, colour)

    def pixel(self, x: int, half_row: int, colour: str) -> None:
        """Paint the upper or lower half of a character."""
        self.stamp((x, half_row // 2), [(0, 0, LOWER if half_row % 2 else UPPER)], colour)

    def block(self, centre: Point, width: int, rows: int, colour: str) -> None:
        self.stamp(centre, _round((2 * width,) * rows), colour)

    def disc(self, centre: Point, disc: Disc, colour: str, *, leans_right: bool = False) -> None:
        """A row of odd width cannot be centred."""
        self.stamp(centre, _round(disc, leans_right), colour)

    def runs(self, *, opaque: bool = True) -> list[Runs]:
        """Unless it is opaque, what lies behind shows in place of the background."""
        behind = None if opaque else self.look.palette.background

        def run(cell: Cell, length: int) -> tuple[str, str]:
            char, ink, paper, bold = cell
            if ink == behind and char in QUARTERS:
                char, ink, paper = QUARTERS[WHOLE ^ QUARTERS.index(char) if ink != paper else 0], paper, ink
            return char * length, "bold " * bold + ink + ("" if paper == behind else f" on {paper}")

        return [[run(cell, len(list(same))) for cell, same in groupby(row)] for row in self.rows]

    def as_text(self) -> Text:
        return text_of(self.runs())

    def place(self, pick: Pick, centre: Point, width: int, height: int) -> None:
        """Make a rectangle answer to the mouse, and its centre a stop for the cursor."""
        left, top = centre[0] - width // 2, centre[1] - height // 2
        self.centres[pick] = centre
        self.hits.update({(left + dx, top + dy): pick for dx in range(width) for dy in range(height)})

    def sign(self, centre: Point, sign: str, colour: str, around: str = "", *, bold: bool = True) -> None:
        """Write a short centred label, perhaps between a pair of brackets."""
        label = around[0] + sign + around[1] if around else sign
        self.text(centre[0] - len(label) // 2, centre[1], label, colour, bold=bold)


def stamp_of(quarters: Iterable[Point]) -> list[tuple[int, int, int]]:
    """From half-columns and half-rows."""
    masks: dict[Point, int] = {}
    for x, y in quarters:
        masks[x // 2, y // 2] = masks.get((x // 2, y // 2), 0) | 1 << x % 2 + y % 2 * 2
    return [(x, y, mask) for (x, y), mask in masks.items()]


@cache
def _round(disc: Disc, leans_right: bool = False) -> Stamp:
    widths = enumerate(disc + disc[::-1], 1 - len(disc))
    return stamp_of(
        (x, y)
        for y, width in widths
        for x in range(1 - (width + (not leans_right)) // 2, 1 + (width + leans_right) // 2)
    )


@cache
def _painted(cell: Cell, mask: int, colour: str) -> Cell:
    """A character holds two colours. Of those that would be left beside the new one, the commoner stays."""
    char, ink, paper, _ = cell
    inked = max(QUARTERS.find(char), 0)
    left = [ink if inked >> quarter & 1 else paper for quarter in range(4) if not mask >> quarter & 1]
    if colour in (ink, paper):
        mask |= inked if colour == ink else WHOLE ^ inked
    others = [it for it in left if it != colour]
    if not others:
        return " ", colour, colour, False
    other = max((paper, ink), key=others.count)
    # Fonts that draw their own blocks leave a gap above them, which shows least under a lower half.
    return (
        (QUARTERS[mask], colour, other, False) if mask & 8 else (QUARTERS[WHOLE ^ mask], other, colour, False)
    )


class Drawing(NamedTuple):
    """One size in which a board can be painted."""

    width: int
    height: int
    paint: Callable[[Canvas, Scene], None]
