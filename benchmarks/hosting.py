"""How many guests a server holds: its memory, and how soon a click is painted. Linux only."""

import argparse
import asyncio
import os
import re
import sys
import tempfile
from collections.abc import Iterator
from itertools import cycle, islice
from pathlib import Path
from statistics import median, quantiles

from benchmarks.ssh_guest import Guest, Pastime
from games.catalog import GAMES, create

_SERVE = "import sys; from tui.cli import main; sys.exit(main(['serve', '--port', '0']))"
_PRESETS = {"nim": "3-4-5", "tactix": "5x5", "clobber": "5x6", "hex": "11x11", "havannah": "Side 6"}
MOST_BYTES, MOST_SLOWDOWN = 3e9, 5


def main(arguments: list[str]) -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--guests", type=int, default=30)
    parser.add_argument("--seconds", type=float, default=60, help="how long the crowd plays")
    flags = parser.parse_args(arguments)
    with tempfile.TemporaryDirectory() as home:
        return 0 if asyncio.run(_measure(home, flags.guests, flags.seconds)) else 1


async def _measure(home: str, crowd: int, seconds: float) -> bool:
    games = [
        await Pastime.of(create(key, **GAMES[key].presets[name]), name) for key, name in _PRESETS.items()
    ]
    server = await asyncio.create_subprocess_exec(
        *(sys.executable, "-c", _SERVE),
        stdout=asyncio.subprocess.PIPE,
        stderr=asyncio.subprocess.DEVNULL,
        env={**os.environ, "COMBI_TUI_HOME": home},
    )
    try:
        assert server.stdout is not None
        port = int(re.findall(rb"-p (\d+)", await server.stdout.readline())[0])
        await _visit(server.pid, port, games, 5)
        lone = [await _visit(server.pid, port, [game], seconds / 3) for game in games]
        alone, alone_bytes = [guests[0] for guests, _ in lone], max(size for _, size in lone)
        together, crowd_bytes = await _visit(server.pid, port, list(islice(cycle(games), crowd)), seconds)
    finally:
        server.terminate()
        await server.wait()
    print("| Guests | Clicks | Click to repaint, median | 95th percentile | Reply, median | Memory, PSS |")
    print("|---|---|---|---|---|---|")
    slowdown = _report(together, crowd, crowd_bytes) / _report(alone, 1, alone_bytes)
    met = slowdown <= MOST_SLOWDOWN and crowd_bytes < MOST_BYTES
    print(f"\nThe crowd's 95th percentile is {slowdown:.1f} times a lone guest's.", end=" ")
    verdict = "met" if met else "missed"
    print(f"The target is {MOST_SLOWDOWN} times, in under {MOST_BYTES / 1e9:g} GB: {verdict}.")
    return met


async def _visit(server: int, port: int, pastimes: list[Pastime], seconds: float) -> tuple[list[Guest], int]:
    """The guests once they have played, and the most memory that the server's processes held meanwhile."""
    guests = [Guest(pastime, seed) for seed, pastime in enumerate(pastimes)]
    await asyncio.gather(*(guest.arrive(port) for guest in guests))
    playing = asyncio.gather(*(guest.play(seconds) for guest in guests))
    most = 0
    while not playing.done():
        await asyncio.wait([playing], timeout=5)
        most = max(most, await asyncio.to_thread(lambda: sum(map(_proportional_bytes, _family(server)))))
    await playing
    for guest in guests:
        guest.leave()
    await asyncio.sleep(1)
    return guests, most


def _report(guests: list[Guest], at_once: int, memory: int) -> float:
    clicks = [seconds for guest in guests for seconds in guest.click_seconds]
    reply = median(seconds for guest in guests for seconds in guest.reply_seconds)
    slow = quantiles(clicks, n=20, method="inclusive")[-1]
    print(
        f"| {at_once} | {len(clicks)} | {median(clicks) * 1000:.0f} ms | {slow * 1000:.0f} ms "
        f"| {reply:.2f} s | {memory / 1e9:.2f} GB |"
    )
    return slow


def _family(pid: int) -> Iterator[int]:
    yield pid
    for listing in Path(f"/proc/{pid}/task").glob("*/children"):
        for child in listing.read_text().split():
            yield from _family(int(child))


def _proportional_bytes(pid: int) -> int:
    """Pages that several processes share are counted once in all."""
    return 1024 * sum(
        map(int, re.findall(r"^Pss: +(\d+)", Path(f"/proc/{pid}/smaps_rollup").read_text(), re.M))
    )


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
