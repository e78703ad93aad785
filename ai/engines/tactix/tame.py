"""Misère play: which groups are tame, so that Bouton's rule holds for them. docs/theory.md has the theory."""

from collections.abc import Iterable

from ai.core.slices import Work
from ai.theory.misere import Genus, genus_from, genus_of_sum
from games.bitsets import bits
from games.grid.tactix import TacTix

_MOST_KEPT = 100_000
_BYTES_A_GROUP = 150


class TameGroups:
    """Finds and remembers the genus of each group of counters."""

    def __init__(self, game: TacTix) -> None:
        self._takes = sorted(game.takes.values(), key=int.bit_count, reverse=True)
        self._linked = [0] * len(game.grid.names)
        for take in self._takes:
            if take.bit_count() == 2:
                for square in bits(take):
                    self._linked[square] |= take
        self._known: dict[int, Genus | None] = {}

    @property
    def nbytes(self) -> int:
        return _BYTES_A_GROUP * len(self._known)

    def _groups(self, counters: int) -> Iterable[int]:
        while counters:
            group = 0
            fresh = counters & -counters
            while fresh:
                group |= fresh
                for square in bits(fresh):
                    fresh |= self._linked[square]
                fresh &= counters & ~group
            yield group
            counters ^= group

    def of_position(self, counters: int) -> Work[Genus | None]:
        """Return the genus of all these counters, or None if any group is wild."""
        parts = []
        for group in sorted(self._groups(counters), key=int.bit_count):
            if (genus := (yield from self.of_group(group))) is None:
                return None
            parts.append(genus)
        return genus_of_sum(parts)

    def of_group(self, group: int) -> Work[Genus | None]:
        """Return the genus of one group, or None if it is wild."""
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
        genus = genus_from(options)
        return genus if genus.tame else None
