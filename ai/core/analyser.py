"""What every way of analysing a position has in common."""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, ClassVar, Generic, TypeVar

from ai.core.analysis import Analysis
from ai.core.cache import SearchCache
from games.game import AnyGame, Move, Picks
from games.timeline import Timeline

G = TypeVar("G", bound=AnyGame)


@dataclass(frozen=True)
class Limits:
    seconds: float = 2.0
    """Time spent on this analysis alone, without loading or compiling. Zero means the rules only."""
    simulations: int | None = None
    threads: int = 1
    """The most threads that an analyser may use."""
    seed: int | None = None
    every_move: bool = False
    """Whether the settled analysis must list every legal move."""
    picks: Picks = ()
    """A half-entered move to look at more closely."""
    any_win: bool = False
    """Whether a search may stop at the first move that it proves to win."""
    only: Move | None = None
    """If given, the ratings may leave out all but the best move and this one."""
    proof_bytes: int = 0
    """If not zero, only a proof matters, and the solver may take this much more memory for it."""


class Analyser(ABC, Generic[G]):
    """The analysis of one unfinished position. `ai.analyse` paces it and keeps its time."""

    kernels: str | None = None
    """The module of compiled code to load before `work` begins."""
    timed: ClassVar[bool] = True
    """False where the work is always short, and runs to its end whatever the time limit."""

    def __init__(self, timeline: Timeline, limits: Limits, cache: SearchCache) -> None:
        game: Any = timeline.game
        self.game: G = game
        self.timeline = timeline
        self.position = timeline.position
        self.limits = limits
        self.cache = cache

    @classmethod
    def suits(cls, timeline: Timeline) -> bool:
        """Whether this analyser can take the position. If not, the generic search does."""
        return True

    @abstractmethod
    def work(self) -> Iterator[None]:
        """Find out more, pausing at least every few milliseconds. It may be dropped at any pause."""

    @abstractmethod
    def report(self) -> Analysis:
        """What is known so far, also before any work."""


AnyAnalyser = Analyser[Any]
