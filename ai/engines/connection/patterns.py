"""The shapes that players have names for: intrusions into bridges, ladders and edge templates."""

from collections.abc import Iterator
from typing import NamedTuple

from games.bitsets import bits, mask_of
from games.connection.bridges import bridges_through, edges
from games.connection.connection import ConnectionGame, Stones
from games.connection.graph import AROUND, Graph
from games.game import Side
from games.timeline import Timeline

# From a stone at (0, 0), by rows towards the edge, the run of cells that must not be the opponent's.
_TEMPLATES = {"ziggurat": ((0, 1), (-1, 1), (-2, 1)), "fourth-row": ((-1, 0), (-3, 1), (-4, 1), (-5, 1))}


class Intrusion(NamedTuple):
    cell: str
    stone: str
    far_end: str
    """Empty for a bridge to the edge."""
    reply: str


class Template(NamedTuple):
    name: str
    stone: int
    cells: int


class Ladder(NamedTuple):
    pusher: Side
    row: int
    """Counted from the edge that the pusher is trying to reach."""
    stones: tuple[str, ...]


def intrusion(game: ConnectionGame, timeline: Timeline, colour: Side) -> Intrusion | None:
    """Whether the last move stepped into a bridge of this colour's whose ends are not joined otherwise."""
    graph, position = game.graph, timeline.position
    own, empty, size = position.stones[colour], game.empty(position), len(graph.names)
    zones = edges(graph)
    for name in sorted(timeline.touched(timeline.ply)):
        for stone, far_end, reply in bridges_through(graph)[graph.index[name]]:
            if not (own >> stone & 1 and empty >> reply & 1) or own >> graph.index[name] & 1:
                continue
            if far_end < size:
                target, far = own & 1 << far_end, graph.names[far_end]
            else:
                cells, owner = zones[far_end - size]
                target, far = 0 if owner == colour.other else cells, ""
            if target and not graph.flood(1 << stone, own, graph.links[colour]) & target:
                return Intrusion(name, graph.names[stone], far, graph.names[reply])
    return None


def _own_edges(game: ConnectionGame, colour: Side) -> list[int]:
    """Only Hex and Y have the straight edges and plain rules that these shapes need."""
    plain = game.is_y_in_disguise and not game.has_neutrals
    return [cells for cells, owner in edges(game.graph) if plain and owner != colour.other]


def _row(graph: Graph, edge: int, cell: int) -> int:
    row, reached = 1, edge
    while not reached >> cell & 1:
        row, reached = (
            row + 1,
            reached | mask_of(near for it in bits(reached) for near in graph.neighbours[it]),
        )
    return row


def ladder(game: ConnectionGame, timeline: Timeline) -> Ladder | None:
    """Whether the last four moves were two pushes along an edge, each blocked on the row beneath."""
    graph, moves = game.graph, timeline.played
    for end in (len(moves), len(moves) - 1):
        last = moves[max(end - 4, 0) : end]
        if len(last) < 4 or not all(move in graph.index for move in moves[end - 4 :]):
            continue
        push, block, again, answer = (graph.index[move] for move in last)
        colour = game.colour(timeline.position, timeline.mover(end - 4))
        touching = ((push, again), (block, answer), (push, block), (again, answer))
        if not all(graph.adjacent[one] >> other & 1 for one, other in touching):
            continue
        for edge in _own_edges(game, colour):
            rows = [_row(graph, edge, cell) for cell in (push, block, again, answer)]
            onward = [graph.index[move] for move in moves[end:]]
            goes_on = all(
                graph.adjacent[again] >> it & 1 and _row(graph, edge, it) == rows[0] for it in onward
            )
            if goes_on and rows[0] <= 4 and rows == [rows[0], rows[0] - 1] * 2:
                return Ladder(colour, rows[0], moves[end - 4 :])
    return None


def templates(game: ConnectionGame, position: Stones, colour: Side) -> Iterator[Template]:
    """The stones that a template joins to an edge which their group does not touch yet."""
    graph, own, empty = game.graph, position.stones[colour], game.empty(position)
    for edge in _own_edges(game, colour):
        for stone in bits(own & ~graph.flood(edge, own)):
            for name, runs in _TEMPLATES.items():
                for rows in _placings(graph, stone, runs):
                    if not rows[-1] & ~edge and not sum(rows) & ~empty & ~(1 << stone):
                        yield Template(name, stone, sum(rows))


def _placings(graph: Graph, stone: int, runs: tuple[tuple[int, int], ...]) -> Iterator[list[int]]:
    q, r = graph.coords[stone]
    for turn, (along_q, along_r) in enumerate(AROUND):
        for down_q, down_r in (AROUND[turn - 1], AROUND[(turn + 1) % 6]):
            rows = [
                [(q + x * along_q + y * down_q, r + x * along_r + y * down_r) for x in range(first, last + 1)]
                for y, (first, last) in enumerate(runs)
            ]
            if all(coord in graph.at for row in rows for coord in row):
                yield [mask_of(graph.at[coord] for coord in row) for row in rows]
