"""What the heap games share. Picking a counter takes it and all those to its right."""

from abc import abstractmethod
from collections.abc import Sequence
from dataclasses import replace
from string import digits
from typing import NamedTuple, Protocol, Self, TypeVar

from games.errors import IllegalMoveError
from games.game import Family, Game, Pick, Picks, Side
from games.interface.words import Position
from games.options import HeapSizes
from games.text import DIGITS, counted, letter_index, letters
from games.views import HeapsView, counter_name

HEAP = r"[a-z]{1,2}"
TAKE = rf"({HEAP})-({DIGITS})"
_SPARE_PLACES = 3
"""How far the editor lets a heap grow past the largest, in one pick."""


class Heaps(NamedTuple):
    """A position that is just the size of each heap."""

    heaps: tuple[int, ...]
    to_move: Side = Side.FIRST


class HasHeaps(Position, Protocol):
    """Any position that can be told as the sizes of its heaps."""

    @property
    def heaps(self) -> tuple[int, ...]: ...


H = TypeVar("H", bound=HasHeaps)


class HeapGame(Game[H]):
    """A game that is drawn as rows of counters, and is set up by giving their sizes."""

    family = Family.HEAPS

    @abstractmethod
    def view(self, position: H, picks: Picks = ()) -> HeapsView: ...

    def written(self, position: H) -> str:
        return heaps_text(position.heaps)

    def editing_view(self) -> HeapsView:
        """Return the heaps with room to grow, and with an empty one if another is allowed."""
        view = self.view(self.start())
        heaps = view.heaps
        option = self.options[str(self.position_option())]
        if isinstance(option, HeapSizes) and len(heaps) < option.most:
            heaps = (*heaps, 0)
        room = max(heaps) + _SPARE_PLACES
        return replace(view, heaps=heaps, room=(room,) * len(heaps), shows_taken=True)

    def edited(self, pick: Pick) -> Self:
        """Return the game in which a heap has grown to the picked place, or has lost the picked counter."""
        heap, place = locate(pick)
        heaps = [*self.view(self.start()).heaps, 0]
        has_counter = place <= heaps[heap]
        heaps[heap] = place - 1 if has_counter else place
        left = [size for size in heaps if size > 0]
        return self.changed(**{str(self.position_option()): left or 0})


def heaps_text(heaps: Sequence[int]) -> str:
    """Return the heaps as an option spells them: `3,4,5`."""
    return ",".join(map(str, heaps))


def heaps_in_brief(heaps: Sequence[int]) -> str:
    """Return the heaps as a game's name gives them: `3-4-5`, or only their number if they are many."""
    return "-".join(map(str, heaps)) if len(heaps) < 7 else f"with {len(heaps)} heaps"


def take_text(heap: int, count: int) -> str:
    """Return the move that takes `count` counters from a heap: `b-2`."""
    return f"{letters(heap)}-{count}"


def read_take(take: str) -> tuple[int, int]:
    """Return the heap and the count of a move such as `b-2`."""
    name, count = take.split("-")
    return letter_index(name), int(count)


def locate(pick: Pick) -> tuple[int, int]:
    """Return the heap of a picked counter, counted from 0, and its place there, counted from 1."""
    name = pick.rstrip(digits)
    return letter_index(name), int(pick[len(name) :])


def tail(heaps: Sequence[int], heap: int, count: int) -> list[Pick]:
    """Return the names of the last `count` counters of a heap, from the left."""
    return [counter_name(heap, place) for place in range(heaps[heap] - count + 1, heaps[heap] + 1)]


def all_counters(heaps: Sequence[int]) -> frozenset[Pick]:
    """Return the names of the counters of every heap."""
    return frozenset(pick for heap, size in enumerate(heaps) for pick in tail(heaps, heap, size))


def count_from(heaps: Sequence[int], pick: Pick) -> tuple[int, int]:
    """Return the heap of a picked counter, and how many counters the pick takes."""
    heap, place = locate(pick)
    return heap, heaps[heap] - place + 1


def existing_heap(heaps: Sequence[int], name: str) -> int:
    """Return the index of the heap with this letter, or raise `IllegalMoveError`."""
    if letter_index(name) >= len(heaps):
        raise IllegalMoveError(f"There is no heap {name}; the last one is {letters(len(heaps) - 1)}.")
    return letter_index(name)


def check_take(heaps: Sequence[int], heap: int, count: int) -> None:
    """Raise `IllegalMoveError` unless a heap can give up `count` counters."""
    name = letters(heap)
    if count == 0:
        raise IllegalMoveError("You must take at least one.")
    if heaps[heap] == 0:
        raise IllegalMoveError(f"Heap {name} is empty.")
    if count > heaps[heap]:
        raise IllegalMoveError(
            counted(heaps[heap], f"Heap {name} has only one left.", f"Heap {name} has only {{n}} left.")
        )
