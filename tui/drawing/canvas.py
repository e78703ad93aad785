"""A grid of characters to paint a board on, which remembers what can be picked where."""

from collections.abc import Callable
from functools import cache
from typing import NamedTuple

from games.game import Pick
from tui.drawing.look import Look
from tui.drawing.scene import Scene

HALF = "▄"
Point = tuple[int, int]
Cell = tuple[str, str, str, bool]
"""A character, its colour, its background and whether it is bold."""


class Canvas:
    def __init__(self, width: int, height: int, look: Look) -> None:
        self.width, self.height, self.look = width, height, look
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

    def pixel(self, x: int, half_row: int, colour: str) -> None:
        """Paint the upper or lower half of a character."""
        row = self.rows[half_row // 2]
        char, ink, paper, _ = row[x]
        top, bottom = (paper, colour) if half_row % 2 else (colour, ink if char == HALF else paper)
        row[x] = (" ", top, top, False) if top == bottom else (HALF, bottom, top, False)

    def block(self, centre: Point, width: int, rows: int, colour: str) -> None:
        x, y = centre
        for half_row in range(2 * y + 1 - rows, 2 * y + 1 + rows):
            for column in range(x - width // 2, x - width // 2 + width):
                self.pixel(column, half_row, colour)

    def disc(self, centre: Point, rows: int, colour: str) -> None:
        """A round piece, `rows` tall and one more than twice that wide."""
        for dx, dy in _disc(rows):
            self.pixel(centre[0] + dx, 2 * centre[1] + dy, colour)

    def place(self, pick: Pick, centre: Point, width: int, height: int) -> None:
        """Make a rectangle answer to the mouse, and its centre a stop for the cursor."""
        left, top = centre[0] - width // 2, centre[1] - height // 2
        self.centres[pick] = centre
        self.hits.update({(left + dx, top + dy): pick for dx in range(width) for dy in range(height)})

    def sign(self, centre: Point, sign: str, colour: str, around: str = "", *, bold: bool = True) -> None:
        """Write a short centred label, perhaps between a pair of brackets."""
        label = around[0] + sign + around[1] if around else sign
        self.text(centre[0] - len(label) // 2, centre[1], label, colour, bold=bold)


@cache
def _disc(rows: int) -> list[Point]:
    across, down = rows + 0.4, rows
    square = ((dx, dy) for dx in range(-rows, rows + 1) for dy in range(1 - rows, rows + 1))
    return [(dx, dy) for dx, dy in square if (dx / across) ** 2 + ((dy - 0.5) / down) ** 2 <= 1]


class Drawing(NamedTuple):
    """One size in which a board can be painted."""

    width: int
    height: int
    paint: Callable[[Canvas, Scene], None]
