"""How many guests a server holds: its memory, and how soon a click is painted. Linux only."""

import argparse
import asyncio
import sys
import tempfile
from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress
from itertools import cycle, islice, product
from statistics import median, quantiles

import psutil

from benchmarks.machine import product_environment
from benchmarks.ssh_guest import Guest, Pastime, TimedGuest, WebGuest
from benchmarks.ssh_tournament import ROUNDS, Evening
from games.catalog import GAMES, create
from tests.support.ssh import ServerProcess

_PRESETS = {"nim": "3-4-5", "tactix": "5x5", "clobber": "5x6", "hex": "11x11", "havannah": "Side 6"}
_DOORS = {"ssh": Guest, "web": WebGuest}
_ARRIVING_AT_ONCE = 10
MOST_BYTES = 3e9
MOST_SLOWDOWN = 3


def main(arguments: list[str]) -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--guests", type=int, nargs="+", default=[30], help="the size of each crowd")
    parser.add_argument("--doors", nargs="+", choices=_DOORS, default=list(_DOORS))
    parser.add_argument("--seconds", type=float, default=60, help="how long the crowd plays")
    parser.add_argument("--only", choices=("games", "tournament"), help="one of the two crowds")
    flags = parser.parse_args(arguments)
    with tempfile.TemporaryDirectory() as home:
        return 0 if asyncio.run(_measure(home, flags)) else 1


async def _measure(home: str, flags: argparse.Namespace) -> bool:
    """Print the table, and return whether every target was met."""
    games = [
        await Pastime.of(create(key, **GAMES[key].presets[name]), name) for key, name in _PRESETS.items()
    ]
    print("| Guests | Clicks | Click to repaint, median | 95th percentile | Beside one | Memory | Met |")
    print("|---|---|---|---|---|---|---|")
    more = "--web", "--web-port", "0", "--max-guests", "1000"
    server = await ServerProcess.start(*more, environment=product_environment(home))
    try:
        await _visit(server, Guest, games, 5)
        lone = [await _visit(server, Guest, [game], flags.seconds * 2 / 3) for game in games]
        alone = [guests[0] for guests, _ in lone]
        met = _report("1", alone, max(size for _, size in lone), alone)
        for size, door in product(flags.guests, flags.doors) if flags.only != "tournament" else ():
            crowd, memory = await _visit(
                server, _DOORS[door], list(islice(cycle(games), size)), flags.seconds
            )
            met &= _report(f"{size} against the computer, by {door}", crowd, memory, alone)
            reply = median(seconds for guest in crowd for seconds in guest.reply_seconds)
            print(f"The computer's median reply to the crowd took {reply:.2f} s.", file=sys.stderr)
    finally:
        await server.stop()
    if flags.only != "games":
        met &= await _tournament(home, flags.guests[0], games[0], alone)
    return met


async def _tournament(home: str, crowd: int, nim: Pastime, alone: list[Guest]) -> bool:
    evening = Evening(home, crowd, sorted({x for x, _ in nim.places.values()}))
    await evening.open()
    try:
        memory = await _most_memory(evening.run(), lambda: evening.server.pid)
    finally:
        await evening.close()
    met = _report(f"{crowd} in a tournament", evening.entrants, memory, alone)
    scores = evening.scores()
    whole = all(now[: len(then)] == then for then, now in zip(evening.kept, scores, strict=False))
    played = sum(map(len, scores))
    due = ROUNDS * (crowd // 2) * 2
    print(f"\nThe tournament finished {played} of its {due} games.", end=" ")
    print(f"Of the {sum(map(len, evening.kept))} results at the kill, {'none' if whole else 'some'} changed.")
    return met and whole and played == due


async def _visit(
    server: ServerProcess, kind: type[Guest], pastimes: list[Pastime], seconds: float
) -> tuple[list[Guest], int]:
    """The guests once they have played, and the most memory that the server's processes held meanwhile."""
    guests = [kind(pastime, seed) for seed, pastime in enumerate(pastimes)]
    for first in range(0, len(guests), _ARRIVING_AT_ONCE):
        await asyncio.gather(*(guest.arrive(server) for guest in guests[first : first + _ARRIVING_AT_ONCE]))
    most = await _most_memory(asyncio.gather(*(guest.play(seconds) for guest in guests)), lambda: server.pid)
    for guest in guests:
        guest.leave()
    while any(_is_a_guests_app(child) for child in psutil.Process(server.pid).children()):
        await asyncio.sleep(1)
    return guests, most


def _is_a_guests_app(process: psutil.Process) -> bool:
    with suppress(psutil.Error):
        return "tui.remote.guest.main" in process.cmdline()
    return False


async def _most_memory(work: Awaitable[object], server: Callable[[], int]) -> int:
    """Wait for the work, and return the most memory that the server with this pid held meanwhile."""
    playing = asyncio.ensure_future(work)
    most = 0
    while not playing.done():
        await asyncio.wait([playing], timeout=5)
        with suppress(psutil.NoSuchProcess):
            most = max(most, await asyncio.to_thread(_proportional_bytes, server()))
    await playing
    return most


def _proportional_bytes(pid: int) -> int:
    """Return the memory of a process and its descendants, with shared pages counted once."""
    server = psutil.Process(pid)
    return sum(process.memory_full_info().pss for process in (server, *server.children(recursive=True)))


def _percentile_95(clicks: list[float]) -> float:
    return quantiles(clicks, n=20, method="inclusive")[-1]


def _report(name: str, guests: Sequence[TimedGuest], memory: int, alone: Sequence[TimedGuest]) -> bool:
    """Print a crowd's row beside the guests who played `alone`, and return whether it met the targets."""
    clicks, lone = (
        [seconds for guest in group for seconds in guest.click_seconds] for group in (guests, alone)
    )
    slowdown = _percentile_95(clicks) / _percentile_95(lone)
    met = slowdown <= MOST_SLOWDOWN and memory < MOST_BYTES
    print(
        f"| {name} | {len(clicks)} | {median(clicks) * 1000:.0f} ms | {_percentile_95(clicks) * 1000:.0f} ms "
        f"| {slowdown:.1f} times | {memory / 1e9:.2f} GB | {'yes' if met else '**no**'} |",
        flush=True,
    )
    return met


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
