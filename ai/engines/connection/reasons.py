"""What a player would say of a position, in the game's own terms and without any search."""

from collections.abc import Iterator
from itertools import islice

from ai.core.reasons import Reason, Wording
from ai.engines.connection.tactics import winning_move
from games.connection.bridges import bridges_through, edges
from games.connection.connection import SWAP_NEXT, SWAP_NOW, ConnectionGame, Stones
from games.game import Side
from games.timeline import Timeline

_MOST_REASONS = 4
WINS_AT_ONCE = Wording("wins-at-once", "{colour} can win at once.")
THREAT = Wording("threat", "{colour} threatens to win at {cells}, which must be answered now.")
THREATS = Wording("threats", "{colour} threatens to win at each of {cells}.")
TAKING = Wording("taking", "{colour} threatens to win by taking {cells}.")
BRIDGE = Wording("bridge", "{cell} intrudes on {colour}'s bridge {stone}-{far}; {reply} keeps it.")
EDGE_BRIDGE = Wording(
    "edge-bridge", "{cell} intrudes on {colour}'s edge bridge from {stone}; {reply} keeps it."
)
NEEDS = Wording("needs", "{colour} needs {n} more stones.", "{colour} needs 1 more stone.")
NEEDS_NO_RING = Wording(
    "needs-no-ring",
    "{colour} needs {n} more stones for a bridge or fork.",
    "{colour} needs 1 more stone for a bridge or fork.",
)
CUT_OFF = Wording("cut-off", "{colour} cannot connect on empty cells alone.")
FAIR_OPENING = Wording("fair-opening", "A strong opening would be swapped, so a fair one is best.")
SWAP_PAYS = Wording("swap-pays", "A swap pays if the opening is better than even.")


def reasons(game: ConnectionGame, timeline: Timeline) -> tuple[Reason, ...]:
    position = timeline.position
    colour = game.colour(position, position.to_move)
    urgent = _urgent(game, position, colour) or _intrusion(game, timeline, colour)
    sentences = filter(None, (urgent, *_needs(game, position), _swap(position)))
    return tuple(islice(sentences, _MOST_REASONS))


def _urgent(game: ConnectionGame, position: Stones, colour: Side) -> Reason | None:
    if winning_move(game, position):
        return WINS_AT_ONCE(colour=colour)
    if cells := tuple(game.graph.named(game.threats(position, colour.other))):
        return (THREATS if cells[1:] else THREAT)(cells, colour=colour.other, cells=cells)
    if position.neutral and (move := winning_move(game, position._replace(to_move=colour.other))):
        cells = tuple(move.lstrip("*").split(",")[-2:])
        return TAKING(cells, colour=colour.other, cells=cells)
    return None


def _intrusion(game: ConnectionGame, timeline: Timeline, colour: Side) -> Reason | None:
    graph, position = game.graph, timeline.position
    own, empty, size = position.stones[colour], game.empty(position), len(graph.names)
    zones = edges(graph)
    for name in sorted(timeline.touched(timeline.ply)):
        for stone, far_end, reply in bridges_through(graph)[graph.index[name]]:
            if not (own >> stone & 1 and empty >> reply & 1):
                continue
            if far_end < size:
                target, wording, far = own & 1 << far_end, BRIDGE, graph.names[far_end]
            else:
                cells, owner = zones[far_end - size]
                target, wording, far = 0 if owner == colour.other else cells, EDGE_BRIDGE, ""
            if target and not graph.flood(1 << stone, own, graph.links[colour]) & target:
                near, answer = graph.names[stone], graph.names[reply]
                return wording((near, answer), cell=name, colour=colour, stone=near, far=far, reply=answer)
    return None


def _needs(game: ConnectionGame, position: Stones) -> Iterator[Reason]:
    for colour in Side:
        need = game.needs(position, colour)
        yield (
            (NEEDS_NO_RING if game.rings_win else NEEDS)(colour=colour, n=need.stones)
            if need
            else CUT_OFF(colour=colour)
        )


def _swap(position: Stones) -> Reason | None:
    if position.swap_in == SWAP_NEXT:
        return FAIR_OPENING()
    return SWAP_PAYS() if position.swap_in == SWAP_NOW else None
