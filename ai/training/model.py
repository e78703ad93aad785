"""The network in PyTorch. `ai.engines.connection.network.forward_kernel` must compute the same."""

from typing import Any

import numpy as np
import torch
from torch.nn import functional

from ai.engines.connection.network.board import OFFSETS
from ai.engines.connection.network.layout import BLOCKS, LEAD, LEAN, ONES, TAPS, WIDTH
from ai.engines.connection.network.weights import CONVOLUTIONS, SHAPES, Parameters

Tensor = Any
_PLACES_IN_A_SQUARE = torch.tensor([3 * (1 + down) + 1 + across for across, down in OFFSETS])


def untrained(seed: int) -> Parameters:
    """Return starting parameters. They follow the playouts, so self-play is sensible from the first game."""
    rng = np.random.default_rng(seed)
    parameters = {name: np.zeros(shape, np.float32) for name, shape in SHAPES.items()}
    for layer, name in enumerate(CONVOLUTIONS):
        gain = 0.3 if layer and layer % 2 == 0 else 1.2
        parameters[name][:] = rng.normal(0, gain / SHAPES[name][1] ** 0.5, SHAPES[name])
    parameters["hidden"][:-1] = rng.normal(0, 0.1, (2 * WIDTH, WIDTH))
    parameters["policy"][WIDTH] = 5.0
    parameters["value"][WIDTH + 1] = 2.5
    return parameters


def forward(parameters: dict[str, Tensor], planes: Tensor) -> tuple[Tensor, Tensor]:
    """Return the logits of each cell and of winning, from planes as (position, row, column, plane)."""
    planes = planes.permute(0, 3, 1, 2)
    on_board = planes[:, ONES : ONES + 1]
    cells = int(on_board[0].float().sum())
    rectangular = cells == on_board[0].numel()

    def convolved(inputs: Tensor, layer: int) -> Tensor:
        taps = parameters[CONVOLUTIONS[layer]].to(inputs.dtype).view(WIDTH, TAPS, -1)
        square = taps.new_zeros(WIDTH, 9, taps.shape[2]).index_copy(1, _PLACES_IN_A_SQUARE, taps)
        weights = square.view(WIDTH, 3, 3, -1).permute(0, 3, 1, 2)
        return functional.conv2d(inputs, weights, parameters["biases"][layer].to(inputs.dtype), padding=1)

    def rectified(sums: Tensor) -> Tensor:
        return (sums if rectangular else sums.mul_(on_board)).relu_()

    def flat(trunk: Tensor) -> Tensor:
        return trunk.permute(0, 2, 3, 1).flatten(1, 2)

    def mean(trunk: Tensor) -> Tensor:
        return flat(trunk).sum(1).float() / cells

    trunk = rectified(convolved(planes, 0))
    for block, pooling in enumerate(parameters["pooling"].view(BLOCKS, WIDTH, WIDTH)):
        bias = (mean(trunk) @ pooling).to(trunk.dtype)[:, :, None, None]
        middle = rectified(convolved(trunk, 2 * block + 1).add_(bias))
        trunk = rectified(convolved(middle, 2 * block + 2).add_(trunk))
    policy, hidden, value = (parameters[name] for name in ("policy", "hidden", "value"))
    logits = flat(trunk).float() @ policy[:WIDTH] + planes[:, LEAN].flatten(1).float() * policy[WIDTH]
    most = functional.max_pool2d(trunk, trunk.shape[2:]).flatten(1).float()
    units = (torch.cat([mean(trunk), most], 1) @ hidden[:-1] + hidden[-1]).relu()
    lead = planes[:, LEAD].float().sum((1, 2)) / cells
    return logits, units @ value[:WIDTH] + value[WIDTH] + lead * value[WIDTH + 1]
