"""Large letters, for the title and for a win."""

from collections.abc import Sequence
from itertools import cycle
from math import ceil

from tui.drawing.canvas import Canvas, Runs, stamp_of
from tui.drawing.look import Look

_LETTERS = {
    "B": "###. #..# ###. #..# ###.",
    "C": ".### #... #... #... .###",
    "I": "# # # # #",
    "M": "#...# ##.## #.#.# #...# #...#",
    "N": "#..# ##.# #.## #..# #..#",
    "O": ".##. #..# #..# #..# .##.",
    "T": "### .#. .#. .#. .#.",
    "U": "#..# #..# #..# #..# .##.",
    "W": "#...# #...# #.#.# ##.## #...#",
    "Y": "#.# #.# .#. .#. .#.",
    "-": ".. .. ## .. ..",
    " ": ". . . . .",
}
_SCALES = ((4, 2), (2, 1), (1, 1))
"""Half-columns and half-rows for a dot."""


def banner(words: str, colours: Sequence[str], look: Look, width: int, height: int = 3) -> list[Runs]:
    """Return the words in letters as large as fit. The colours go to the letters in turn."""
    dots = []
    x = 0
    for letter in words:
        rows = _LETTERS[letter].split()
        dots.append([(x + dx, y) for y, row in enumerate(rows) for dx, dot in enumerate(row) if dot == "#"])
        x += len(rows[0]) + 1
    fitting = [
        (across, down)
        for across, down in _SCALES
        if x * across <= 2 * width + across and 5 * down <= 2 * height
    ]
    if look.ascii or not fitting:
        spaced = " ".join(words) if 2 * len(words) <= width else words
        letters = cycle(colours)
        return [[(char, f"bold {next(letters)}" if char != " " else "") for char in spaced]]
    across, down = fitting[0]
    canvas = Canvas(ceil((x - 1) * across / 2), ceil(5 * down / 2), look)
    for number, letter_dots in enumerate(dots):
        quarters = (
            (x * across + dx, y * down + dy + down % 2)
            for x, y in letter_dots
            for dx in range(across)
            for dy in range(down)
        )
        canvas.stamp((0, 0), stamp_of(quarters), colours[number % len(colours)])
    return canvas.runs(opaque=False)


def star_row(won: Sequence[bool], look: Look) -> list[tuple[str, str]]:
    palette = look.palette
    empty, full = ".*" if look.ascii else "☆★"
    return [(full, f"bold {palette.accent}") if star else (empty, palette.faint) for star in won]
