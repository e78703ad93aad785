"""The shapes that players have names for: intrusions into bridges, ladders and edge templates."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from games.bitsets import bits, mask_of
from games.connection.bridges import Bridge, bridges_through, edges
from games.connection.connection import ConnectionGame, Stones
from games.connection.graph import AROUND, Graph
from games.game import Side
from games.timeline import Timeline

# From a stone at (0, 0), by rows towards the edge, the run of cells that must not be the opponent's.
TEMPLATES = {"ziggurat": ((0, 1), (-1, 1), (-2, 1)), "fourth-row": ((-1, 0), (-3, 1), (-4, 1), (-5, 1))}
_HIGHEST_LADDER = 4


class Intrusion(NamedTuple):
    """A stone on `cell`, inside the bridge from `stone` to `far_end`. Playing `reply` keeps the bridge."""

    cell: str
    stone: str
    far_end: str
    """Empty for a bridge to the edge."""
    reply: str


class Template(NamedTuple):
    """A known pattern that joins a stone to its edge. `cells`, which it needs, and `edge` are masks."""

    name: str
    stone: int
    cells: int
    edge: int


class Ladder(NamedTuple):
    """A run of pushes along an edge, each of which was blocked."""

    pusher: Side
    row: int
    """Counted from the edge that the pusher is trying to reach."""
    stones: tuple[str, ...]


def bridges_at(graph: Graph, colour: Side, own: int, cell: int) -> Iterator[Bridge]:
    """The bridges through a cell from one of these stones to another, or to an edge of their colour."""
    size = len(graph.names)
    zones = edges(graph)
    for bridge in bridges_through(graph)[cell]:
        if bridge.far_end < size:
            anchored = bool(own >> bridge.far_end & 1)
        else:
            _, owner = zones[bridge.far_end - size]
            anchored = owner != colour.other
        if anchored and own >> bridge.stone & 1:
            yield bridge


def intrusion(game: ConnectionGame, timeline: Timeline, colour: Side) -> Intrusion | None:
    """The bridge of this colour's that the last move stepped into, if its ends are not joined otherwise."""
    if timeline.ply == 0:
        return None
    graph = game.graph
    position = timeline.position
    own = position.stones[colour]
    empty = game.empty(position)
    size = len(graph.names)
    # A move of Nex can also change cells that were taken already, and those were part of no bridge.
    filled = game.empty(timeline.positions[timeline.ply - 1]) & ~empty
    for cell in bits(filled & ~own):
        for stone, far_end, reply in bridges_at(graph, colour, own, cell):
            to_edge = far_end >= size
            target = graph.zones[far_end - size] if to_edge else 1 << far_end
            joined = graph.flood(1 << stone, own, graph.links[colour]) & target
            if empty >> reply & 1 and not joined:
                far = "" if to_edge else graph.names[far_end]
                return Intrusion(graph.names[cell], graph.names[stone], far, graph.names[reply])
    return None


def _own_edges(game: ConnectionGame, colour: Side) -> list[int]:
    """Return a colour's edges. Only Hex and Y have the straight ones that these shapes need."""
    plain = game.is_y_in_disguise and not game.has_neutrals
    return [cells for cells, owner in edges(game.graph) if plain and owner != colour.other]


def _rows_from(graph: Graph, edge: int) -> list[int]:
    """The cells of each row that a ladder can run along or be blocked on, starting with the edge's own."""
    rows = [edge]
    reached = edge
    while len(rows) < _HIGHEST_LADDER:
        rows.append(mask_of(near for cell in bits(rows[-1]) for near in graph.neighbours[cell]) & ~reached)
        reached |= rows[-1]
    return rows


def ladder(game: ConnectionGame, timeline: Timeline) -> Ladder | None:
    """The ladder that the last moves make: two pushes that were blocked, and perhaps a third push."""
    for length in (4, 5):
        moves = timeline.played[-length:]
        if len(moves) < length or not all(move in game.graph.index for move in moves):
            continue
        pusher = game.colour(timeline.position, timeline.mover(timeline.ply - length))
        cells = [game.graph.index[move] for move in moves]
        for edge in _own_edges(game, pusher):
            if row := _ladder_row(game.graph, timeline.position, pusher, edge, cells):
                return Ladder(pusher, row, moves)
    return None


def _ladder_row(graph: Graph, position: Stones, pusher: Side, edge: int, cells: list[int]) -> int | None:
    """The row along which these alternate pushes and blocks keep the pusher from an edge, if they do."""
    pushes = cells[::2]
    blocks = cells[1::2]
    touching = [*pairwise(pushes), *pairwise(blocks), *zip(pushes, blocks, strict=False)]
    if not all(graph.adjacent[one] >> other & 1 for one, other in touching):
        return None
    if graph.flood(1 << pushes[0], position.stones[pusher], graph.links[pusher]) & edge:
        return None
    for row, (beneath, along) in enumerate(pairwise(_rows_from(graph, edge)), 2):
        if mask_of(pushes) & ~along or mask_of(blocks) & ~beneath:
            continue
        # A block that leaves another way down blocks nothing.
        ways_down = (graph.adjacent[pushes[0]] | graph.adjacent[pushes[1]]) & beneath
        if not ways_down & ~position.stones[pusher.other]:
            return row
    return None


def templates(game: ConnectionGame, position: Stones, colour: Side) -> Iterator[Template]:
    """The stones that a template joins to an edge which their group does not touch yet."""
    graph = game.graph
    own = position.stones[colour]
    empty = game.empty(position)
    for edge in _own_edges(game, colour):
        for stone in bits(own & ~graph.flood(edge, own)):
            for name, runs in TEMPLATES.items():
                for rows in _placings(graph, stone, runs):
                    if not rows[-1] & ~edge and not sum(rows) & ~empty & ~(1 << stone):
                        yield Template(name, stone, sum(rows), edge)


@lru_cache(maxsize=1024)
def _placings(graph: Graph, stone: int, runs: tuple[tuple[int, int], ...]) -> list[list[int]]:
    """Return a template's rows as masks, for each turn and reflection of it that fits on the board."""
    q, r = graph.coords[stone]
    placings = []
    for turn, (along_q, along_r) in enumerate(AROUND):
        for down_q, down_r in (AROUND[turn - 1], AROUND[(turn + 1) % 6]):
            rows = [
                [(q + x * along_q + y * down_q, r + x * along_r + y * down_r) for x in range(first, last + 1)]
                for y, (first, last) in enumerate(runs)
            ]
            if all(coord in graph.at for row in rows for coord in row):
                placings.append([mask_of(graph.at[coord] for coord in row) for row in rows])
    return placings
