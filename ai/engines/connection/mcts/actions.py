"""Moves as the series of actions that the tree holds, and back."""

from collections.abc import Sequence

from ai.engines.connection.mcts.layout import (
    CELL_BITS,
    CELL_MASK,
    DEMOTE,
    NEUTRALISE,
    PLACE,
    PLACE_ALONE,
    PROMOTE,
    PROMOTE_ALONE,
    PROMOTE_SECOND,
)
from games.connection.connection import ConnectionGame
from games.game import Move


def actions_of(game: ConnectionGame, move: Move) -> list[tuple[int, ...]]:
    """Return each series of actions that makes the move. Only a conversion of Nex has two."""
    cells = [game.graph.index[name] for name in move.lstrip("*").split(",")]
    match cells:
        case [own, neutral]:
            return [(own, NEUTRALISE << CELL_BITS | neutral)]
        case [demoted, one, other]:
            return [
                (
                    PROMOTE << CELL_BITS | first,
                    PROMOTE_SECOND << CELL_BITS | second,
                    DEMOTE << CELL_BITS | demoted,
                )
                for first, second in ((one, other), (other, one))
            ]
    if move.startswith("*"):
        kind = PROMOTE_ALONE
    elif game.has_neutrals:
        kind = PLACE_ALONE
    else:
        kind = PLACE
    return [(kind << CELL_BITS | cells[0],)]


def move_of(game: ConnectionGame, actions: Sequence[int]) -> Move:
    """Return the move that a complete series of actions makes."""
    names = [game.graph.names[action & CELL_MASK] for action in actions]
    if game.has_neutrals and len(names) == 3:
        return game.conversion(names[2], names[0], names[1])
    if actions[0] >> CELL_BITS == PROMOTE_ALONE:
        return f"*{names[0]}"
    return ",".join(names)
