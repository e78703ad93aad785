"""Random numbers for the kernels, from one word of state."""

import numpy as np

from ai.native.arrays import UInt64s
from ai.native.compiled import kernel

_MULTIPLIER = np.uint64(6364136223846793005)
_INCREMENT = np.uint64(1442695040888963407)
_MIXER = np.uint64(0xD6E8FEB86659FD93)
_HALF_WORD = np.uint64(32)


@kernel(inner=True)
def roll(rng: UInt64s, sides: int) -> int:
    """Return a random number from 0 up to but not including `sides`."""
    rng[0] = rng[0] * _MULTIPLIER + _INCREMENT
    return np.int64(rng[0] >> _HALF_WORD) * sides >> 32  # type: ignore[return-value]


@kernel(inner=True)
def toss_coins(rng: UInt64s) -> int:
    """Return a word of fair bits. The state's low bits repeat too soon, so its high ones are mixed in."""
    rng[0] = rng[0] * _MULTIPLIER + _INCREMENT
    word = (rng[0] ^ rng[0] >> _HALF_WORD) * _MIXER
    return np.int64(word ^ word >> _HALF_WORD)  # type: ignore[return-value]


@kernel(inner=True)
def mixed(number: int) -> int:
    """Return a word that looks random and depends only on the number (SplitMix64)."""
    word = np.uint64(number) * np.uint64(0x9E3779B97F4A7C15)
    word = (word ^ word >> np.uint64(30)) * np.uint64(0xBF58476D1CE4E5B9)
    word = (word ^ word >> np.uint64(27)) * np.uint64(0x94D049BB133111EB)
    return np.int64(word ^ word >> np.uint64(31))  # type: ignore[return-value]
