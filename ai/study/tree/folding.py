"""The moves of a position, with equivalent ones folded together."""

from collections.abc import Hashable, Iterator
from dataclasses import dataclass
from itertools import islice

from ai.core.cache import SearchCache
from ai.core.slices import Work, sliced
from games.game import Move
from games.timeline import Timeline

_MOST_NAMED = 8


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


def fold(timeline: Timeline, start: int = 0, stop: int | None = None) -> Work[Fan]:
    game, position = timeline.game, timeline.position
    groups: dict[Hashable, list[Move]] = {}
    for move in game.moves(position):
        groups.setdefault(game.canonical(game.play(position, move)), []).append(move)
        yield
    page = islice(groups.values(), start, stop)
    return Fan(tuple(Branch(tuple(moves[:_MOST_NAMED]), len(moves)) for moves in page), len(groups))


@dataclass(frozen=True)
class ListBranches:
    """A task for the engine."""

    timeline: Timeline
    start: int
    stop: int

    def run(self, cache: SearchCache) -> Iterator[Fan | None]:
        fan = yield from sliced(fold(self.timeline, self.start, self.stop))
        yield fan
