"""Wins in one and the answers to them, found from the board instead of by trying every move."""

from collections.abc import Iterable, Iterator
from itertools import chain, combinations

from ai.core.slices import Work
from games.bitsets import bits
from games.connection.connection import ConnectionGame, Stones
from games.game import Move

_FEW_EMPTY = 3
"""With no more empty cells than this, a move of Nex can also defend by making the threat illegal."""


def winning_move(game: ConnectionGame, position: Stones) -> Move | None:
    """Return a move that wins at once for the player to move, if there is one."""
    threats = game.threats(position, game.colour(position, position.to_move))
    if not game.has_neutrals:
        return next(iter(game.graph.named(threats)), None)
    if threats:
        cell = threats & -threats
        return ",".join(game.graph.named(cell) + game.graph.named(game.empty(position) ^ cell)[:1])
    if position.neutral.bit_count() > 1 and position.stones[position.to_move]:
        return _winning_conversion(game, position)
    if game.empty(position):
        return None
    return next((move for move in game.placements(position) if game.play(position, move).result), None)


def _winning_conversion(game: ConnectionGame, position: Stones) -> Move | None:
    """Return a move of Nex that connects by taking two neutrals and giving up a stone, if any."""
    graph = game.graph
    colour = position.to_move
    own = position.stones[colour]
    near_edge, far_edge = (graph.zones[zone] for zone in graph.goals[colour][0])
    from_near = graph.flood(near_edge, own)
    from_far = graph.flood(far_edge, own)
    neutrals = list(bits(position.neutral))
    last_links = [cell for cell in neutrals if far_edge >> cell & 1 or graph.adjacent[cell] & from_far]
    if not last_links:
        return None
    for one in neutrals:
        if not (near_edge >> one & 1 or graph.adjacent[one] & from_near):
            continue
        group = graph.flood(1 << one, own | 1 << one)
        partners = (
            neutrals if one in last_links else [cell for cell in last_links if graph.adjacent[cell] & group]
        )
        for other in partners:
            if other == one:
                continue
            taken = own | 1 << one | 1 << other
            for demoted in bits(own):
                if graph.flood(near_edge, taken ^ 1 << demoted) & far_edge:
                    return game.conversion(graph.names[demoted], graph.names[one], graph.names[other])
    return None


def sound_move(game: ConnectionGame, position: Stones, preferred: Iterable[Move]) -> Work[Move | None]:
    """A move that allows no win in one: the first such among the preferred, or else any."""
    if not game.has_neutrals:
        threats = game.graph.named(game.threats(position, game.colour(position, position.to_move.other)))
        # Against two threats no move is sound, but a block still makes the opponent find the other.
        return next(chain((move for move in preferred if not threats or move in threats), threats), None)
    for move in chain(preferred, _defences(game, position)):
        if move is not None and _is_sound(game, game.play(position, move)):
            return move
        yield
    return None


def _is_sound(game: ConnectionGame, after: Stones) -> bool:
    return after.result is not None or winning_move(game, after) is None


def _defences(game: ConnectionGame, position: Stones) -> Iterator[Move | None]:
    """Moves among which a sound one must be, if there is any. None marks a pause."""
    graph = game.graph
    colour = position.to_move
    empty = graph.named(game.empty(position))
    neutrals = graph.named(position.neutral)
    threat = winning_move(game, position._replace(to_move=colour.other))
    if threat is None or (len(empty) <= _FEW_EMPTY and len(neutrals) <= _FEW_EMPTY):
        yield from game.placements(position)
        return
    cells = threat.lstrip("*").split(",")
    needed = set(cells[-2:] if threat.startswith("*") else cells[:1])
    for one, other in combinations(empty, 2):
        if needed & {one, other} or len(empty) <= _FEW_EMPTY:
            yield from (f"{one},{other}", f"{other},{one}")
    own = position.stones[colour]
    for one, other in combinations(neutrals, 2):
        if needed & {one, other}:
            pair = 1 << graph.index[one] | 1 << graph.index[other]
            # If the opponent wins before a stone is given up, one more neutral will not stop that.
            undemoted = position._replace(
                stones=(position.stones[0], own | pair) if colour else (own | pair, position.stones[1]),
                neutral=position.neutral ^ pair,
                to_move=colour.other,
            )
            if len(neutrals) <= _FEW_EMPTY or winning_move(game, undemoted) is None:
                yield from (game.conversion(demoted, one, other) for demoted in graph.named(own))
            yield None
