"""The bytes of a move in every game: its clicks, its motion and its hints. Part of the screen's benchmark."""

import asyncio
import tempfile
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from contextlib import contextmanager
from random import Random

from benchmarks.machine import COMBI_TUI, product_environment
from benchmarks.places import places_of
from benchmarks.stopwatch_terminal import StopwatchTerminal
from benchmarks.targets import Row
from games.catalog import GAMES, create
from games.game import Move
from games.timeline import Timeline
from tui.app import Arcade

Size = tuple[int, int]
_SIZES = ((80, 24), (200, 60))
_MOST_BYTES, _AT_ONCE, _SEED = 8000, 6, 1
_OVER_SSH = {"SSH_CONNECTION": "as sshd sets it"}
_HEX_BEFORE_F11 = [cell for row in range(1, 11) for cell in (f"f{row}", f"a{row}")]


def motion_rows() -> Iterator[Row]:
    for size in _SIZES:
        with ProcessPoolExecutor(_AT_ONCE) as pool:
            jobs = {key: pool.submit(_clicked, *_third_move(key), size) for key in GAMES}
            jobs["a win at hex"] = pool.submit(_clicked, "hex", _HEX_BEFORE_F11, "f11", size)
        written = {name: job.result() for name, job in jobs.items()}
        written["the computer at sigma"] = _watched("sigma", size)
        most, name = max((count, name) for name, count in written.items())
        measure = f"Bytes for the dearest move in motion at {size[0]}x{size[1]}"
        yield Row(measure, f"{most:,} ({name})", f"under {_MOST_BYTES:,}", most < _MOST_BYTES)


def _third_move(key: str) -> tuple[str, list[Move], Move]:
    timeline, rng = Timeline.of(create(key)), Random(_SEED)
    while timeline.ply < 3 and timeline.winner is None:
        timeline = timeline.play(timeline.game.random_move(timeline.position, rng))
    *earlier, move = timeline.played
    return key, earlier, move


@contextmanager
def _playing(size: Size, *words: str) -> Iterator[StopwatchTerminal]:
    with (
        tempfile.TemporaryDirectory() as home,
        StopwatchTerminal(
            (*COMBI_TUI, "play", *words), size, product_environment(home) | _OVER_SSH
        ) as terminal,
    ):
        terminal.seconds_until("all keys")
        yield terminal


def _clicked(key: str, earlier: list[Move], move: Move, size: Size) -> int:
    timeline, written = Timeline.of(create(key), earlier), 0
    route = next(iter(timeline.game.routes(timeline.position, move)))
    places = [asyncio.run(places_of(timeline, size, route[:at])).get(pick) for at, pick in enumerate(route)]
    with _playing(
        size, key, "--moves", " ".join(earlier), "--first", "human", "--second", "human"
    ) as terminal:
        terminal.watch(2 * Arcade.HINT_SECONDS)
        for place in places:
            if place:
                terminal.point(*place)
                terminal.watch(0.5)
            before = terminal.bytes_written
            # A pick that is not on the board is the button.
            terminal.click(*place) if place else terminal.press("b")
            terminal.watch(0.5)
            written += terminal.bytes_written - before
        before = terminal.bytes_written
        terminal.watch(Arcade.HINT_SECONDS)
        assert terminal.shows(f"played {move}") or terminal.shows("Rematch"), "\n".join(
            terminal.screen.display
        )
        return written + terminal.bytes_written - before


def _watched(key: str, size: Size) -> int:
    with _playing(size, key, "--first", "easy", "--seed", str(_SEED)) as terminal:
        before = terminal.bytes_written
        terminal.seconds_until("computer played")
        terminal.watch(Arcade.HINT_SECONDS)
        return terminal.bytes_written - before
