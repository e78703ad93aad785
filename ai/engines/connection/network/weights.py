"""A network's file: a digest, and then its parameters as 16-bit floats in a fixed order. It holds no code."""

from collections.abc import Mapping
from hashlib import sha256
from math import prod
from pathlib import Path

import numpy as np

from ai.engines.connection.network.board import aligned
from ai.engines.connection.network.layout import BLOCKS, PLANES, TAPS, WEIGHT_BITS, WIDTH, Weights

Parameters = Mapping[str, np.ndarray]
SHAPES = {
    "stem": (WIDTH, TAPS * PLANES),
    **{f"layer{layer}": (WIDTH, TAPS * WIDTH) for layer in range(1, 1 + 2 * BLOCKS)},
    "biases": (1 + 2 * BLOCKS, WIDTH),
    "pooling": (BLOCKS * WIDTH, WIDTH),
    "policy": (WIDTH + 1,),
    "hidden": (2 * WIDTH + 1, WIDTH),
    "value": (WIDTH + 2,),
}
CONVOLUTIONS = list(SHAPES)[: 1 + 2 * BLOCKS]


class DamagedWeightsError(Exception):
    """The file is missing, or is not what was written."""


def _digest(body: bytes) -> bytes:
    """Return the digest of the parameters and their shapes, so that another design's file is refused."""
    return sha256(repr(SHAPES).encode() + body).digest()


def packed(parameters: Parameters) -> bytes:
    """Return the bytes of a weights file."""
    body = b"".join(parameters[name].astype("<f2").tobytes() for name in SHAPES)
    return _digest(body) + body


def read_parameters(path: Path) -> Parameters:
    """Read a weights file, or raise DamagedWeightsError."""
    try:
        data = path.read_bytes()
    except OSError as error:
        raise DamagedWeightsError(f"{path.name} cannot be read: {error.strerror}.") from None
    body = data[sha256().digest_size :]
    if data != _digest(body) + body:
        raise DamagedWeightsError(f"{path.name} does not match its digest.")
    ends = np.cumsum([prod(shape) for shape in SHAPES.values()])
    pieces = np.split(np.frombuffer(body, "<f2").astype(np.float32), ends[:-1])
    return {name: piece.reshape(SHAPES[name]) for name, piece in zip(SHAPES, pieces, strict=True)}


def quantised(parameters: Parameters) -> Weights:
    """Return the parameters in the kernels' layout, with the convolutions in fixed point."""
    taps = aligned(len(CONVOLUTIONS) * TAPS * WIDTH // 2, 2 * WIDTH, np.int16)
    for layer, name in zip(taps.reshape(-1, TAPS, WIDTH // 2, WIDTH, 2), CONVOLUTIONS, strict=True):
        pairs = parameters[name].reshape(WIDTH, TAPS, -1, 2).transpose(1, 2, 0, 3)
        layer[:, : pairs.shape[1]] = np.rint(pairs * (1 << WEIGHT_BITS))
    return Weights(taps, *(np.array(parameters[name], np.float32) for name in Weights._fields[1:]))
