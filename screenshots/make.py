"""Write every screenshot from the running app: `uv run python -m screenshots.make`."""

import re
import shlex
import tempfile
import time
from html import escape
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

import pyte

from tests.support.terminal import Terminal
from tui.app import Arcade

WIDTH, HEIGHT = 10, 20
FONTS = "'DejaVu Sans Mono',Menlo,Consolas,monospace"


class Shot(NamedTuple):
    command: str
    ready: str
    """Text that appears once the screen is worth a picture."""
    keys: str = ""
    size: tuple[int, int] = (80, 24)


SHOTS = {
    "menu": Shot("", "Heap games", size=(120, 40)),
    "setup": Shot("", "force a win", "\r"),
    "rules": Shot("play tactix", "How to play", "?", (100, 36)),
    "nim": Shot("play nim --hints full", "XOR"),
    "coins": Shot("play coins --moves '2 1' --theme light", "Safe counts"),
    "sigma": Shot("play sigma --heaps 8,6,4,3 --hints full", "proved: ", size=(100, 30)),
    "tactix": Shot(
        "play tactix --size 5 --moves 'c3 a5-b5 d1-e1 a1-a2' --hints full", "proved: ", "#", (120, 40)
    ),
    "hex": Shot("play hex --moves 'f6 g4 h4 g7 d7 e5 f5 g3' --hints full", "ESTIMATE", size=(120, 40)),
    "hex-proof": Shot(
        "play hex --size 7 --moves 'd4 b4 e2 f4 c6' --second human --hints full", "pair", size=(100, 30)
    ),
    "havannah": Shot(
        "play havannah --size 4 --moves 'c3 d4 d3 a1 e4 a2 e5 b4 d5 g7 b2 f7 c4'", "ring", size=(100, 30)
    ),
    "pex": Shot("play pex --moves 'd4y e4y d5y c6y e3y'  --second human", "ESTIMATE", size=(100, 30)),
    "clobber": Shot(
        "play clobber --board xxo.xo/...o../oxo.xx/x.o.o./..x.xo --hints full", "= sum", size=(100, 30)
    ),
    "calculator": Shot("", "22 values", "=\x1bOQ", (100, 36)),
    "history": Shot("play nim --moves 'a-2 b-1 c-3 b-2'", "X wins", "m"),
    "ascii": Shot("play nim --heaps 1,3,5,7 --misere --ascii", "XOR"),
}


def colour(name: str) -> str:
    return "black" if name == "default" else f"#{name}"


def svg(screen: pyte.Screen) -> str:
    """Blocks become rectangles, since fonts leave gaps between them."""
    shapes, words = [], []
    for y in range(screen.lines):
        cells = [screen.buffer[y][x] for x in range(screen.columns)]
        cells = [cell._replace(fg=cell.bg, bg=cell.fg) if cell.reverse else cell for cell in cells]
        halves = [cell.bg for cell in cells], [cell.fg if cell.data == "▄" else cell.bg for cell in cells]
        for half, fills in enumerate(halves):
            for fill, run in groupby(range(screen.columns), fills.__getitem__):
                columns = list(run)
                corner = f"M{columns[0] * WIDTH} {y * HEIGHT + half * HEIGHT // 2}"
                shapes.append((fill, f"{corner}h{len(columns) * WIDTH}v{HEIGHT // 2}H{columns[0] * WIDTH}z"))
        # Some viewers heed only the first x of a text, so each word is a text of its own.
        inks = groupby(enumerate(cells), lambda item: (item[1].data in " ▄", item[1].fg, item[1].bold))
        for (blank, fill, bold), letters in inks:
            if blank:
                continue
            columns, signs = zip(*((str(x * WIDTH), cell.data) for x, cell in letters), strict=True)
            style = f'fill="{colour(fill)}"' + (' font-weight="bold"' if bold else "")
            words.append(
                f'<text x="{" ".join(columns)}" y="{y * HEIGHT + 16}" {style}>{escape("".join(signs))}</text>'
            )
    paths = [
        f'<path fill="{colour(fill)}" d="{"".join(path for _, path in group)}"/>'
        for fill, group in groupby(sorted(shapes), lambda shape: shape[0])
    ]
    size = f'width="{screen.columns * WIDTH}" height="{screen.lines * HEIGHT}"'
    box = f'viewBox="0 0 {screen.columns * WIDTH} {screen.lines * HEIGHT}"'
    style = f'font-family="{FONTS}" font-size="16.6" shape-rendering="crispEdges"'
    return "\n".join(
        [f'<svg xmlns="http://www.w3.org/2000/svg" {size} {box} {style}>', *paths, *words, "</svg>\n"]
    )


def take(shot: Shot) -> str:
    with (
        tempfile.TemporaryDirectory() as home,
        Terminal(*shlex.split(shot.command), size=shot.size, COMBI_TUI_HOME=home) as terminal,
    ):
        terminal.wait_for("all keys")
        terminal.settle()
        for key in re.findall(r"\x1bO.|.", shot.keys, re.DOTALL):
            terminal.send(key)
            terminal.settle()
        terminal.wait_for(shot.ready)
        # A blinking cursor never goes quiet, so wait for as long as the hints may take.
        settled = time.monotonic() + Arcade.HINT_SECONDS + 1
        terminal.wait_until(lambda: time.monotonic() > settled)
        terminal.settle(0.1)
        return svg(terminal.screen)


if __name__ == "__main__":
    for name, shot in SHOTS.items():
        path = Path(__file__).with_name(f"{name}.svg")
        path.write_text(take(shot), encoding="utf-8")
        print(path.name)
