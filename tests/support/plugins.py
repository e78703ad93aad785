"""Plug-ins for the tests."""

from pathlib import Path

import games.plugin.examples
from games.plugin.loading import load
from tui.plugins.finding import file_source

EXAMPLES = {key: Path(games.plugin.examples.__file__).with_name(f"{key}.py") for key in ("cram", "toads")}
CRAM, TOADS = (path.read_text() for path in EXAMPLES.values())

SPLITS = '''\
from games.plugin import Heaps, counter


class Splits(Heaps):
    """Split a heap into two of different sizes."""

    key = "splits"
    title = "Splits"
    start = "9"
    impartial = True
    local = True

    def moves(self, heaps, side):
        for at, size in enumerate(heaps):
            for left in range(1, (size + 1) // 2):
                yield [counter(at, left)], [*heaps[:at], left, size - left, *heaps[at + 1 :]]
'''

TRIANGLE = '''\
from games.plugin import Hexagons


class Triangle(Hexagons):
    """Place a stone."""

    key = "triangle"
    title = "Triangle"
    signs = {"x": "blue", "o": "red"}
    start = ".../..."
    how_to_win = "Make three stones that all touch, and you win."
    symmetric = True

    def moves(self, board, side):
        for cell in board.holding("."):
            yield [cell], board.changed({cell: "x" if side == "blue" else "o"})

    def winner(self, board, side):
        for sign, colour in self.signs.items():
            own = set(board.holding(sign))
            for cell in own:
                near = own.intersection(board.neighbours(cell))
                if any(near.intersection(board.neighbours(other)) for other in near):
                    return colour
'''

TWOS = '''\
from games.plugin import Heaps, counter


class Twos(Heaps):
    """Take one counter or two from a heap."""

    key = "twos"
    title = "Twos"
    start = "7"
    impartial = True

    def moves(self, heaps, side):
        for at, size in enumerate(heaps):
            for left in range(max(size - 2, 0), size):
                yield [counter(at, left + 1)], [*heaps[:at], left, *heaps[at + 1 :]]

    def verdict(self, heaps, side):
        total = 0
        for size in heaps:
            total ^= size % 3
        return total != 0, f"The XOR of the remainders by 3 is {total}."
'''


def install(home, **texts):
    """Write files into the folder for plug-ins. A name is a .py file's, unless it ends in _toml."""
    folder = home / "plugins"
    folder.mkdir(parents=True, exist_ok=True)
    paths = [
        folder / (name.replace("_toml", ".toml") if name.endswith("_toml") else f"{name}.py")
        for name in texts
    ]
    for path, text in zip(paths, texts.values(), strict=True):
        path.write_text(text, encoding="utf-8")
    return paths


def load_unchecked(*paths):
    return [game for path in paths for game in load(file_source(path))]
