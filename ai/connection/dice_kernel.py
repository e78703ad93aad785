"""Random numbers for the kernels, from one word of state."""

import numpy as np

from ai.compiled import kernel
from ai.connection.layout import Dice

_MULTIPLIER, _INCREMENT = np.uint64(6364136223846793005), np.uint64(1442695040888963407)
_MIXER = np.uint64(0xD6E8FEB86659FD93)
_HALF_WORD = np.uint64(32)


@kernel("i8(u8[::1], i8)", allocates=False, inner=True)
def roll(dice: Dice, sides: int) -> int:
    dice[0] = dice[0] * _MULTIPLIER + _INCREMENT
    return np.int64(dice[0] >> _HALF_WORD) * sides >> 32  # type: ignore[return-value]


@kernel("i8(u8[::1])", allocates=False, inner=True)
def toss_coins(dice: Dice) -> int:
    """A word of fair bits. The state's own low bits repeat too soon, so its high ones are mixed in."""
    dice[0] = dice[0] * _MULTIPLIER + _INCREMENT
    mixed = (dice[0] ^ dice[0] >> _HALF_WORD) * _MIXER
    return np.int64(mixed ^ mixed >> _HALF_WORD)  # type: ignore[return-value]
