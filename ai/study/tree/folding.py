"""The moves of a position, with equivalent ones folded together."""

from collections.abc import Hashable, Iterator
from dataclasses import dataclass
from itertools import chain, filterfalse, islice

from ai.analyse import Limits, Question, Want, settled
from ai.analysis import Outcome
from ai.core.cache import SearchCache
from ai.core.slices import Work, sliced
from games.game import Move
from games.timeline import Timeline

_MOST_NAMED = 8
_FEW = 20
"""So many moves are in sight at once, and need no ordering."""
_GLANCE = Limits(0.3)


@dataclass(frozen=True)
class Branch:
    """Moves that all lead to the same game."""

    moves: tuple[Move, ...]
    """The first few of them."""
    count: int


@dataclass(frozen=True)
class Fan:
    """One page of a position's branches."""

    branches: tuple[Branch, ...]
    total: int
    """How many branches there are on all pages."""
    likely: tuple[Move, ...] = ()
    """The moves that were put first. Later pages must keep to that order."""


def fold(
    timeline: Timeline, start: int = 0, stop: int | None = None, likely: tuple[Move, ...] = ()
) -> Work[Fan]:
    """Return a position's branches from `start` up to `stop`, with the `likely` moves first."""
    game = timeline.game
    position = timeline.position
    groups: dict[Hashable, list[Move]] = {}
    for move in chain(likely, filterfalse(likely.__contains__, game.moves(position))):
        groups.setdefault(game.canonical(game.play(position, move)), []).append(move)
        yield
    page = islice(groups.values(), start, stop)
    return Fan(tuple(Branch(tuple(moves[:_MOST_NAMED]), len(moves)) for moves in page), len(groups), likely)


@dataclass(frozen=True)
class ListBranches:
    """A task that yields one page of branches. Where moves are many, a quick search orders them."""

    timeline: Timeline
    start: int
    stop: int
    likely: tuple[Move, ...] = ()

    def run(self, cache: SearchCache) -> Iterator[Fan | None]:
        likely = self.likely
        moves = self.timeline.game.moves(self.timeline.position)
        if not self.start and next(islice(moves, _FEW, None), None):
            analysis = yield from settled(Question(self.timeline, Want.HINT, _GLANCE), cache)
            good = (
                rating.move
                for rating in analysis.ratings
                if rating.outcome is Outcome.WIN or rating.chance is not None
            )
            likely = tuple(islice(good, _FEW))
        fan = yield from sliced(fold(self.timeline, self.start, self.stop, likely))
        yield fan
