"""Bouton's solution of Nim."""

from collections.abc import Iterator, Sequence
from functools import reduce
from operator import xor

from ai.core.analyser import Analyser
from ai.core.analysis import Analysis, Outcome, Rating
from ai.core.figures import BinaryTable, Figure
from games.game import Move
from games.heaps.heaps import Heaps, take_text
from games.heaps.nim import Nim
from games.text import counted, letters


def nim_sum(heaps: Sequence[int]) -> int:
    return reduce(xor, heaps, 0)


def winning_takes(heaps: Sequence[int], *, misere: bool) -> list[tuple[int, int]]:
    """The heap and the count of each move that leaves a safe position."""
    total = nim_sum(heaps)
    large = sum(size > 1 for size in heaps)
    takes = []
    for heap, size in enumerate(heaps):
        # Where the other heaps are single counters, misère play wants the opposite parity.
        ending = misere and large == (size > 1)
        target = size ^ total ^ ending
        if target < size:
            takes.append((heap, size - target))
    return takes


def figures(game: Nim, position: Heaps) -> tuple[Figure, ...]:
    return (BinaryTable(tuple((letters(heap), size) for heap, size in enumerate(position.heaps))),)


class NimAnalyser(Analyser[Nim]):
    timed = False
    _ratings: tuple[Rating, ...] = ()

    def work(self) -> Iterator[None]:
        heaps = self.position.heaps
        winning = self._winning_moves()
        ratings = [Rating(move, Outcome.WIN) for move in winning]
        if only := self.limits.only:
            self._ratings = (*ratings, *[Rating(only, Outcome.LOSS)] * (only not in winning))
            return
        order = sorted(range(len(heaps)), key=self._replies_to_taking_one)
        for count in range(1, (1 if self.limits.any_win else max(heaps)) + 1):
            moves = (take_text(heap, count) for heap in order if heaps[heap] >= count)
            ratings += [Rating(move, Outcome.LOSS) for move in moves if move not in winning]
            yield
        self._ratings = tuple(ratings)

    def report(self) -> Analysis:
        winning = self._winning_moves()
        return Analysis(
            Outcome.WIN if winning else Outcome.LOSS,
            ratings=self._ratings,
            reasons=self._reasons(),
            advice=self._advice(winning[0]) if winning else (),
            figures=figures(self.game, self.position),
        )

    def _winning_moves(self) -> list[Move]:
        return [take_text(*take) for take in winning_takes(self.position.heaps, misere=self.game.misere)]

    def _replies_to_taking_one(self, heap: int) -> int:
        heaps = list(self.position.heaps)
        heaps[heap] = max(heaps[heap] - 1, 0)
        return len(winning_takes(heaps, misere=self.game.misere))

    @property
    def _large_heaps(self) -> int:
        return sum(size > 1 for size in self.position.heaps)

    def _reasons(self) -> tuple[str, ...]:
        heaps = self.position.heaps
        if self.game.misere and self._large_heaps == 0:
            return (
                counted(sum(heaps), "One counter is left.", "Only {n} single counters are left."),
                "The last one loses, so an odd number of them is safe.",
            )
        if self.game.misere and self._large_heaps == 1:
            return (
                "Just one heap is larger than 1, so the misère ending begins.",
                "Now the aim is to leave an odd number of single counters.",
            )
        if odd_columns := nim_sum(heaps).bit_count():
            reasons = (
                counted(odd_columns, "One column has an odd sum.", "{n} columns have an odd sum."),
                "One move can make them all even.",
            )
        else:
            reasons = ("Every column has an even sum.", "Any move makes a column odd.")
        if self.game.misere:
            return *reasons, "Misère play differs only once a single heap is larger than 1."
        return reasons

    def _advice(self, move: Move) -> tuple[str, ...]:
        instruction = self.game.describe(self.position, move)
        if self.game.misere and self._large_heaps <= 1:
            left = sum(self.game.play(self.position, move).heaps)
            return instruction, counted(left, "That leaves one counter.", "That leaves {n} single counters.")
        return instruction, "That makes every column even."
