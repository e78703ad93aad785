"""The value of any position in normal play, part by part, through the game interface alone."""

from collections.abc import Hashable, Iterable
from itertools import count
from typing import Any

from ai.core.slices import Work
from ai.theory.value import ZERO, TooLargeError, Value, game_of, nimber
from games.errors import GameError
from games.game import AnyGame, Side

MOST_PARTS = 40_000
MOST_PAIRS = 100_000
_MOST_KEPT = 80_000
_BYTES_A_PART = 1000

_Option = list[tuple[Hashable, Any]]
"""The parts that one move leaves, each after its key."""


class Valuer:
    """Finds and remembers one game's values. The first side is Left. A faster way overrides `of_part`."""

    kernels: str | None = None
    """The module of compiled code to load first."""

    def __init__(self, game: Any) -> None:
        self.game = game
        self._known: dict[Hashable, Value] = {}

    @property
    def nbytes(self) -> int:
        return _BYTES_A_PART * len(self._known)

    def is_quick(self, part: Any) -> bool:
        """Whether a part is small enough for a hint to try."""
        return True

    def working(self, part: Any) -> str:
        """How a part's value comes about, where a line can say that."""
        return ""

    def of(self, position: Any, most_parts: int = MOST_PARTS) -> Work[Value]:
        """Return the value of a whole position."""
        if not self.game.has_values:
            raise GameError(f"{self.game.name} has no game value: that needs the last move to win.")
        values = []
        for part in self.game.parts(position):
            values.append((yield from self.of_part(part, most_parts)))
        return (yield from total_of(values))

    def of_part(self, part: Any, most_parts: int = MOST_PARTS) -> Work[Value]:
        """Return the value of one part. Raises TooLargeError if play leads to over `most_parts` new ones."""
        if len(self._known) > _MOST_KEPT:
            self._known = {}
        known = self._known
        wanted = self._key(part)
        # A stack of its own, because play can last longer than Python's recursion limit.
        waiting = [(wanted, part)]
        opened = {}
        while waiting:
            key, part = waiting[-1]
            if key in known:
                waiting.pop()
            elif key not in opened:
                most_parts -= 1
                if most_parts < 0:
                    raise TooLargeError(f"This position of {self.game.title} is too large to value.")
                opened[key] = yield from self._options(part)
                for options in opened[key]:
                    for option in options:
                        waiting += [(left_key, left) for left_key, left in option if left_key not in known]
            else:
                sums = [
                    {sum((known[left_key] for left_key, _ in option), ZERO) for option in side}
                    for side in opened.pop(key)
                ]
                known[key] = _mex(*sums) if self.game.impartial else game_of(*sums)
                yield
        return known[wanted]

    def _key(self, part: Any) -> Hashable:
        key: Hashable = self.game.canonical(self.game.with_mover(part, Side.FIRST))
        return key

    def _options(self, part: Any) -> Work[list[list[_Option]]]:
        """Return each side's options, or in an impartial game just one side's."""
        game: AnyGame = self.game
        sides: list[list[_Option]] = []
        movers = [Side.FIRST] if game.impartial else list(Side)
        for side in movers:
            turn = game.with_mover(part, side)
            sides.append([])
            for move in game.moves(turn):
                sides[-1].append([(self._key(left), left) for left in game.parts(game.play(turn, move))])
                yield
        return sides


def _mex(options: set[Value]) -> Value:
    return next(value for value in map(nimber, count()) if value not in options)


def followers(value: Value) -> list[Value]:
    """The value and all that play can lead to, the simplest first."""
    found = [value]
    seen = {value}
    for game in found:
        for option in (*game.left, *game.right):
            if option not in seen:
                seen.add(option)
                found.append(option)
    return sorted(found, key=lambda game: game.birthday)


def total_of(values: Iterable[Value], most_pairs: int = MOST_PAIRS) -> Work[Value]:
    """Add values in short steps. Raises TooLargeError if one addition needs over `most_pairs` sums."""
    total = ZERO
    for value in sorted(values, key=lambda value: value.birthday):
        if total is not ZERO and value is not -total and not (total.compact and value.compact):
            ours = followers(total)
            theirs = followers(value)
            if len(ours) * len(theirs) > most_pairs:
                raise TooLargeError(
                    f"Those parts are too large to add: that takes more than {most_pairs:,} sums."
                )
            # Sums are remembered, so adding the simplest first cuts one long addition into short ones.
            for one in ours:
                for other in theirs:
                    _ = one + other
                    yield
        total = ZERO if value is -total else total + value
    return total
