"""A Grundy sequence, as the command and the screen ask for it."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from ai.core.cache import SearchCache
from ai.core.slices import sliced
from ai.engines.heaps.grundy import GrundySequence, Period, digits_of, options
from ai.figures import GrundyStrip
from games.heaps.kayles import Kayles
from games.heaps.subtraction import Subtraction

USUAL_LENGTH = 200
MOST_VALUES = 50_000


class GrundyTable(NamedTuple):
    """The Grundy values of the heaps from 0 up, and their period if it is proved."""

    game: Subtraction | Kayles
    values: tuple[int, ...]
    period: Period | None

    def strip(self, heap: int) -> GrundyStrip:
        """Return the figure that shows how one heap gets its value."""
        return GrundyStrip(self.values, heap, tuple(options(digits_of(self.game), heap)), self.period)


@dataclass(frozen=True)
class Tabulate:
    """A task that yields a `GrundyTable`. Its period is proved from these values alone."""

    game: Subtraction | Kayles
    up_to: int

    def run(self, cache: SearchCache) -> Iterator[GrundyTable | None]:
        sequence = GrundySequence(digits_of(self.game))
        yield from sliced(sequence.extend(self.up_to))
        yield GrundyTable(self.game, tuple(sequence.values), sequence.period)
