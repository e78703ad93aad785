"""Misère play: which groups are tame, so that Bouton's rule holds for them. docs/theory.md has the theory."""

from collections.abc import Iterable
from itertools import count
from typing import NamedTuple

from ai.core.slices import Work
from games.bitsets import bits
from games.grid.tactix import TacTix

_MOST_KEPT, _BYTES_A_GROUP = 100_000, 150


class Genus(NamedTuple):
    """The Grundy numbers in normal and in misère play."""

    normal: int
    misere: int

    @property
    def fickle(self) -> bool:
        """Whether it plays like some single counters."""
        return self.normal != self.misere


def genus_of_sum(parts: Iterable[Genus]) -> Genus:
    """For tame parts only. The sum is safe when its misère number is 0."""
    normal, fickle = 0, True
    for part in parts:
        normal, fickle = normal ^ part.normal, fickle and part.fickle
    return Genus(normal, normal ^ fickle)


def _mex(numbers: set[int]) -> int:
    return next(number for number in count() if number not in numbers)


class TameGroups:
    def __init__(self, game: TacTix) -> None:
        self._takes = sorted(game.takes.values(), key=int.bit_count, reverse=True)
        self._linked = [0] * len(game.grid.names)
        for take in self._takes:
            for square in bits(take if take.bit_count() == 2 else 0):
                self._linked[square] |= take
        self._known: dict[int, Genus | None] = {}

    @property
    def nbytes(self) -> int:
        return _BYTES_A_GROUP * len(self._known)

    def _groups(self, counters: int) -> Iterable[int]:
        while counters:
            group, fresh = 0, counters & -counters
            while fresh:
                group |= fresh
                for square in bits(fresh):
                    fresh |= self._linked[square]
                fresh &= counters & ~group
            yield group
            counters ^= group

    def of_position(self, counters: int) -> Work[Genus | None]:
        """None if any group is wild."""
        parts = []
        for group in sorted(self._groups(counters), key=int.bit_count):
            if (genus := (yield from self.of_group(group))) is None:
                return None
            parts.append(genus)
        return genus_of_sum(parts)

    def of_group(self, group: int) -> Work[Genus | None]:
        if group not in self._known:
            genus = yield from self._work_out(group)
            if len(self._known) > _MOST_KEPT:
                self._known.clear()
            self._known[group] = genus
        return self._known[group]

    def _work_out(self, group: int) -> Work[Genus | None]:
        options = set()
        # The largest takes first, since they come soonest to a small wild shape.
        for take in self._takes:
            if not take & ~group:
                if (option := (yield from self.of_position(group ^ take))) is None:
                    return None
                options.add(option)
        yield
        genus = Genus(_mex({it.normal for it in options}), _mex({it.misere for it in options}))
        return genus if not genus.fickle or set(genus) == {0, 1} else None
