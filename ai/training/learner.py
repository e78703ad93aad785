"""Gradient steps: Muon for the convolutions, AdamW for the rest, and a running average to play with."""

from typing import Any

import numpy as np
import torch
from torch.nn import functional

from ai.engines.connection.network.layout import BLOCKS, LARGEST_WEIGHT, TAPS, WIDTH
from ai.engines.connection.network.weights import CONVOLUTIONS, Parameters
from ai.training.model import forward

BATCH = 128
_AVERAGING = 0.02
_VALUE_WEIGHT = 2.0
_HEADS_SHARE = 0.1
_BIASES_SHARE = 0.02
"""Shares of the learning rate. Biases that move fast switch whole blocks off, for good."""
_BIASES = ("biases", "pooling")
_WITHERED = 0.03


class Learner:
    """The parameters being trained, their optimisers, and the `averaged` copy that plays."""

    def __init__(self, parameters: Parameters) -> None:
        torch.set_num_threads(1)
        self._live = {name: torch.tensor(array, requires_grad=True) for name, array in parameters.items()}
        self.averaged = {name: array.copy() for name, array in parameters.items()}
        heads = [tensor for name, tensor in self._live.items() if name not in (*CONVOLUTIONS, *_BIASES)]
        self._optimisers = (
            torch.optim.Muon([self._live[name] for name in CONVOLUTIONS], weight_decay=0.02),
            torch.optim.AdamW(heads, betas=(0.9, 0.98), weight_decay=0.0),
            torch.optim.AdamW([self._live[name] for name in _BIASES], betas=(0.9, 0.98), weight_decay=0.0),
        )
        # Without the processor's help, bfloat16 is far slower than float32.
        self._precision = torch.bfloat16 if torch.ops.mkldnn._is_mkldnn_bf16_supported() else torch.float32
        self.losses = np.zeros(2)
        """Running means: how far the policy and the value are from their targets."""

    def step(self, batch: tuple[np.ndarray, ...], rate: float) -> None:
        """Take one gradient step on a batch from `Replay.batch`."""
        planes, legal, policies, values = map(torch.from_numpy, batch)
        logits, winning = forward(self._live, planes.to(self._precision))
        policy_loss = functional.kl_div(
            logits.masked_fill(~legal, -1e4).log_softmax(1), policies, reduction="batchmean"
        )
        value_loss = functional.binary_cross_entropy_with_logits(winning, (values + 1) / 2)
        (policy_loss + _VALUE_WEIGHT * value_loss).backward()
        for optimiser, share in zip(self._optimisers, (1, _HEADS_SHARE, _BIASES_SHARE), strict=True):
            optimiser.param_groups[0]["lr"] = rate * share
            optimiser.step()
            optimiser.zero_grad()
        for name, tensor in self._live.items():
            if name in CONVOLUTIONS:
                tensor.data.clamp_(-LARGEST_WEIGHT, LARGEST_WEIGHT)
            self.averaged[name] += _AVERAGING * (tensor.detach().numpy() - self.averaged[name])
        self.losses += 0.01 * (np.array([policy_loss.item(), value_loss.item()]) - self.losses)

    def revive(self) -> None:
        """Give fresh weights to each unit that never fires, and so has withered. It starts with no effect."""
        live = {name: tensor.data for name, tensor in self._live.items()}
        for block in range(BLOCKS):
            inward, outward = (live[CONVOLUTIONS[2 * block + layer]] for layer in (1, 2))
            for unit in torch.nonzero(inward.std(1) < _WITHERED).flatten():
                inward[unit] = torch.randn(inward.shape[1]) * 2 * _WITHERED
                inward[unit] -= inward[unit].mean()
                outward.view(WIDTH, TAPS, WIDTH)[:, :, unit] = 0
                live["biases"][2 * block + 1, unit] = 0.1
                live["pooling"].view(BLOCKS, WIDTH, WIDTH)[block, :, unit] = 0
        # The value head's inputs are never negative, so there a dead unit's weights all lean below zero.
        hidden = live["hidden"]
        say = live["value"][:WIDTH]
        for unit in torch.nonzero((hidden.mean(0) < -_WITHERED / 2) & (say.abs() < _WITHERED)).flatten():
            hidden[:, unit] = torch.randn(len(hidden)) * 2 * _WITHERED
            hidden[:, unit] -= hidden[:, unit].mean()
            say[unit] = 0

    def state(self) -> dict[str, Any]:
        """Return all that a checkpoint needs, for `restore`."""
        averaged = {name: torch.tensor(array) for name, array in self.averaged.items()}
        return {
            "live": self._live,
            "averaged": averaged,
            "optimisers": [optimiser.state_dict() for optimiser in self._optimisers],
        }

    def restore(self, state: dict[str, Any]) -> None:
        for name, tensor in self._live.items():
            tensor.data.copy_(state["live"][name])
            self.averaged[name] = state["averaged"][name].numpy()
        for optimiser, stored in zip(self._optimisers, state["optimisers"], strict=True):
            optimiser.load_state_dict(stored)
