"""What an engine keeps from one position to the next."""

from collections.abc import Callable
from typing import Any, TypeVar

from games.game import AnyGame

T = TypeVar("T")
GAMES_KEPT = 2


class Memory:
    """Tables and trees for the games analysed most recently. Each of them bounds its own size."""

    def __init__(self) -> None:
        self._games: dict[AnyGame, dict[object, Any]] = {}
        self.waiting = False
        """Set by a job whose slice only waited for compiled code, so that a scheduler can run another."""

    def recall(self, game: AnyGame, kind: Callable[[Any], T]) -> T:
        """The `kind(game)` that is kept for this game, made on first use."""
        kept = self._games[game] = self._games.pop(game, {})
        if len(self._games) > GAMES_KEPT:
            del self._games[next(iter(self._games))]
        if kind not in kept:
            kept[kind] = kind(game)
        found: T = kept[kind]
        return found
