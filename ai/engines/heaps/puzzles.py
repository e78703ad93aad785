"""Puzzles of the heap games. Their heaps are drawn at random, and proved by the closed forms."""

from collections import Counter
from collections.abc import Sequence
from math import inf

from ai.core.slices import finish
from ai.engines.heaps.grundy import GrundySequence, digits_of
from ai.engines.heaps.nim import winning_takes
from ai.engines.heaps.sigma_rule import HeapCounts
from ai.engines.heaps.wythoff import is_safe
from ai.engines.puzzles.kit import PuzzleKit, Recipe, span
from ai.engines.puzzles.prover import LOSS, WIN, Prover
from games.game import AnyGame, Move
from games.heaps.heaps import Heaps
from games.heaps.kayles import Kayles
from games.heaps.subtraction import Subtraction

_NORMAL = (False,)
_EITHER = (False, True)


class _NimProver(Prover):
    def expand(self, state: Heaps) -> int:
        return WIN if winning_takes(state.heaps, misere=self.game.misere) else LOSS


class _CoinsProver(Prover):
    def expand(self, state: Heaps) -> int:
        safe_remainder = 1 if self.game.misere else 0
        return LOSS if state.heaps[0] % (self.game.max_take + 1) == safe_remainder else WIN


class _SigmaProver(Prover):
    def expand(self, state: Heaps) -> int:
        return LOSS if HeapCounts.of(state.heaps).is_safe(self.game) else WIN


class HeapPuzzles(PuzzleKit):
    """The base of the heap games' kits. A move is symmetric if it leaves the heaps in equal pairs."""

    patience = inf

    def is_symmetric(self, game: AnyGame, position: Heaps, move: Move) -> bool:
        sizes = Counter(filter(None, game.play(position, move).heaps))
        return bool(sizes) and all(count % 2 == 0 for count in sizes.values())


def heaps(counts: Sequence[int], sizes: range, **choices: Sequence[object]) -> Recipe:
    """Return a recipe that draws a number of heaps from `counts`, and each one's size from `sizes`."""
    return Recipe(choices, heap_counts=counts, heap_sizes=sizes)


class NimPuzzles(HeapPuzzles):
    prover = _NimProver
    recipes = (
        heaps((2, 3, 3), span(1, 6), misere=_NORMAL),
        heaps((3, 4), span(1, 7), misere=_NORMAL),
        heaps((4, 5), span(3, 15), misere=_EITHER),
    )


class CoinsPuzzles(HeapPuzzles):
    prover = _CoinsProver
    recipes = tuple(
        Recipe({"coins": span(*coins), "max_take": span(*take), "misere": _EITHER})
        for coins, take in (((6, 15), (3, 4)), ((16, 35), (5, 7)), ((36, 70), (9, 13)))
    )


class SigmaPuzzles(HeapPuzzles):
    prover = _SigmaProver
    recipes = (
        heaps((2, 3), span(1, 5), whole_last_heap=_NORMAL),
        heaps((3, 4), span(1, 6), whole_last_heap=_NORMAL),
        heaps((4, 5), span(2, 8), whole_last_heap=_NORMAL),
    )


class _SequenceProver(Prover):
    def __init__(self, game: Subtraction | Kayles) -> None:
        super().__init__(game)
        self._sequence = GrundySequence(digits_of(game))

    def expand(self, state: Heaps) -> int:
        finish(self._sequence.extend(max(state.heaps)))
        return WIN if self._sequence.of(state.heaps) else LOSS


class _WythoffProver(Prover):
    def expand(self, state: Heaps) -> int:
        return LOSS if is_safe(state.heaps) else WIN


class SubtractionPuzzles(HeapPuzzles):
    prover = _SequenceProver
    recipes = (
        heaps((1,), span(5, 14), takes=("1,3,4", "1,2,4", "1,4,5")),
        heaps((2,), span(5, 14), takes=("1,3,4", "2,3,5", "1,4,5")),
        heaps((3,), span(7, 16), takes=("1,3,4", "2,5,7", "1,2,5,6")),
    )


class KaylesPuzzles(HeapPuzzles):
    prover = _SequenceProver
    recipes = (
        heaps((1, 2), span(2, 5)),
        heaps((2, 3), span(2, 7)),
        heaps((3,), span(4, 10), code=("0.77", "0.07")),
    )


class WythoffPuzzles(HeapPuzzles):
    prover = _WythoffProver
    recipes = (heaps((2,), span(1, 5)), heaps((2,), span(3, 10)), heaps((2,), span(8, 18)))
