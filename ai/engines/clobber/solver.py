"""The exact solver. Only finished proofs are stored, so searches can share one."""

import numpy as np

from ai.analysis import Outcome
from ai.core.slices import Work
from ai.engines.clobber.catalogue import MOST_OPTIONS, Catalogue
from ai.engines.clobber.layout import WORD_BITS, words
from ai.engines.clobber.proof_kernel import (
    BUCKET_COLUMNS,
    EXPANDED,
    FIRST_CHILD,
    FRAME_COLUMNS,
    OPEN,
    WON,
    prove,
)
from ai.engines.clobber.regions import RegionValues
from ai.engines.clobber.sum_kernel import (
    FIRST_REGION,
    LANES,
    QUESTION,
    ROW_COLUMNS,
    TERMS,
    SolverArrays,
    simplify,
)
from ai.engines.clobber.tree_kernel import MOST_MOVES
from ai.native.arrays import Int64Cube
from games.grid.clobber import Army

KEPT_BUCKETS = 1 << 20
PRIVATE_BUCKETS = 1 << 13
_PLACES = 2 * WORD_BITS
_MOST_REGIONS = _PLACES // 2
_MOST_ROWS = _PLACES * (MOST_MOVES + _MOST_REGIONS * MOST_OPTIONS)
"""No line is longer than there are stones, as no value is deeper than the regions that it stands for."""


def _weights() -> Int64Cube:
    """For each row and column: two random numbers, then the two of its image in the diagonal."""
    drawn = np.random.default_rng(0).integers(1 << WORD_BITS, size=(_PLACES, _PLACES, 2))
    return np.ascontiguousarray(np.concatenate((drawn, drawn.transpose(1, 0, 2)), axis=2))


_WEIGHTS = _weights()


def buckets_for(position: Army, most_bytes: int) -> int:
    """Return the size of table for a proof, a power of two. More than it can fill would only cost time."""
    stones = sum(army.bit_count() for army in position.stones)
    affordable = most_bytes // (8 * BUCKET_COLUMNS)
    return max(KEPT_BUCKETS, 2 ** min(stones, affordable.bit_length()) // 2)


class SumSolver:
    """What the proofs of one game share: the table of outcomes, and the catalogue of values."""

    def __init__(self, region_values: RegionValues, buckets: int = KEPT_BUCKETS) -> None:
        self.layout = region_values.layout
        self.catalogue = Catalogue(region_values)
        self.table = np.zeros((buckets, BUCKET_COLUMNS), np.int64)
        self.coordinates = np.array([divmod(place, self.layout.span) for place in range(_PLACES)], np.int64)


class ProofSearch:
    """The search of one position, which can be carried on a little at a time."""

    def __init__(self, solver: SumSolver, position: Army) -> None:
        self._solver = solver
        catalogue = solver.catalogue
        self._armies = tuple(map(words, solver.layout.facing(position)))
        # Rows take up memory only once they are written.
        self._rows = np.empty((_MOST_ROWS, ROW_COLUMNS), np.int64)
        self._frames = np.zeros((_PLACES, FRAME_COLUMNS), np.int64)
        self._frames[0, FIRST_CHILD] = 1
        self._progress = np.zeros(2, np.int64)
        self._scratch = np.zeros((FIRST_REGION + _MOST_REGIONS, LANES), np.int64)
        self._arrays = SolverArrays(
            _WEIGHTS, catalogue.regions, catalogue.values, catalogue.sums, solver.coordinates, self._scratch
        )
        self.outcome: Outcome | None = None
        """The proved outcome for the player to move."""

    @property
    def expanded(self) -> int:
        return int(self._progress[EXPANDED])

    def advance(self, positions: int) -> Work[None]:
        """Expand at most this many more positions. It pauses only to work out values."""
        solver = self._solver
        until = self.expanded + positions
        stride = solver.layout.stride
        question = self._scratch[QUESTION]
        own, other = self._armies
        while not self.expanded:
            self._rows[0, TERMS] = 0
            if not (asked := simplify(self._rows, 0, own, other, stride, self._arrays)):
                break
            yield from solver.catalogue.answer(asked, question)
        arguments = self._rows, self._frames, self._progress, until, solver.table, stride, self._arrays
        while (result := prove(*arguments)) < OPEN:
            yield from solver.catalogue.answer(result, question)
            yield
        if result != OPEN:
            self.outcome = Outcome.WIN if result == WON else Outcome.LOSS
