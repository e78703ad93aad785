"""What the engine can be asked to do."""

from collections.abc import Iterator
from dataclasses import dataclass

from ai.analyse import SearchCache, analysing
from ai.core.analysis import Analysis
from ai.core.question import Limits, Question
from ai.engines.registry import analyser_of
from ai.players import Decision, choosing
from games.timeline import Timeline


@dataclass(frozen=True)
class Analyse:
    question: Question

    def run(self, cache: SearchCache) -> Iterator[Analysis | None]:
        return analysing(self.question, cache)


@dataclass(frozen=True)
class Prepare:
    """Starts loading the kernels that the position will need. That goes on if the task is cancelled."""

    timeline: Timeline

    def run(self, cache: SearchCache) -> Iterator[None]:
        return analyser_of(self.timeline.game)(Question(self.timeline), cache).prepare()


@dataclass(frozen=True)
class Choose:
    timeline: Timeline
    player: str
    seconds: float = 2.0
    seed: int | None = None
    threads: int = 1

    def run(self, cache: SearchCache) -> Iterator[Decision | None]:
        limits = Limits(self.seconds, threads=self.threads, seed=self.seed)
        return choosing(self.player, self.timeline, limits, cache)
