"""Subtraction and Kayles in plain words. A heap with the Grundy value n "acts like a Nim heap of n"."""

from collections.abc import Iterable, Iterator
from functools import cached_property
from typing import Any

from ai.coach.general import Coach
from ai.coach.ideas import Idea, Theme
from ai.coach.nim import are_twins
from ai.engines.heaps.nim import nim_sum
from ai.figures import GrundyStrip
from ai.reasons import Reason, Wording
from games.game import Move, Pick
from games.heaps.kayles import Kayles

_MOST_LISTED = 4
_LONGEST_TABLE = 12

LOSING_SIZE = Wording(
    "losing-size", "{size} is a losing size: whatever is taken from it, the other side has a winning reply."
)
WINNING_SIZE = Wording(
    "winning-size", "{size} is a winning size: one move from it leaves the other side with no good reply."
)
IN_PAIRS = Wording(
    "in-pairs", "Everything that is left has a twin of the same size, so every move can be copied."
)
ACTS_BALANCED = Wording(
    "acts-balanced", "Each part acts like a Nim heap, and those are in balance, which any move must upset."
)
ACTS_UNBALANCED = Wording(
    "acts-unbalanced",
    "Each part acts like a Nim heap, those are out of balance, and one move can balance them.",
)

TWINS = Theme(
    "twin-parts",
    "It gives every part a twin of the same size. "
    "Whatever is taken from one can then be taken from its twin.",
    "Move in the marked part so that every part has a twin of the same size.",
    wins=True,
)
TO_LOSING_SIZE = Theme(
    "to-losing-size",
    "It leaves {left}, a losing size: every move from there can be answered by one to another losing size.",
    "Leave a losing size. The nearest ones are {sizes}.",
    wins=True,
)
_TURNS = "It turns {size} (like a Nim heap of {before}) into {left} (like one of {after}). "
_RESTORES = _TURNS + "That balances the parts, and any reply must upset them again."
HEAP_BALANCES = Theme(
    "heap-balances",
    _RESTORES,
    "The marked part must come to act like a Nim heap of {after}. These sizes do: {sizes}.",
    wins=True,
)
ROW_BALANCES = Theme(
    "row-balances",
    _RESTORES,
    "Turn the marked row into pieces that act like a Nim heap of {after}. "
    "Rows of 1, 2, 3 and so on act like {values}, and two pieces combine by XOR.",
    wins=True,
)
MISSES_BALANCE = Theme("misses-balance", _TURNS + "The other side can then balance the parts.", loses=True)
MISSES_SIZE = Theme("misses-size", "It leaves {left}, from which the other side can win.", loses=True)
LEAVES_SIZES = Theme(
    "leaves-sizes", "It turns {size} into {left}.", "Look for a move that turns the marked part into {left}."
)


class OctalCoach(Coach):
    compares_wins = True

    @cached_property
    def _values(self) -> tuple[int, ...] | None:
        """The Grundy value of each heap up to the largest, which only an analysis of normal play has."""
        strips = (figure for figure in self.analysis.figures if isinstance(figure, GrundyStrip))
        return next((strip.values for strip in strips), None)

    def own_summary(self) -> Reason | None:
        sizes = [size for size in self.position.heaps if size]
        if self._values is None or self.analysis.outcome is None:
            return None
        if len(sizes) == 1:
            return WINNING_SIZE(size=sizes[0]) if self.is_won else LOSING_SIZE(size=sizes[0])
        if self.is_won:
            return ACTS_UNBALANCED()
        return IN_PAIRS() if are_twins(sizes) else ACTS_BALANCED()

    def _part_of(self, move: Move) -> Any:
        return next(part for part in self.game.parts(self.position) if move in self.game.moves(part))

    def own_ideas(self, move: Move, after: Any) -> Iterator[Idea]:
        part = self._part_of(move)
        pieces = tuple(size for size in self.game.play(part, move).heaps if size) or (0,)
        change = {"size": max(part.heaps), "left": " + ".join(map(str, pieces))}
        if self.game.last_move_wins and are_twins(after.heaps):
            yield TWINS()
        elif self._values is None:
            yield LEAVES_SIZES(**change)
        else:
            yield self._by_values(self._values, max(part.heaps), pieces, after, change)

    def _by_values(
        self, values: tuple[int, ...], size: int, pieces: tuple[int, ...], after: Any, change: dict[str, Any]
    ) -> Idea:
        value = nim_sum([values[piece] for piece in pieces])
        blanks = {**change, "before": values[size], "after": value}
        is_alone = sum(1 for heap in self.position.heaps if heap) == 1
        if nim_sum([values[heap] for heap in after.heaps]):
            return (MISSES_SIZE if is_alone and len(pieces) == 1 else MISSES_BALANCE)(**blanks)
        if isinstance(self.game, Kayles):
            return ROW_BALANCES(**blanks, values=values[1 : min(size, _LONGEST_TABLE + 1)])
        sizes = tuple(heap for heap in range(size) if values[heap] == value)[-_MOST_LISTED:]
        return (TO_LOSING_SIZE if is_alone else HEAP_BALANCES)(**blanks, sizes=sizes)

    def area(self, move: Move) -> Iterable[Pick]:
        places: list[Pick] = self.game.places(self._part_of(move))
        return places
