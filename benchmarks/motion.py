"""The bytes of a move in every game: its clicks, its motion and its hints. Part of the screen's benchmark."""

import asyncio
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from contextlib import contextmanager
from random import Random

from benchmarks.places import places_of
from benchmarks.running import running
from benchmarks.targets import Row
from games.catalog import GAMES, create
from games.game import Move
from games.timeline import Timeline
from tests.support.terminal import COMMAND, Size, Terminal
from tui.app import Arcade

_SIZES = ((80, 24), (200, 60))
_MOST_BYTES = 8000
_AT_ONCE = 6
_SEED = 1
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
    """Return the game's key, two random moves and a third, or fewer if the game ends sooner."""
    timeline = Timeline.of(create(key))
    rng = Random(_SEED)
    while timeline.ply < 3 and timeline.winner is None:
        timeline = timeline.play(timeline.game.random_move(timeline.position, rng))
    *earlier, move = timeline.played
    return key, earlier, move


@contextmanager
def _playing(size: Size, *words: str) -> Iterator[Terminal]:
    with running((*COMMAND, "play", *words), size, **_OVER_SSH) as terminal:
        terminal.seconds_until("k More")
        yield terminal


def _clicked(key: str, earlier: list[Move], move: Move, size: Size) -> int:
    """Return the bytes that are written when a move is entered by mouse, with its hints."""
    timeline = Timeline.of(create(key), earlier)
    written = 0
    route = timeline.game.usual_route(timeline.position, move)
    places = [asyncio.run(places_of(timeline, size, route[:at])).get(pick) for at, pick in enumerate(route)]
    with _playing(
        size, key, "--moves", " ".join(earlier), "--first", "human", "--second", "human"
    ) as terminal:
        terminal.watch(2 * Arcade.HINT_SECONDS)
        for place in places:
            if place:
                terminal.point(*place)
                terminal.watch(0.5)
            before = len(terminal.output)
            if place:
                terminal.click(*place)
            else:
                # A pick that is not on the board is the button.
                terminal.send("b")
            terminal.watch(0.5)
            written += len(terminal.output) - before
        before = len(terminal.output)
        terminal.watch(Arcade.HINT_SECONDS)
        assert terminal.shows(timeline.game.in_words(timeline.position, move)) or terminal.shows("Rematch"), (
            terminal.text
        )
        return written + len(terminal.output) - before


def _watched(key: str, size: Size) -> int:
    """Return the bytes that are written for the computer's first move, with its hints."""
    with _playing(size, key, "--first", "easy", "--seed", str(_SEED)) as terminal:
        # The panel is the last part of the screen to be painted at the start.
        terminal.seconds_until("Computer (easy)")
        before = len(terminal.output)
        terminal.seconds_until("Your move")
        terminal.watch(Arcade.HINT_SECONDS)
        return len(terminal.output) - before
