"""For each game and difficulty: the rules, the board, and how far into the game a puzzle lies."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from ai.core.portable_rng import PortableRng
from games.catalog import create
from games.game import AnyGame


@dataclass(frozen=True)
class Recipe:
    choices: Mapping[str, Sequence[object]] = field(default_factory=dict)
    """The values from which each option is drawn."""
    room: range = range(0)
    """How many counters, live stones or empty cells are left. The top keeps the analysers' proofs short."""
    heap_counts: Sequence[int] = ()
    heap_sizes: Sequence[int] = ()

    def game(self, key: str, rng: PortableRng) -> AnyGame:
        settings = {option: rng.pick(values) for option, values in self.choices.items()}
        if self.heap_counts:
            settings["heaps"] = [rng.pick(self.heap_sizes) for _ in range(rng.pick(self.heap_counts))]
        return create(key, **settings)


def _span(least: int, most: int) -> range:
    return range(least, most + 1)


def _heaps(counts: Sequence[int], sizes: range, **choices: Sequence[object]) -> Recipe:
    return Recipe(choices, heap_counts=counts, heap_sizes=sizes)


def _coins(coins: range, max_take: range, misere: Sequence[bool]) -> Recipe:
    return Recipe({"coins": coins, "max_take": max_take, "misere": misere})


def _tactix(size: str, least: int, most: int) -> Recipe:
    return Recipe({"size": [size], "misere": [True], "gaps": [False], "max_take": [None]}, _span(least, most))


def _board(size: str, least: int, most: int) -> Recipe:
    return Recipe({"size": [size]}, _span(least, most))


_NORMAL, _EITHER = (False,), (False, True)
RECIPES: dict[str, tuple[Recipe, Recipe, Recipe]] = {
    "nim": (
        _heaps((2, 3, 3), _span(1, 6), misere=_NORMAL),
        _heaps((3, 4), _span(1, 7), misere=_NORMAL),
        _heaps((4, 5), _span(3, 15), misere=_EITHER),
    ),
    "coins": (
        _coins(_span(6, 15), _span(3, 4), _EITHER),
        _coins(_span(16, 35), _span(5, 7), _EITHER),
        _coins(_span(36, 70), _span(9, 13), _EITHER),
    ),
    "sigma": (
        _heaps((2, 3), _span(1, 5), whole_last_heap=_NORMAL),
        _heaps((3, 4), _span(1, 6), whole_last_heap=_NORMAL),
        _heaps((4, 5), _span(2, 8), whole_last_heap=_NORMAL),
    ),
    "tactix": (_tactix("4x4", 4, 6), _tactix("4x4", 7, 9), _tactix("4x4", 10, 13)),
    "clobber": (_board("4x3", 5, 8), _board("4x4", 9, 12), _board("5x4", 13, 16)),
    "hex": (_board("4x4", 6, 8), _board("5x5", 9, 10), _board("5x5", 11, 12)),
    "y": (_board("5", 6, 8), _board("6", 9, 10), _board("7", 11, 12)),
    "havannah": (_board("3", 6, 8), _board("3", 9, 10), _board("3", 11, 12)),
    "pex": (_board("3", 6, 8), _board("3", 9, 10), _board("4", 11, 12)),
    "atoll": (_board("7", 6, 8), _board("7", 9, 10), _board("7", 11, 12)),
    "nex": (_board("3", 3, 5), _board("3", 3, 5), _board("4", 2, 2)),
}
"""Easy, medium and hard."""
