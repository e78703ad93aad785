"""The network's forward pass, in fixed point but for its heads."""

from math import tanh

import numpy as np

from ai.engines.connection.network.layout import (
    BLOCKS,
    LEAD,
    LEAN,
    ONE,
    PLANES,
    TAPS,
    WEIGHT_BITS,
    WIDTH,
    Desk,
    Weights,
)
from ai.native.arrays import Float32s, Int16Table, Int32s, Int32Table
from ai.native.compiled import kernel
from ai.native.vectors import added, dot, larger, multiply_add, put_rectified, put_scaled, sums_at, widened

_PAIRS = WIDTH // 2


@kernel(inner=True)
def _convolve(
    taps: Int32Table,
    weights: Int16Table,
    layer: int,
    biases: Int32s,
    inputs: Int16Table,
    outputs: Int16Table,
    keep: int,
) -> None:
    """Four cells at a time, so that each load of weights serves four times. The tables are padded to suit."""
    for cell in range(0, len(taps), 4):
        one = two = three = four = sums_at(biases, 0)
        for tap in range(TAPS):
            row = (layer * TAPS + tap) * _PAIRS
            a, b, c, d = taps[cell, tap], taps[cell + 1, tap], taps[cell + 2, tap], taps[cell + 3, tap]
            for pair in range(_PAIRS if layer else PLANES // 2):
                one = multiply_add(one, weights, row + pair, inputs, a * WIDTH + 2 * pair)
                two = multiply_add(two, weights, row + pair, inputs, b * WIDTH + 2 * pair)
                three = multiply_add(three, weights, row + pair, inputs, c * WIDTH + 2 * pair)
                four = multiply_add(four, weights, row + pair, inputs, d * WIDTH + 2 * pair)
        put_rectified(outputs, cell * WIDTH, one, WEIGHT_BITS, keep)
        put_rectified(outputs, (cell + 1) * WIDTH, two, WEIGHT_BITS, keep)
        put_rectified(outputs, (cell + 2) * WIDTH, three, WEIGHT_BITS, keep)
        put_rectified(outputs, (cell + 3) * WIDTH, four, WEIGHT_BITS, keep)


@kernel(inner=True)
def _pool(trunk: Int16Table, size: int, pooled: Float32s) -> None:
    """Each channel's mean, and then each one's maximum."""
    sums = most = widened(trunk, 0)
    for cell in range(1, size):
        sums, most = added(sums, widened(trunk, cell)), larger(most, widened(trunk, cell))
    put_scaled(pooled, 0, sums, 1 / (size * ONE))
    put_scaled(pooled, WIDTH, most, 1 / ONE)


@kernel()
def forward(weights: Weights, taps: Int32Table, size: int, desk: Desk) -> float:
    """From `desk.planes` to `desk.logits`. Returns the value for the mover, from -1 to 1."""
    planes, trunk, middle, pooled = desk.planes, desk.trunk, desk.middle, desk.pooled
    spare = pooled[2 * WIDTH :]
    for layer in range(1 + 2 * BLOCKS):
        opens_a_block = layer & 1
        for channel in range(WIDTH):
            spare[channel] = weights.biases[layer, channel]
        if opens_a_block:
            _pool(trunk, size, pooled)
            for source in range(WIDTH):
                mean, row = pooled[source], weights.pooling[layer // 2 * WIDTH + source]
                for channel in range(WIDTH):
                    spare[channel] += mean * row[channel]
        for channel in range(WIDTH):
            desk.biases[channel] = (spare[channel] * ONE + 0.5) * (1 << WEIGHT_BITS)
        inputs = trunk if opens_a_block else middle if layer else planes
        outputs = middle if opens_a_block else trunk
        _convolve(
            taps, weights.taps, layer, desk.biases, inputs, outputs, -1 if layer and not opens_a_block else 0
        )
    for cell in range(size):
        desk.logits[cell] = (
            dot(widened(trunk, cell), weights.policy) + planes[cell, LEAN] * weights.policy[WIDTH]
        ) / ONE
    _pool(trunk, size, pooled)
    for unit in range(WIDTH):
        spare[unit] = weights.hidden[2 * WIDTH, unit]
    for source in range(2 * WIDTH):
        mean, row = pooled[source], weights.hidden[source]
        for unit in range(WIDTH):
            spare[unit] += mean * row[unit]
    logit = weights.value[WIDTH] + weights.value[WIDTH + 1] * planes[0, LEAD] / ONE
    for unit in range(WIDTH):
        logit += max(spare[unit], np.float32(0)) * weights.value[unit]
    return tanh(logit / 2)
