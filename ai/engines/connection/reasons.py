"""What a player would say of a position, in the game's own terms and without any search."""

from collections.abc import Iterator
from itertools import islice

from ai.engines.connection.tactics import winning_move
from games.connection.bridges import bridges_through, edges
from games.connection.connection import SWAP_NEXT, SWAP_NOW, ConnectionGame, Stones
from games.connection.havannah import Havannah
from games.connection.nex import Nex
from games.game import Side
from games.text import counted
from games.timeline import Timeline

_COLOURS = ("Blue", "Red")
_MOST_REASONS = 4


def reasons(game: ConnectionGame, timeline: Timeline) -> tuple[str, ...]:
    position = timeline.position
    colour = game.colour(position, position.to_move)
    urgent = _urgent(game, position, colour) or _intrusion(game, timeline, colour)
    sentences = filter(None, (urgent, *_needs(game, position), _swap(position)))
    return tuple(islice(sentences, _MOST_REASONS))


def _urgent(game: ConnectionGame, position: Stones, colour: Side) -> str | None:
    if winning_move(game, position):
        return f"{_COLOURS[colour]} can win at once."
    rival = _COLOURS[colour.other]
    match game.graph.named(game.threats(position, colour.other)):
        case [cell]:
            return f"{rival} threatens to win at {cell}, which must be answered now."
        case [one, other]:
            return f"{rival} threatens to win at both {one} and {other}."
        case [one, other, *rest]:
            return f"{rival} threatens to win at {one}, {other} and {len(rest)} more."
    if isinstance(game, Nex) and (move := winning_move(game, position._replace(to_move=colour.other))):
        return f"{rival} threatens to win by taking {' and '.join(move.lstrip('*').split(',')[-2:])}."
    return None


def _intrusion(game: ConnectionGame, timeline: Timeline, colour: Side) -> str | None:
    graph, position = game.graph, timeline.position
    own, empty, size = position.stones[colour], game.empty(position), len(graph.names)
    zones = edges(graph)
    for name in sorted(timeline.touched(timeline.ply)):
        for stone, far_end, reply in bridges_through(graph)[graph.index[name]]:
            if not (own >> stone & 1 and empty >> reply & 1):
                continue
            if far_end < size:
                target, what = own & 1 << far_end, f"bridge {graph.names[stone]}-{graph.names[far_end]}"
            else:
                cells, owner = zones[far_end - size]
                target, what = 0 if owner == colour.other else cells, f"edge bridge from {graph.names[stone]}"
            if target and not graph.flood(1 << stone, own, graph.links[colour]) & target:
                return f"{name} intrudes on {_COLOURS[colour]}'s {what}; {graph.names[reply]} keeps it."
    return None


def _needs(game: ConnectionGame, position: Stones) -> Iterator[str]:
    needs = [game.needs(position, colour) for colour in Side]
    blue, red = (need and need.stones for need in needs)
    scope = ""
    if isinstance(game, Havannah):
        scope = " for a bridge or fork"
    elif isinstance(game, Nex) and position.neutral:
        scope = " on empty cells alone"
    if blue and red:
        stones = counted(blue, "1 more stone", "{n} more stones")
        yield f"Blue needs {stones}{scope}, and Red {red}."
        return
    for name, count in zip(_COLOURS, (blue, red), strict=True):
        if count:
            yield f"{name} needs {counted(count, '1 more stone', '{n} more stones')}{scope}."
        else:
            yield f"{name} has no way left{scope}."


def _swap(position: Stones) -> str | None:
    if position.swap_in == SWAP_NEXT:
        return "A strong opening would be swapped, so a fair one is best."
    return "A swap pays if the opening is better than even." if position.swap_in == SWAP_NOW else None
