"""The engine's three basic tasks.

Each imports the search only when it runs, so that a process which only asks need not load it.
"""

from collections.abc import Iterator
from dataclasses import dataclass

from ai.analysis import Analysis, Decision
from ai.core.cache import SearchCache
from ai.core.question import Limits, Question
from ai.engines.registry import analyser_of
from games.timeline import Timeline


@dataclass(frozen=True)
class Analyse:
    """Yields ever better analyses of a position."""

    question: Question

    def run(self, cache: SearchCache) -> Iterator[Analysis | None]:
        from ai.analyse import analysing

        return analysing(self.question, cache)


@dataclass(frozen=True)
class Prepare:
    """Starts loading the kernels that the position will need. That goes on if the task is cancelled."""

    timeline: Timeline

    def run(self, cache: SearchCache) -> Iterator[None]:
        return analyser_of(self.timeline.game)(Question(self.timeline), cache).prepare()


@dataclass(frozen=True)
class Choose:
    """Yields a computer player's move."""

    timeline: Timeline
    player: str
    seconds: float = 2.0
    seed: int | None = None
    threads: int = 1

    def run(self, cache: SearchCache) -> Iterator[Decision | None]:
        from ai.players import choosing

        limits = Limits(self.seconds, threads=self.threads, seed=self.seed)
        return choosing(self.player, self.timeline, limits, cache)
