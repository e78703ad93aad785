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
    heap: int
    stones: int

    def __str__(self) -> str:
        return f"{letters(self.heap)}/{self.stones}"

    def apply(self, heaps: Sizes) -> Sizes:
        return (*heaps[: self.heap], heaps[self.heap] - self.stones, self.stones, *heaps[self.heap + 1 :])


@dataclass(frozen=True, slots=True)
class Merge:
    """Not a tuple, or it would equal the split that has the same two numbers."""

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
    for heap, size in enumerate(heaps):
        for stones in range(1, size):
            yield Split(heap, stones)
    for heap, later in combinations(range(len(heaps)), 2):
        yield Merge(heap, later)


def largest_take(size: int) -> int:
    """A single stone may go; a larger heap keeps one."""
    return max(size - 1, 1)


def takes(heaps: Sizes) -> Iterator[tuple[int, int]]:
    for heap, size in enumerate(heaps):
        for count in range(1, largest_take(size) + 1):
            yield heap, count


def after_take(heaps: Sizes, heap: int, count: int) -> Sizes:
    left = heaps[heap] - count
    return (*heaps[:heap], left, *heaps[heap + 1 :]) if left else heaps[:heap] + heaps[heap + 1 :]


def write_move(action: Action | None, heap: int, count: int) -> Move:
    return take_text(heap, count) if action is None else f"{action},{take_text(heap, count)}"


def split_move(move: Move) -> tuple[Action | None, int, int]:
    """A move's first action (None when the last heap is taken whole), and the heap and count of its take."""
    first, _, take = move.rpartition(",")
    action: Action | None = None
    if "/" in first:
        name, stones = first.split("/")
        action = Split(letter_index(name), int(stones))
    elif first:
        action = Merge(*map(letter_index, first.split("+")))
    return action, *read_take(take)
