"""The Go network in PyTorch. `plyhall_ai.games.go.network.network` computes the same function.

It has no input for the komi: it estimates the area margin, and how sharply that decides the game.
"""

from typing import NamedTuple, Self

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from ai.training.go.winograd import Convolution
from plyhall_ai.games.go.network.network_file import (
    WEIGHT_ONE,
    NetworkFile,
    NetworkHeader,
    has_pooling,
)

MAX_WEIGHT = (2**15 - 1) / WEIGHT_ONE


class Prediction(NamedTuple):
    """A row for each position, for the side to move."""

    policy: Tensor
    """The logit of each point, and then of the pass."""
    soft_policy: Tensor
    """A flatter policy without the pass. It only makes training teach more about each position."""
    ownership_logit: Tensor
    margin: Tensor
    """The area of the side to move less the other's, at the end of the game."""
    spread: Tensor
    """The lead that multiplies the odds of winning by e."""


class Model(nn.Module):
    """A residual network. Each layer is kept as a matrix, as in the file and as Muon needs."""

    def __init__(self, header: NetworkHeader) -> None:
        super().__init__()
        self.header = header
        self.layers = [nn.Linear(*layer) for layer in header.layers]
        self._registered = nn.ModuleList(self.layers)
        # There is no normalisation, so the blocks start small to keep the trunk's scale steady.
        for index, layer in enumerate(self.layers):
            gain = 1.4 if index in (0, len(self.layers) - 4) else 0.6
            nn.init.normal_(layer.weight, std=gain / layer.in_features**0.5)
            nn.init.zeros_(layer.bias)
        for output in self.layers[-3], self.layers[-1]:
            nn.init.zeros_(output.weight)

    def forward(self, planes: Tensor) -> Prediction:
        layers = iter(self.layers)
        trunk = _convolve(planes, next(layers)).relu_()
        for block in range(self.header.blocks):
            bias = next(layers)(_pool(trunk)) if has_pooling(block) else None
            hidden = _convolve(trunk, next(layers))
            if bias is not None:
                hidden += bias[:, None, None]
            trunk = _convolve(hidden.relu_(), next(layers)).add_(trunk).relu_()
        head = next(layers)(trunk).relu()
        by_point = next(layers)(head.flatten(1, 2))
        policy, ownership_logit, soft_policy = by_point.permute(2, 0, 1).contiguous()
        hidden = next(layers)(_pool(head)).relu()
        pass_logit, correction, log_spread = next(layers)(hidden).unbind(1)
        size = planes.shape[1]
        return Prediction(
            torch.cat([policy, pass_logit[:, None]], 1),
            soft_policy,
            ownership_logit,
            ownership_logit.tanh().sum(1) + correction * size / 4,
            log_spread.exp() * size / 4,
        )

    def to_file(self, samples: int) -> NetworkFile:
        numbers = nn.utils.parameters_to_vector(self.parameters()).detach()
        integers = (numbers.clamp(-MAX_WEIGHT, MAX_WEIGHT) * WEIGHT_ONE).round().numpy()
        return NetworkFile(self.header._replace(samples=samples), integers.astype("<i2").tobytes())

    @classmethod
    def from_file(cls, file: NetworkFile) -> Self:
        model = cls(file.header)
        numbers = np.frombuffer(file.weights, "<i2").astype(np.float32) / WEIGHT_ONE
        nn.utils.vector_to_parameters(torch.from_numpy(numbers), model.parameters())
        return model


def _convolve(planes: Tensor, layer: nn.Linear) -> Tensor:
    sums: Tensor = Convolution.apply(planes, layer.weight.view(layer.out_features, 9, -1))
    return sums.add_(layer.bias)


def _pool(planes: Tensor) -> Tensor:
    """Each channel's mean, its mean scaled by the board's size, and its maximum."""
    mean = planes.sum((1, 2)) / planes.shape[1] ** 2
    largest = functional.adaptive_max_pool2d(planes.movedim(3, 1), 1).flatten(1)
    return torch.cat([mean, mean * ((planes.shape[1] - 13) / 6), largest / 4], 1)
