"""What the classic opponents (random, greedy and mirror) do in a game."""

from collections.abc import Callable, Iterable
from random import Random
from typing import ClassVar, TypeVar

from games.interface.core import Core
from games.interface.words import Move, P

T = TypeVar("T")


def all_best(items: Iterable[T], score: Callable[[T], float]) -> list[T]:
    """Return every item that ties for the highest score."""
    scored = [(score(item), item) for item in items]
    top = max((points for points, _ in scored), default=0)
    return [item for points, item in scored if points == top]


class Strategies(Core[P]):
    """By default the greedy player leaves its opponent fewest moves, and no move has a mirror image."""

    greedy_means: ClassVar[str] = "It leaves its opponent as few moves as it can."
    """A sentence on what `greediest` chooses."""
    mirror_means: ClassVar[str] = "It repeats the last move on the opposite side of the centre."
    """A sentence on what `mirror` chooses."""

    def random_move(self, position: P, rng: Random) -> Move:
        """Return a legal move at random. Override it where listing every move is slow."""
        return rng.choice(list(self.moves(position)))

    def greediest(self, position: P) -> list[Move]:
        """Return the moves that gain most at once."""

        def replies(move: Move) -> int:
            return len(list(self.moves(self.play(position, move))))

        return all_best(self.moves(position), lambda move: -replies(move))

    def mirror(self, before: P, move: Move, position: P) -> Move | None:
        """Return the symmetric answer to `move`, which led from `before` to `position`, if it is legal."""
        return None
