"""Write every screenshot from the running app: `uv run python -m screenshots.make`."""

import re
import shlex
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from ai.analyse import analyse
from games.catalog import create
from games.timeline import Timeline
from screenshots.svg import elements_of, svg
from tests.support.terminal import Terminal
from tui.app import Arcade

_LOOP = 'calcMode="discrete" repeatCount="indefinite"'


class Shot(NamedTuple):
    command: str
    ready: str
    """Text that appears once the screen is worth a picture."""
    keys: str = ""
    size: tuple[int, int] = (80, 24)


SHOTS = {
    "menu": Shot("", "Heap games", size=(120, 40)),
    "setup": Shot("", "force a win", "s"),
    "rules": Shot("play tactix", "How to play", "?", (100, 36)),
    "nim": Shot("play nim --hints full", "XOR"),
    "coins": Shot("play coins --moves '2 1' --theme light", "Safe counts"),
    "sigma": Shot("play sigma --heaps 8,6,4,3 --hints full", "proved", size=(100, 30)),
    "tactix": Shot(
        "play tactix --size 5 --moves 'c3 a5-b5 d1-e1 a1-a2' --hints full", "proved", "#", (120, 40)
    ),
    "hex": Shot("play hex --moves 'f6 g4 h4 g7 d7 e5 f5 g3' --hints full", "ESTIMATE", size=(120, 40)),
    "hex-proof": Shot(
        "play hex --size 7 --moves 'd4 b4 e2 f4 c6' --second human --hints full", "pair", size=(100, 30)
    ),
    "havannah": Shot(
        "play havannah --size 4 --moves 'c3 d4 d3 a1 e4 a2 e5 b4 d5 g7 b2 f7 c4'", "ring", size=(100, 30)
    ),
    "pex": Shot("play pex --size 5 --moves 'c3y d3y c4y b4y' --second human", "Working", size=(120, 40)),
    "clobber": Shot(
        "play clobber --board xxo.xo/...o../oxo.xx/x.o.o./..x.xo --hints full", "= sum", "w", size=(100, 30)
    ),
    "hackenbush": Shot("play hackenbush", "= sum", "w", size=(100, 30)),
    "sum": Shot("play sum", "= sum", "w", size=(120, 30)),
    "calculator": Shot("", "thermograph", "=", (120, 36)),
    "lesson": Shot("", "h Hint", "l\r"),
    "coach": Shot("", "The computer's reply", "\r/c-3\r"),
    "analysis": Shot("play hex --moves 'f6 g4 h4 g7 d7 e5' --second human", "Analysis of", "f", (120, 36)),
    "history": Shot("play nim --moves 'a-2 b-1 c-3 b-2'", "X wins", "m"),
    "ascii": Shot("play nim --heaps 1,3,5,7 --misere --ascii", "XOR"),
}


@contextmanager
def running(command: str, size: tuple[int, int]) -> Iterator[Terminal]:
    with (
        tempfile.TemporaryDirectory() as home,
        Terminal(*shlex.split(command), size=size, COMBI_TUI_HOME=home) as terminal,
    ):
        terminal.wait_for("k More")
        terminal.settle()
        yield terminal


def take(shot: Shot) -> str:
    with running(shot.command, shot.size) as terminal:
        for key in shot.keys:
            terminal.send(key)
            terminal.watch(1)
        terminal.wait_for(shot.ready)
        terminal.watch(Arcade.HINT_SECONDS + 1 if shot.ready == "ESTIMATE" else 1)
        return svg(shot.size, elements_of(terminal.screen))


def film(size: tuple[int, int] = (80, 24)) -> str:
    """From the menu through a real game of Nim to its end, with the moves that the hint gives."""
    frames: list[tuple[list[str], float]] = []
    with running("", size) as terminal:

        def record(keys: str, until: str, rest: float) -> None:
            terminal.send(keys)
            terminal.wait_for(until)
            while True:
                while terminal.read(0.01):
                    pass
                frames.append((elements_of(terminal.screen), 0.12))
                if not terminal.read(0.3):
                    break
            frames[-1] = frames[-1][0], rest

        record("", "Heap games", 2.5)
        record("\r", "proved", 2)
        while "Game over" not in terminal.text:
            # The board's labels, and not the rows of the hint's table further right.
            game = create("nim", heaps=re.findall(r"^ {0,12}[abc] (\d) ", terminal.text, re.MULTILINE))
            terminal.send("/" + str(analyse(Timeline.of(game)).best))
            terminal.settle()
            record("\r", "You took", 0.8)
            terminal.wait_until(lambda: "computer took" in terminal.text or "Game over" in terminal.text)
            record("", "", 1.5)
        frames[-1] = frames[-1][0], 4
    total, start, groups = sum(seconds for _, seconds in frames), 0.0, []
    for elements, seconds in frames:
        times = f'keyTimes="0;{start / total:.4f};{min((start + seconds) / total, 1):.4f}" dur="{total:.2f}s"'
        showing = f'<animate attributeName="display" values="none;inline;none" {times} {_LOOP}/>'
        groups += [f'<g display="{"none" if start else "inline"}">', showing, *elements, "</g>"]
        start += seconds
    return svg(size, groups)


if __name__ == "__main__":
    for name in sys.argv[1:] or ["play", *SHOTS]:
        path = Path(__file__).with_name(f"{name}.svg")
        path.write_text(film() if name == "play" else take(SHOTS[name]), encoding="utf-8")
        print(path.name)
