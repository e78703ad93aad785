"""The fewest stones that would complete a connection if the opponent did nothing."""

from collections import deque
from functools import reduce
from operator import or_
from typing import NamedTuple

from games.bitsets import bits, mask_of
from games.connection.graph import Graph


class Need(NamedTuple):
    """What a colour needs to connect. `stones` is how many more."""

    stones: int
    path: int
    """One shortest connection, with the stones already in it."""
    useful: int
    """Empty cells that lie on a shortest connection."""


def shortest(graph: Graph, colour: int, own: int, empty: int) -> Need | None:
    """Return what a colour needs to connect, or None if it no longer can.

    The answer is exact, since a goal's two or three branches meet at one cell, and every cell is tried.
    """
    costs = {cell: empty >> cell & 1 for cell in bits(own | empty)}
    goals = graph.goals[colour]
    zones = {zone for goal in goals for zone in goal}
    trees = {zone: _spread(graph, colour, zone, costs) for zone in zones}
    # A cell's own stone is left out of each branch, and counted once. Off every path, a length is too great.
    unreachable = len(graph.names) + 1
    branches = {
        zone: [distance.get(cell, unreachable + 1) - cost for cell, cost in costs.items()]
        for zone, (distance, _) in trees.items()
    }
    # For each goal and each cell: the stones needed if the branches meet at that cell.
    lengths = [
        list(map(sum, zip(costs.values(), *(branches[zone] for zone in goal), strict=True))) for goal in goals
    ]
    fewest = min(min(row, default=unreachable) for row in lengths)
    if fewest >= unreachable:
        return None
    best = [
        (cell, goal)
        for goal, row in zip(goals, lengths, strict=True)
        if fewest in row
        for cell, length in zip(costs, row, strict=True)
        if length == fewest
    ]
    paths = [mask_of(step for zone in goal for step in _back(trees[zone][1], cell)) for cell, goal in best]
    useful = 0
    for path in paths:
        useful |= path & empty
    return Need(fewest, min(paths, key=int.bit_count), useful)


def _spread(
    graph: Graph, colour: int, zone: int, costs: dict[int, int]
) -> tuple[dict[int, int], dict[int, int]]:
    """Return each cell's distance from a zone, itself included, and the cell before it on the way."""
    distance = {cell: costs[cell] for cell in bits(graph.zones[zone]) if cell in costs}
    previous: dict[int, int] = {}
    queue = deque(sorted(distance, key=distance.__getitem__))
    unused_links = list(graph.links[colour])
    linked = reduce(or_, unused_links, 0)
    while queue:
        cell = queue.popleft()
        onward = graph.neighbours[cell]
        if linked >> cell & 1:
            for link in [link for link in unused_links if link >> cell & 1]:
                unused_links.remove(link)
                onward += tuple(bits(link))
        for near in onward:
            if near not in distance and near in costs:
                distance[near] = distance[cell] + costs[near]
                previous[near] = cell
                if costs[near]:
                    queue.append(near)
                else:
                    queue.appendleft(near)
    return distance, previous


def _back(previous: dict[int, int], cell: int) -> list[int]:
    """Return the cells on the way from this one back to the zone."""
    steps = [cell]
    while steps[-1] in previous:
        steps.append(previous[steps[-1]])
    return steps
