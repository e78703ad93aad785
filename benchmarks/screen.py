"""The screen, on a real pseudo-terminal: launch, clicks, bytes and idle CPU. Linux only."""

import argparse
import asyncio
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from itertools import chain
from pathlib import Path
from random import Random
from statistics import median

from benchmarks.motion import motion_rows
from benchmarks.places import Places, places_of
from benchmarks.running import cpu_seconds, running
from benchmarks.targets import Row, print_table, seconds_text, timed_row
from games.catalog import create
from games.game import Pick
from games.timeline import Timeline
from tests.support.terminal import COMMAND, Terminal
from tui.app import Arcade

_BARE_APP = """
from textual.app import App
from textual.widgets import Static

class Bare(App):
    def compose(self):
        yield Static("Bare app")

Bare().run()
"""
_BARE = (sys.executable, "-c", _BARE_APP)
_HEX_19 = (*COMMAND, "play", "hex", "--size", "19", "--first", "human", "--second", "human")
_EASY_OPENS = (*COMMAND, "play", "hex", "--first", "easy")
_LOAD_EVERY_HEX_KERNEL = (*COMMAND, "analyze", "hex", "--size", "3")
_SIZES = ((100, 30), (160, 50))
_PAINTS = 41
_LAUNCHES = 9
_CLICKS = 20
_SETTLED_MOVES = 3
_IDLE_SECONDS = 5
_PAUSE_SECONDS = 0.15
_MOST_LAUNCH_RATIO = 2.2
_MOST_CLICK_RATIO = 2
_MOST_BYTES = 4000
_MOST_IDLE_SHARE = 0.005
_COLD_SECONDS = 3
_WARM_SECONDS = 2


def main(arguments: list[str]) -> int:
    sections = {
        "launch": _first_paint,
        "reply": _first_reply,
        "clicks": _clicks,
        "settled": _settled,
        "motion": motion_rows,
    }
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", nargs="+", choices=list(sections), default=list(sections))
    chosen = parser.parse_args(arguments).only
    if not Path("/proc/self/schedstat").exists():
        print("The screen is measured on Linux only.")
        return 0
    # Unmeasured, to fill the caches of bytecode and kernels.
    subprocess.run(_LOAD_EVERY_HEX_KERNEL, capture_output=True, check=True)
    _launch(_EASY_OPENS, "computer played")
    return print_table(chain.from_iterable(sections[name]() for name in chosen))


def _launch(command: tuple[str, ...], text: str, **environment: str) -> float:
    """Return the seconds from a command's launch until it paints this text."""
    with running(command, _SIZES[-1], **environment) as terminal:
        return terminal.seconds_until(text)


def _ratio_row(measure: str, seconds: float, baseline: float, most: float) -> Row:
    figure = f"{seconds / baseline:.2f} times: {seconds * 1000:.0f} ms against {baseline * 1000:.0f} ms"
    return Row(measure, figure, f"{most:g} times", seconds <= most * baseline)


def _first_paint() -> Iterator[Row]:
    programs = ((_BARE, "Bare app"), (COMMAND, "Havannah"), ((*COMMAND, "play", "hex"), "Your move"))
    rounds = [[_launch(*program) for program in programs] for _ in range(_PAINTS)]
    bare, menu, game = map(median, zip(*rounds, strict=True))
    yield _ratio_row("First paint of the menu, beside a bare app", menu, bare, _MOST_LAUNCH_RATIO)
    yield _ratio_row("First paint of `play hex`, beside a bare app", game, bare, _MOST_LAUNCH_RATIO)


