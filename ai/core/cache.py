"""What an engine keeps from one position to the next."""

from collections.abc import Callable
from typing import Any, Protocol, TypeVar

from games.game import AnyGame

USUAL_BYTES = 110 << 20
_BYTES_A_GAME = 1 << 20
"""Allows for a game's geometry and the like, which nothing else counts."""


class Kept(Protocol):
    """Something that a `SearchCache` holds, such as a table or a tree. It must bound its own size."""

    @property
    def nbytes(self) -> int:
        """About how much memory it holds now."""


T = TypeVar("T", bound=Kept)


class SearchCache:
    """Tables and trees for as many of the games analysed most recently as fit in `most_bytes`."""

    def __init__(self, most_bytes: int = USUAL_BYTES, *, patient: bool = True) -> None:
        """Unless `patient`, a job does not wait for the compiler where a weaker search is ready."""
        self.most_bytes = most_bytes
        self.patient = patient
        self._games: dict[AnyGame, dict[object, Any]] = {}
        self.waiting = False
        """Set by a job whose slice only waited for compiled code, so that a scheduler can run another."""

    @property
    def nbytes(self) -> int:
        tables = sum(table.nbytes for kept in self._games.values() for table in kept.values())
        return tables + _BYTES_A_GAME * len(self._games)

    def recall(self, game: AnyGame, kind: Callable[[Any], T]) -> T:
        """The `kind(game)` that is kept for this game, made on first use."""
        # Putting the game back at the end keeps the games in the order of their last use.
        kept = self._games[game] = self._games.pop(game, {})
        while len(self._games) > 1 and self.nbytes > self.most_bytes:
            del self._games[next(iter(self._games))]
        if kind not in kept:
            kept[kind] = kind(game)
        found: T = kept[kind]
        return found
