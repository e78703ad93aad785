"""Who wins a position that is small enough to play out at once."""

from functools import lru_cache
from typing import Any

from games.game import AnyGame, Side


@lru_cache(maxsize=20_000)
def mover_wins(game: AnyGame, position: Any) -> bool:
    """Whether the player to move wins. The game must have no draws, and the position only a few pieces."""
    if (result := game.winner(position)) is not None:
        return result.side is position.to_move
    return any(not mover_wins(game, game.play(position, move)) for move in game.moves(position))


def wins_either_way(game: AnyGame, position: Any, side: Side) -> bool:
    """Whether a side wins such a position whoever starts."""
    starting = mover_wins(game, game.with_mover(position, side))
    return starting and not mover_wins(game, game.with_mover(position, side.other))