def _first_reply() -> Iterator[Row]:
    with tempfile.TemporaryDirectory() as cache:
        cold = _launch(_EASY_OPENS, "computer played", NUMBA_CACHE_DIR=cache)
    yield timed_row("First Hex move, from an empty Numba cache", cold, _COLD_SECONDS)
    warm = median(_launch(_EASY_OPENS, "computer played") for _ in range(_LAUNCHES))
    yield timed_row("First Hex move afterwards", warm, _WARM_SECONDS)
    # Not even root can make a folder inside a file.
    nowhere = {"NUMBA_CACHE_DIR": f"{__file__}/x", "NUMBA_CACHE_LOCATOR_CLASSES": "UserProvidedCacheLocator"}
    with running(_EASY_OPENS, _SIZES[-1], **nowhere) as terminal:
        figure = seconds_text(terminal.seconds_until("computer played"))
        yield Row("First Hex move with no writable cache", figure, "it plays", not terminal.shows("failed"))


def _hex_19_moves(size: tuple[int, int], count: int) -> Places:
    """Return some random cells of Hex 19x19, each with its place on a screen of this size."""
    places = asyncio.run(places_of(Timeline.of(create("hex", size=19)), size))
    return {cell: places[cell] for cell in Random(1).sample(sorted(places), count)}


def _around(terminal: Terminal, x: int, y: int) -> list[object]:
    """Return a cell of the screen and the two beside it, with their colours."""
    return [terminal.screen.buffer[y][column] for column in (x - 1, x, x + 1)]


def _move(terminal: Terminal, cell: Pick, place: tuple[int, int], watch: float) -> tuple[float, int]:
    """Hover and click. Returns the seconds until the move is painted, and the bytes written after it."""
    x, y = place
    terminal.point(x, y)
    terminal.watch(_PAUSE_SECONDS)
    hovered = _around(terminal, x, y)
    written = len(terminal.output)
    clicked_at = terminal.click(x, y)
    painted_at = terminal.time_when(
        lambda: _around(terminal, x, y) != hovered and terminal.shows(f"played {cell}.")
    )
    terminal.watch(watch)
    return painted_at - clicked_at, len(terminal.output) - written


def _clicks() -> Iterator[Row]:
    for size in _SIZES:
        moves = _hex_19_moves(size, _CLICKS)
        seconds = {}
        for hints, ready in (("off", "Hints are hidden"), ("analysis", "%")):
            with running((*_HEX_19, "--hints", hints), size) as terminal:
                terminal.seconds_until(ready)
                terminal.watch(2)
                seconds[hints] = median(_move(terminal, *move, _PAUSE_SECONDS)[0] for move in moves.items())
        measure = f"Click to repaint at {size[0]}x{size[1]}, thinking beside idle"
        yield _ratio_row(measure, seconds["analysis"], seconds["off"], _MOST_CLICK_RATIO)


def _settled() -> Iterator[Row]:
    for size in _SIZES:
        moves = _hex_19_moves(size, _SETTLED_MOVES)
        with running(_HEX_19, size) as terminal:
            terminal.seconds_until("%")
            written = max(_move(terminal, *move, Arcade.HINT_SECONDS + 1)[1] for move in moves.items())
            measure = f"Bytes for a move and all its hints at {size[0]}x{size[1]}"
            yield Row(measure, f"{written:,}", f"under {_MOST_BYTES:,}", written < _MOST_BYTES)
            if size == _SIZES[-1]:
                # Hints count only their own slices, so on a busy machine they end later.
                terminal.watch(Arcade.HINT_SECONDS)
                ours = _idle_share(terminal)
    with running(_BARE, _SIZES[-1]) as terminal:
        terminal.seconds_until("Bare app")
        figure = f"{ours:.2%} of a core; a bare app takes {_idle_share(terminal):.2%}"
    yield Row(
        "CPU once the hints have settled", figure, f"under {_MOST_IDLE_SHARE:.1%}", ours < _MOST_IDLE_SHARE
    )


def _idle_share(terminal: Terminal) -> float:
    """Return the share of a core that a program uses while nothing happens."""
    terminal.watch(2)
    before = cpu_seconds(terminal.process.pid)
    terminal.watch(_IDLE_SECONDS)
    return (cpu_seconds(terminal.process.pid) - before) / _IDLE_SECONDS


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
