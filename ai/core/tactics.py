"""Looking one move ahead: the wins and blunders that any attentive player would notice."""

from collections.abc import Iterable
from itertools import chain, islice
from random import Random
from typing import Any

from ai.core.slices import Work
from games.game import AnyGame, Move, Result

_MOST_SCANNED = 1000


def _wins_at_once(game: AnyGame, position: Any, move: Move) -> bool:
    """Whether the move wins, or leaves only moves that lose on the spot, as in misère play."""
    won = Result.won_by(position.to_move)
    after = game.play(position, move)
    if (result := game.winner(after)) is not None:
        return result is won
    return all(game.winner(game.play(after, reply)) is won for reply in game.moves(after))


def win_in_one(game: AnyGame, position: Any, try_first: Move | None = None) -> Work[Move | None]:
    """Return a move that wins at once, if there is one among the first thousand."""
    moves = list(islice(game.moves(position), _MOST_SCANNED))
    for move in sorted(moves, key=lambda move: move != try_first):
        if _wins_at_once(game, position, move):
            return move
        yield
    return None


def first_sound(game: AnyGame, position: Any, preferred: Iterable[Move], rng: Random) -> Work[Move | None]:
    """Return a move that allows no win in one: the first such of `preferred`, or else a random one."""
    others = list(islice(game.moves(position), _MOST_SCANNED))
    rng.shuffle(others)
    lost = Result.won_by(position.to_move.other)
    threat = None
    for move in islice(chain(preferred, others), _MOST_SCANNED):
        after = game.play(position, move)
        if game.winner(after) is not lost:
            # What punished the last candidate usually punishes this one too.
            threat = yield from win_in_one(game, after, try_first=threat)
            if threat is None:
                return move
        yield
    return None
