"""The engine process: how soon it drops a search, and how much memory it takes."""

import argparse
import asyncio
import sys
from contextlib import aclosing, suppress
from random import Random
from time import perf_counter

import psutil

from ai.analysis import Stage
from ai.core.question import Limits, Question
from ai.worker import Analyse, Channel, Choose, Engine
from benchmarks.targets import Row, print_table
from games.catalog import create
from games.timeline import Timeline

_GAMES = (
    create("hex", size=8),
    create("hex", size=11),
    create("hex", size=19),
    create("y", size=13),
    create("havannah", size=10),
    create("pex"),
    create("atoll"),
    create("nex"),
    create("clobber", size="6x6"),
    create("domineering", size="8x8"),
    create("tactix", size="6x6"),
)
_HINT = Limits(5.0)
_POSITIONS = 5
_LONGEST_SEARCH_SECONDS = 1.0
_MOST_SECONDS = 0.05
_MOST_BYTES = 400e6


def main(arguments: list[str]) -> int:
    argparse.ArgumentParser(description=__doc__).parse_args(arguments)
    return print_table(asyncio.run(_rows()))


async def _rows() -> list[Row]:
    engine = Engine()
    rng = Random(1)
    waits = []
    peak = 0
    try:
        for game in _GAMES:
            timeline = Timeline.of(game)
            await _hint(engine, timeline)
            for _ in range(_POSITIONS):
                timeline = timeline.play(game.random_move(timeline.position, rng))
                with suppress(TimeoutError):
                    await asyncio.wait_for(_hint(engine, timeline), rng.uniform(0.1, _LONGEST_SEARCH_SECONDS))
                waits.append((await _seconds_to_answer(engine), game.name))
                peak = max(peak, psutil.Process(engine.pid).memory_info().rss)
    finally:
        await engine.close()
    wait, name = max(waits)
    figure = f"{wait * 1000:.0f} ms ({name})"
    return [
        Row(f"The slowest of {len(waits)} cancellations", figure, "under 50 ms", wait < _MOST_SECONDS),
        Row("The most memory", f"{peak / 1e6:.0f} MB", "under 400 MB", peak < _MOST_BYTES),
    ]


async def _hint(engine: Engine, timeline: Timeline) -> None:
    async with aclosing(engine.stream(Channel.HINT, Analyse(Question(timeline, limits=_HINT)))) as analyses:
        async for analysis in analyses:
            if analysis.stage is Stage.SETTLED:
                return


async def _seconds_to_answer(engine: Engine) -> float:
    """Return how long the engine takes over a request that needs no work."""
    began = perf_counter()
    async for _ in engine.stream(Channel.HINT, Choose(Timeline.of(create("nim")), "random")):
        pass
    return perf_counter() - began


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
