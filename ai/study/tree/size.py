"""How large a game tree is: exact where counting ends in time, and otherwise a lower bound."""

from collections.abc import Hashable, Iterator
from dataclasses import dataclass
from time import perf_counter
from typing import Any

from ai.core.cache import SearchCache
from ai.core.slices import run_slice
from games.game import Move
from games.timeline import Timeline

_MOST_POSITIONS = 500_000
_SLICES_A_REPORT = 25


@dataclass(frozen=True)
class TreeSize:
    """The size of a game tree, or unless it is `exact`, a lower bound."""

    nodes: int
    """With nothing folded, and the root included."""
    positions: int
    """Equivalent positions count once."""
    exact: bool


@dataclass
class _Visit:
    key: Hashable
    position: Any
    moves: Iterator[Move]
    nodes: int = 1


class _Counter:
    """Counts a tree depth first. Each distinct position is walked once, and added wherever it recurs."""

    def __init__(self, timeline: Timeline) -> None:
        self._game = game = timeline.game
        root = timeline.position
        self._root = _Visit(game.canonical(root), root, game.moves(root))
        self._path = [self._root]
        self._subtrees: dict[Hashable, int] = {}

    def steps(self) -> Iterator[None]:
        game = self._game
        path = self._path
        subtrees = self._subtrees
        while path and len(subtrees) < _MOST_POSITIONS:
            visit = path[-1]
            if (move := next(visit.moves, None)) is None:
                subtrees[visit.key] = path.pop().nodes
                if path:
                    path[-1].nodes += visit.nodes
                continue
            after = game.play(visit.position, move)
            if (key := game.canonical(after)) in subtrees:
                visit.nodes += subtrees[key]
            else:
                path.append(_Visit(key, after, game.moves(after)))
            yield

    @property
    def size(self) -> TreeSize:
        nodes = sum(visit.nodes for visit in self._path or [self._root])
        return TreeSize(nodes, len(self._subtrees) + len(self._path), exact=not self._path)


@dataclass(frozen=True)
class CountTree:
    """A task that yields growing lower bounds on a tree's size, and the exact size if time allows."""

    timeline: Timeline
    seconds: float

    def run(self, cache: SearchCache) -> Iterator[TreeSize | None]:
        counter = _Counter(self.timeline)
        steps = counter.steps()
        spent = 0.0
        slices = 0
        while True:
            began = perf_counter()
            finished = run_slice(steps)
            spent += perf_counter() - began
            slices += 1
            if finished or spent >= self.seconds:
                break
            yield None if slices % _SLICES_A_REPORT else counter.size
        yield counter.size


@dataclass(frozen=True)
class Extent:
    """The size of a folded tree down to some depth."""

    nodes: int
    depth_within: int
    """The greatest depth at which it keeps within the limit."""
    exact: bool


def measure_folded(timeline: Timeline, depth: int, limit: int, patience: float) -> Extent:
    """Count level by level. Past `limit` nodes, counting goes on only for `patience` seconds."""
    game = timeline.game
    deadline = perf_counter() + patience
    level = {game.canonical(timeline.position): (timeline.position, 1)}
    nodes = 1
    within = 0
    for reached in range(1, depth + 1):
        below: dict[Hashable, tuple[Any, int]] = {}
        for position, copies in level.values():
            seen = set()
            for move in game.moves(position):
                after = game.play(position, move)
                if (key := game.canonical(after)) not in seen:
                    seen.add(key)
                    _, earlier_copies = below.get(key, (after, 0))
                    below[key] = (after, earlier_copies + copies)
                    nodes += copies
                if nodes > limit and perf_counter() > deadline:
                    return Extent(nodes, within, exact=False)
        if not below:
            break
        level = below
        if nodes <= limit:
            within = reached
    return Extent(nodes, within, exact=True)
