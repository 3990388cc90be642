"""Runs a KataGo network in PyTorch, which labels several times as fast as KataGo's CPU build.

It reads version 8 of KataGo's model format, which the 6-block and 10-block networks have.
"""

import gzip
import io
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from ai.training.go.winograd import convolve_terms, terms_of

_VERSION = 8
_POINTS_IN_ONE = 20  # KataGo's unit of score.

_Layer = Callable[[Tensor], Tensor]


class Opinion(NamedTuple):
    """A row for each position, for the side to move."""

    policy: Tensor
    """The logit of each point, and then of the pass."""
    ownership: Tensor
    win_rate: Tensor
    lead: Tensor


class _ModelFile:
    """Reads the layers in the order of the file. Each is a name, a shape and its numbers."""

    def __init__(self, path: Path) -> None:
        self._file = io.BytesIO(gzip.decompress(path.read_bytes()))

    def words(self, count: int) -> list[str]:
        words: list[str] = []
        while len(words) < count:
            words += self._file.readline().decode("ascii").split()
        return words

    def floats(self, *shape: int) -> Tensor:
        self._file.read(len("@BIN@"))
        data = np.frombuffer(self._file.read(4 * int(np.prod(shape))), "<f4")
        self._file.readline()
        return torch.tensor(data).reshape(shape)

    def convolution(self) -> _Layer:
        height, width, inputs, outputs = map(int, self.words(7)[1:5])
        weights = self.floats(height, width, inputs, outputs)
        if width == 3 and inputs % 16 == outputs % 16 == 0:
            terms = terms_of(weights.flatten(0, 1))
            return lambda planes: convolve_terms(planes.movedim(1, 3), terms).movedim(3, 1)
        weights = weights.permute(3, 2, 0, 1).contiguous(memory_format=torch.channels_last)
        return lambda planes: functional.conv2d(planes, weights, padding=width // 2)

    def activation(self) -> _Layer:
        """A batch normalisation and the ReLU after it."""
        _, channels, epsilon, has_scale, has_bias = self.words(5)
        shape = int(channels), 1, 1
        mean, variance = self.floats(*shape), self.floats(*shape)
        scale = (self.floats(*shape) if int(has_scale) else 1) / (variance + float(epsilon)).sqrt()
        bias = (self.floats(*shape) if int(has_bias) else 0) - mean * scale
        self.words(1)
        return lambda planes: torch.addcmul(bias, planes, scale).relu_()

    def matrix(self) -> Tensor:
        return self.floats(*map(int, self.words(3)[1:]))

    def linear(self) -> _Layer:
        weights = self.matrix()
        bias = self.floats(int(self.words(2)[1]))
        return lambda rows: rows @ weights + bias


class Teacher:
    def __init__(self, path: Path) -> None:
        file = _ModelFile(path)
        if int(file.words(4)[1]) != _VERSION:
            raise SystemExit(f"{path} is not a KataGo network of version {_VERSION}")
        block_count = int(file.words(7)[1])
        self._first, self._from_globals = file.convolution(), file.matrix()
        self._blocks = [_read_block(file) for _ in range(block_count)]
        self._last = file.activation()
        self._policy_head, self._value_head = _read_policy_head(file), _read_value_head(file)

    @torch.inference_mode()
    def __call__(self, planes: Tensor, global_inputs: Tensor) -> Opinion:
        trunk = self._first(planes.to(torch.float32, memory_format=torch.channels_last))
        _add_to_each_point(trunk, global_inputs @ self._from_globals)
        for block in self._blocks:
            trunk += block(trunk)
        trunk = self._last(trunk)
        return Opinion(self._policy_head(trunk), *self._value_head(trunk))


def _read_block(file: _ModelFile) -> _Layer:
    kind, _ = file.words(2)
    before, first = file.activation(), file.convolution()
    if kind == "ordinary_block":
        between, second = file.activation(), file.convolution()
        return lambda trunk: second(between(first(before(trunk))))
    to_pool, before_pool, from_pool = file.convolution(), file.activation(), file.matrix()
    between, second = file.activation(), file.convolution()

    def pooling_block(trunk: Tensor) -> Tensor:
        trunk = before(trunk)
        bias = _pool(before_pool(to_pool(trunk))) @ from_pool
        return second(between(_add_to_each_point(first(trunk), bias)))

    return pooling_block


def _read_policy_head(file: _ModelFile) -> _Layer:
    file.words(1)
    first, to_pool, before_pool = file.convolution(), file.convolution(), file.activation()
    from_pool, between = file.matrix(), file.activation()
    to_points, to_pass = file.convolution(), file.matrix()

    def head(trunk: Tensor) -> Tensor:
        pooled = _pool(before_pool(to_pool(trunk)))
        points = to_points(between(_add_to_each_point(first(trunk), pooled @ from_pool)))
        return torch.cat([points.flatten(1), pooled @ to_pass], 1)

    return head


def _read_value_head(file: _ModelFile) -> Callable[[Tensor], tuple[Tensor, Tensor, Tensor]]:
    file.words(1)
    first, between, to_hidden = file.convolution(), file.activation(), file.linear()
    file.words(1)
    to_results, to_scores, to_ownership = file.linear(), file.linear(), file.convolution()

    def head(trunk: Tensor) -> tuple[Tensor, Tensor, Tensor]:
        planes = between(first(trunk))
        mean, size = planes.mean((2, 3)), _scaled_size(planes)
        hidden = to_hidden(torch.cat([mean, mean * size, mean * (size**2 - 0.1)], 1)).relu()
        win_rate = to_results(hidden)[:, :2].softmax(1)[:, 0]
        lead = _POINTS_IN_ONE * to_scores(hidden)[:, 2]
        return to_ownership(planes).flatten(1).tanh(), win_rate, lead

    return head


def _scaled_size(planes: Tensor) -> float:
    return (planes.shape[-1] - 14) / 10


def _pool(planes: Tensor) -> Tensor:
    mean = planes.mean((2, 3))
    largest = functional.adaptive_max_pool2d(planes, 1).flatten(1)
    return torch.cat([mean, mean * _scaled_size(planes), largest], 1)


def _add_to_each_point(planes: Tensor, bias: Tensor) -> Tensor:
    return planes.add_(bias[:, :, None, None])
