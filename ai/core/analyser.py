"""What every way of analysing a position has in common."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator
from random import Random
from typing import Any, ClassVar, Generic, TypeVar

from ai.analysis import Analysis
from ai.core import tactics
from ai.core.cache import SearchCache
from ai.core.question import Level, Question
from ai.core.slices import Work, wait_for_kernels
from ai.figures import Figure
from games.game import AnyGame, Move
from games.timeline import Timeline

G = TypeVar("G", bound=AnyGame)


class Analyser(ABC, Generic[G]):
    """The analysis of one unfinished position. `ai.analyse` paces it and keeps its time."""

    kernels: str | None = None
    """The module of compiled code to load before `work` begins."""
    timed: ClassVar[bool] = True
    """False where the work is always short, and runs to its end whatever the time limit."""
    simulations_a_second: ClassVar[int] = 1000
    """Roughly what `Limits.simulations` buys in a second, for a search that must be counted and not timed."""

    def __init__(self, question: Question, cache: SearchCache) -> None:
        game: Any = question.timeline.game
        self.game: G = game
        self.question = question
        self.cache = cache
        self.timeline = question.timeline
        self.want = question.want
        self.limits = question.limits
        self.every_move = question.every_move
        self.position = question.timeline.position
        self.seconds_left = question.limits.seconds

    @classmethod
    def estimates(cls, game: G) -> bool:
        """Whether its chances know more than a coin does. The benchmarks measure that."""
        return True

    @classmethod
    def for_proof(cls, timeline: Timeline) -> "tuple[type[AnyAnalyser], int] | None":
        """Return an analyser for `solve` that goes further than this one, and the bytes that it needs."""
        return None

    @classmethod
    def sketch(cls, game: G, position: Any) -> tuple[Figure, ...]:
        """Return the figures that explain a position without any search. Only a closed form has any."""
        return ()

    @classmethod
    def win_in_one(cls, game: G, position: Any) -> Work[Move | None]:
        """Return a move that wins at once, if there is one."""
        return tactics.win_in_one(game, position)

    @classmethod
    def sound_move(cls, game: G, position: Any, preferred: Iterable[Move], rng: Random) -> Work[Move | None]:
        """A move that neither loses on the spot nor allows a win in one: the first preferred, or else any."""
        return tactics.first_sound(game, position, preferred, rng)

    @classmethod
    def effort(cls, game: G, level: Level, *, slips: bool) -> int:
        """How many games a level simulates for a move. With none, it plays at random."""
        return 0 if slips else level.simulations

    def prepare(self) -> Iterator[None]:
        """Wait for compiled code. That is not charged to the time limit."""
        return wait_for_kernels(self.kernels, self.cache) if self.kernels else iter(())

    @abstractmethod
    def work(self) -> Iterator[None]:
        """Find out more, pausing at least every few milliseconds. It may be dropped at any pause."""

    @abstractmethod
    def report(self) -> Analysis:
        """What is known so far, also before any work."""


AnyAnalyser = Analyser[Any]
