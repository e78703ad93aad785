"""From a search's mean result to a chance of winning.

Playouts are weak play, so their mean lies nearer to a half than the results of strong play do.
Multiplying the log-odds by a factor corrects that, and keeps the moves in order.
`python -m benchmarks.calibration` measures the factors.
"""

from math import sqrt

_DOUBT = 0.005
"""An estimate stays this far from certainty."""
_FACTORS_AT_THE_END = {"pex": 18, "atoll": 22, "nex": 16, "clobber": 10}
NETWORK_FACTORS = {"hex": 1.8, "y": 2.5, "havannah": 1.8}
"""A network has learned from fallible self-play, and is about as modest at every stage."""


def factor_for(key: str, choices: int) -> float:
    """Return the factor for a game's playouts, given how many cells or moves are left to choose from.

    What the rest of a game can change grows as the square root of its length, as in a random walk.
    """
    return max(_FACTORS_AT_THE_END.get(key, 1) / sqrt(max(choices, 1)), 1)


def sharpened(mean: float, factor: float) -> float:
    """Return the chance whose log-odds are those of `mean`, times the factor."""
    wins, losses = mean**factor, (1 - mean) ** factor
    return min(max(float(wins / (wins + losses)), _DOUBT), 1 - _DOUBT)
