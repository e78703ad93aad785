"""A grid of characters to paint a board on, which remembers what can be picked where.

Block signs divide a character into four quarters, so shapes are measured in half-columns and half-rows.
"""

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
UPPER = 0b0011
LOWER = 0b1100
WHOLE = 0b1111
_LOWER_RIGHT = 0b1000
Point = tuple[int, int]
Cell = tuple[str, str, str, bool]
"""A character, its colour, its background and whether it is bold."""
Disc = tuple[int, ...]
"""A round piece, as its width in half-columns at each half-row from the top to the middle.
An empty one stands for a piece that is a single character."""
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
        self.width = width
        self.height = height
        self.look = look
        self.in_sight = in_sight or range(height)
        """The rows that must be painted. Of a place outside them, only the centre need be given."""
        blank: Cell = (" ", look.palette.text, look.palette.background, False)
        self.rows = [[blank] * width for _ in range(height)]
        self.hits: dict[Point, Pick] = {}
        """What a click on each character picks."""
        self.centres: dict[Pick, Point] = {}

    def copy(self, other: "Canvas") -> None:
        """Start from a finished canvas of the same size, whose places are shared and must not change."""
        self.rows = [list(row) for row in other.rows]
        self.hits = other.hits
        self.centres = other.centres

    def put(self, x: int, y: int, cell: Cell) -> None:
        """Replace one character, background and all."""
        if 0 <= x < self.width and 0 <= y < self.height:
            self.rows[y][x] = cell

    def text(self, x: int, y: int, text: str, colour: str, *, bold: bool = False) -> None:
        """Write over the background that is already there."""
        if 0 <= y < self.height:
            row = self.rows[y]
            for column, char in enumerate(text, x):
                if 0 <= column < self.width:
                    row[column] = (char, colour, row[column][2], bold)

    def sign(self, centre: Point, sign: str, colour: str, around: str = "", *, bold: bool = True) -> None:
        """Write a short centred label, perhaps between a pair of brackets."""
        label = around[0] + sign + around[1] if around else sign
        self.text(centre[0] - len(label) // 2, centre[1], label, colour, bold=bold)

    def stamp(self, origin: Point, stamp: Stamp, colour: str) -> None:
        """Ink the quarters of a shape."""
        for dx, dy, mask in stamp:
            x, y = origin[0] + dx, origin[1] + dy
            if 0 <= x < self.width and 0 <= y < self.height:
                self.rows[y][x] = _painted(self.rows[y][x], mask, colour)

    def pixel(self, x: int, half_row: int, colour: str) -> None:
        """Paint the upper or lower half of a character."""
        self.stamp((x, half_row // 2), [(0, 0, LOWER if half_row % 2 else UPPER)], colour)

    def block(self, centre: Point, width: int, rows: int, colour: str) -> None:
        """Paint a rectangle of so many columns and rows."""
        self.stamp(centre, _disc_stamp((2 * width,) * rows), colour)

    def disc(self, centre: Point, disc: Disc, colour: str) -> None:
        self.stamp(centre, _disc_stamp(disc), colour)

    def place(self, pick: Pick, centre: Point, width: int, height: int) -> None:
        """Make a rectangle answer to the mouse, and its centre a stop for the cursor."""
        left, top = centre[0] - width // 2, centre[1] - height // 2
        self.centres[pick] = centre
        self.hits.update({(left + dx, top + dy): pick for dx in range(width) for dy in range(height)})

    def runs(self, *, opaque: bool = True) -> list[Runs]:
        """Return the rows as styled text. Unless it is opaque, what lies behind shows as the background."""
        behind = None if opaque else self.look.palette.background
        return [[_run(cell, len(list(same)), behind) for cell, same in groupby(row)] for row in self.rows]

    def as_text(self) -> Text:
        return text_of(self.runs())


class Drawing(NamedTuple):
    """One size in which a board can be painted."""

    width: int
    height: int
    paint: Callable[[Canvas, Scene], None]
    scale: int = 1
    """About how many rows a piece takes. The boards of a sum are matched by this."""


def stamp_of(quarters: Iterable[Point]) -> list[tuple[int, int, int]]:
    """Return the stamp of the quarters at these half-columns and half-rows."""
    masks: dict[Point, int] = {}
    for x, y in quarters:
        bit = x % 2 + 2 * (y % 2)
        masks[x // 2, y // 2] = masks.get((x // 2, y // 2), 0) | 1 << bit
    return [(x, y, mask) for (x, y), mask in masks.items()]


def two_coloured(mask: int, colour: str, other: str) -> Cell:
    """Return the character whose quarters in the mask have one colour, and whose rest has the other."""
    # Fonts that draw their own blocks leave a gap above them, which shows least under a lower half.
    if mask & _LOWER_RIGHT:
        return QUARTERS[mask], colour, other, False
    return QUARTERS[WHOLE ^ mask], other, colour, False


def _run(cell: Cell, length: int, behind: str | None) -> tuple[str, str]:
    char, ink, paper, bold = cell
    if ink == behind and char in QUARTERS:
        # Only the paper can be left clear, so ink and paper change places.
        char = " " if ink == paper else QUARTERS[WHOLE ^ QUARTERS.index(char)]
        ink, paper = paper, ink
    style = f"bold {ink}" if bold else ink
    return char * length, style if paper == behind else f"{style} on {paper}"


@cache
def _disc_stamp(disc: Disc) -> Stamp:
    widths = enumerate(disc + disc[::-1], 1 - len(disc))
    return stamp_of((x, y) for y, width in widths for x in range(1 - width // 2, 1 + width // 2))


@cache
def _painted(cell: Cell, mask: int, colour: str) -> Cell:
    """Return a character with some quarters inked. Of its old colours, only the commoner can stay."""
    char, ink, paper, _ = cell
    inked = max(QUARTERS.find(char), 0)
    unpainted = [ink if inked >> quarter & 1 else paper for quarter in range(4) if not mask >> quarter & 1]
    others = [old for old in unpainted if old != colour]
    if not others:
        return " ", colour, colour, False
    if colour == ink:
        mask |= inked
    elif colour == paper:
        mask |= WHOLE ^ inked
    return two_coloured(mask, colour, max((paper, ink), key=others.count))
