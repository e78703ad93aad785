"""From a search's mean result to a chance of winning.

A search averages over weak lines as well as good ones, so its mean lies nearer to a half than the
results of strong play do. Multiplying the log-odds by a factor corrects that, and keeps the moves'
order. `python -m benchmarks.calibration` measures the factors.
"""

from typing import NamedTuple

_DOUBT = 0.005
"""An estimate stays this far from certainty."""


class Sharpness(NamedTuple):
    """How the factor grows during a game, as the playouts get shorter and tell more."""

    at_start: float
    at_half: float
    """The factor once half of the cells have changed, and from then on."""

    def factor(self, changed: float) -> float:
        """Return the factor for a position in which this share of the cells has changed."""
        return self.at_start + (self.at_half - self.at_start) * min(2 * changed, 1)


def sharpened(mean: float, factor: float) -> float:
    """Return the chance whose log-odds are those of `mean`, times the factor."""
    wins, losses = mean**factor, (1 - mean) ** factor
    return min(max(float(wins / (wins + losses)), _DOUBT), 1 - _DOUBT)
