"""The two halves of a Sigma move: a split or a merge, and then a take."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import combinations
from typing import NamedTuple

from games.game import Move
from games.heaps.heaps import read_take, take_text
from games.text import letter_index, letters

Sizes = tuple[int, ...]


class Split(NamedTuple):
    """Moving some stones of a heap into a new heap just after it."""

    heap: int
    stones: int

    def __str__(self) -> str:
        return f"{letters(self.heap)}/{self.stones}"

    def apply(self, heaps: Sizes) -> Sizes:
        return (*heaps[: self.heap], heaps[self.heap] - self.stones, self.stones, *heaps[self.heap + 1 :])


@dataclass(frozen=True, slots=True)
class Merge:
    """Adding a later heap to an earlier one.

    It is not a tuple, or it would equal the split that has the same two numbers.
    """

    heap: int
    later: int

    def __str__(self) -> str:
        return f"{letters(self.heap)}+{letters(self.later)}"

    def apply(self, heaps: Sizes) -> Sizes:
        merged = list(heaps)
        merged[self.heap] += merged.pop(self.later)
        return tuple(merged)


Action = Split | Merge


def actions(heaps: Sizes) -> Iterator[Action]:
    """Yield every split and every merge of these heaps."""
    for heap, size in enumerate(heaps):
        for stones in range(1, size):
            yield Split(heap, stones)
    for heap, later in combinations(range(len(heaps)), 2):
        yield Merge(heap, later)


def largest_take(size: int) -> int:
    """Return the most that a heap can give. A single stone may go, but a larger heap keeps one."""
    return max(size - 1, 1)


def takes(heaps: Sizes) -> Iterator[tuple[int, int]]:
    """Yield the heap and the count of every legal take."""
    for heap, size in enumerate(heaps):
        for count in range(1, largest_take(size) + 1):
            yield heap, count


def after_take(heaps: Sizes, heap: int, count: int) -> Sizes:
    """Return the heaps after a take. An emptied heap goes."""
    left = heaps[heap] - count
    return (*heaps[:heap], left, *heaps[heap + 1 :]) if left else heaps[:heap] + heaps[heap + 1 :]


def write_move(action: Action | None, heap: int, count: int) -> Move:
    """Return the text of a move, such as `a/2,b-1` or `a+c,a-3`."""
    return take_text(heap, count) if action is None else f"{action},{take_text(heap, count)}"


def split_move(move: Move) -> tuple[Action | None, int, int]:
    """Return a move's action (None when the last heap is taken whole), and its take's heap and count."""
    first, _, take = move.rpartition(",")
    action: Action | None = None
    if "/" in first:
        name, stones = first.split("/")
        action = Split(letter_index(name), int(stones))
    elif first:
        action = Merge(*map(letter_index, first.split("+")))
    return action, *read_take(take)
