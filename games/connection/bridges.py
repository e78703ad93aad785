"""Bridges, found from the graph alone: two places that do not touch, with two cells that touch both."""

from collections import defaultdict
from functools import lru_cache
from itertools import combinations
from typing import NamedTuple

from games.bitsets import bits
from games.connection.graph import Graph


class Bridge(NamedTuple):
    """A bridge as seen from one of its two middle cells."""

    stone: int
    far_end: int
    """A cell, or else an edge. The edges are numbered after the cells."""
    reply: int
    """The other middle cell, which saves the bridge when the opponent takes this one."""


def edges(graph: Graph) -> list[tuple[int, int | None]]:
    """Return the cells along each edge, side or island, with its colour if it has one."""
    owners = {zone: colour for colour, own in enumerate(graph.goals) for goal in own for zone in goal}
    return [(cells, owners[zone] if any(graph.links) else None) for zone, cells in enumerate(graph.zones)]


@lru_cache(maxsize=4)
def bridges_through(graph: Graph) -> dict[int, list[Bridge]]:
    """Return, for each cell, the bridges of which it is a middle cell."""
    touching = [*graph.adjacent, *graph.zones]
    found = defaultdict(list)
    for stone, near in enumerate(graph.adjacent):
        for far_end in range(stone + 1, len(touching)):
            middle = near & touching[far_end]
            if middle.bit_count() > 1 and not touching[far_end] >> stone & 1:
                for one, other in combinations(bits(middle), 2):
                    found[one].append(Bridge(stone, far_end, other))
                    found[other].append(Bridge(stone, far_end, one))
    return {cell: found[cell] for cell in range(len(graph.names))}


def circuit(bridges: list[Bridge]) -> list[int]:
    """Return the places round a cell, so that any three in a row are a bridge with its reply between."""
    onward = {(bridge.stone, bridge.reply): bridge.far_end for bridge in bridges}
    onward |= {(bridge.far_end, bridge.reply): bridge.stone for bridge in bridges}
    longest: list[int] = []
    for start in onward:
        walk = list(start)
        while (walk[-2], walk[-1]) in onward and walk[-1] not in walk[1:-1]:
            walk.append(onward[walk[-2], walk[-1]])
        longest = max(longest, walk, key=len)
        if len(longest) == len(bridges) + 2:
            break
    return longest
