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
    NetworkScratch,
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
    """Apply one layer. With `keep` at -1, what `outputs` holds is added in; with 0, it is replaced.

    Four cells go at a time, so that each load of weights serves four times. The tables are padded to suit.
    """
    for cell in range(0, len(taps), 4):
        one = two = three = four = sums_at(biases, 0)
        for tap in range(TAPS):
            row = (layer * TAPS + tap) * _PAIRS
            a = taps[cell, tap]
            b = taps[cell + 1, tap]
            c = taps[cell + 2, tap]
            d = taps[cell + 3, tap]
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
    """Write each channel's mean over the board to `pooled`, and after those each one's maximum."""
    sums = most = widened(trunk, 0)
    for cell in range(1, size):
        sums = added(sums, widened(trunk, cell))
        most = larger(most, widened(trunk, cell))
    put_scaled(pooled, 0, sums, 1 / (size * ONE))
    put_scaled(pooled, WIDTH, most, 1 / ONE)


@kernel(inner=True)
def _set_biases(weights: Weights, layer: int, size: int, scratch: NetworkScratch) -> None:
    """Put a layer's biases in `scratch.biases`. A block's first layer adds in the board's means."""
    pooled = scratch.pooled
    biases = pooled[2 * WIDTH :]
    for channel in range(WIDTH):
        biases[channel] = weights.biases[layer, channel]
    if layer % 2 == 1:
        _pool(scratch.trunk, size, pooled)
        for source in range(WIDTH):
            mean = pooled[source]
            row = weights.pooling[layer // 2 * WIDTH + source]
            for channel in range(WIDTH):
                biases[channel] += mean * row[channel]
    for channel in range(WIDTH):
        scratch.biases[channel] = (biases[channel] * ONE + 0.5) * (1 << WEIGHT_BITS)


@kernel(inner=True)
def _value(weights: Weights, size: int, scratch: NetworkScratch) -> float:
    """Return the value head's judgement of `scratch.trunk`."""
    pooled = scratch.pooled
    hidden = pooled[2 * WIDTH :]
    _pool(scratch.trunk, size, pooled)
    for unit in range(WIDTH):
        hidden[unit] = weights.hidden[2 * WIDTH, unit]
    for source in range(2 * WIDTH):
        activation = pooled[source]
        row = weights.hidden[source]
        for unit in range(WIDTH):
            hidden[unit] += activation * row[unit]
    logit = weights.value[WIDTH] + weights.value[WIDTH + 1] * scratch.planes[0, LEAD] / ONE
    for unit in range(WIDTH):
        logit += max(hidden[unit], np.float32(0)) * weights.value[unit]
    return tanh(logit / 2)


@kernel()
def forward(weights: Weights, taps: Int32Table, size: int, scratch: NetworkScratch) -> float:
    """Run the network on `scratch.planes`. Fills `scratch.logits`, and returns the mover's value, -1 to 1."""
    for layer in range(1 + 2 * BLOCKS):
        _set_biases(weights, layer, size, scratch)
        inputs = scratch.planes
        outputs = scratch.trunk
        keep = 0
        if layer % 2 == 1:
            inputs = scratch.trunk
            outputs = scratch.middle
        elif layer > 0:
            # The second layer of a residual block adds to the trunk.
            inputs = scratch.middle
            keep = -1
        _convolve(taps, weights.taps, layer, scratch.biases, inputs, outputs, keep)
    for cell in range(size):
        learned = dot(widened(scratch.trunk, cell), weights.policy)
        scratch.logits[cell] = (learned + scratch.planes[cell, LEAN] * weights.policy[WIDTH]) / ONE
    return _value(weights, size, scratch)
