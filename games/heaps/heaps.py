"""What the heap games share. Picking a counter takes it and all those to its right."""

from collections.abc import Sequence
from string import digits
from typing import NamedTuple

from games.errors import IllegalMoveError
from games.game import Pick, Side
from games.text import DIGITS, counted, letter_index, letters
from games.views import counter_name

HEAP = r"[a-z]{1,2}"
TAKE = rf"({HEAP})-({DIGITS})"


class Heaps(NamedTuple):
    heaps: tuple[int, ...]
    to_move: Side = Side.FIRST


def heaps_in_brief(heaps: Sequence[int]) -> str:
    return "-".join(map(str, heaps)) if len(heaps) < 7 else f"with {len(heaps)} heaps"


def take_text(heap: int, count: int) -> str:
    return f"{letters(heap)}-{count}"


def read_take(take: str) -> tuple[int, int]:
    name, count = take.split("-")
    return letter_index(name), int(count)


def locate(pick: Pick) -> tuple[int, int]:
    """The heap of a picked counter, and its place there."""
    name = pick.rstrip(digits)
    return letter_index(name), int(pick[len(name) :])


def tail(heaps: Sequence[int], heap: int, count: int) -> list[Pick]:
    """The last `count` counters of a heap, from the left."""
    return [counter_name(heap, place) for place in range(heaps[heap] - count + 1, heaps[heap] + 1)]


def count_from(heaps: Sequence[int], pick: Pick) -> tuple[int, int]:
    """The heap of a picked counter, and how many go with it."""
    heap, place = locate(pick)
    return heap, heaps[heap] - place + 1


def existing_heap(heaps: Sequence[int], name: str) -> int:
    if letter_index(name) >= len(heaps):
        raise IllegalMoveError(f"There is no heap {name}; the last one is {letters(len(heaps) - 1)}.")
    return letter_index(name)


def check_take(heaps: Sequence[int], heap: int, count: int) -> None:
    name = letters(heap)
    if count == 0:
        raise IllegalMoveError("You must take at least one.")
    if heaps[heap] == 0:
        raise IllegalMoveError(f"Heap {name} is empty.")
    if count > heaps[heap]:
        raise IllegalMoveError(
            counted(heaps[heap], f"Heap {name} has only one left.", f"Heap {name} has only {{n}} left.")
        )
