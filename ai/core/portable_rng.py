"""Chance that comes out the same on every machine."""

from collections.abc import Iterable, Sequence
from random import Random
from typing import TypeVar

T = TypeVar("T")


class PortableRng:
    """Random choices from a seed. It uses only `Random.random`, whose sequence Python promises to keep."""

    def __init__(self, seed: str) -> None:
        source = Random()
        source.seed(seed, version=2)
        self._fraction = source.random

    def chance(self, probability: float) -> bool:
        return self._fraction() < probability

    def pick(self, items: Sequence[T]) -> T:
        return items[int(self._fraction() * len(items))]

    def shuffled(self, items: Iterable[T]) -> list[T]:
        return sorted(items, key=lambda _: self._fraction())
