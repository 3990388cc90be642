"""Runs the Go network. `ai/training/go/model.py` is the same function in PyTorch.

The convolutions are in 16-bit integers, which is twice as fast as floats and the same on every CPU.
"""

from array import array
from functools import lru_cache

import cython
from cython import float as f32
from cython import int as i32
from cython import p_float, p_short, pointer
from cython.cimports.libc.math import exp, tanh
from cython.cimports.libc.string import memcpy
from cython.cimports.plyhall_ai.core.simd import simd_level
from cython.cimports.plyhall_ai.games.go.network.convolution import (
    MAX_CHANNELS,
    MAX_TILE,
    WEIGHT_BITS,
    Convolution,
    convolve_for,
)
from cython.cimports.plyhall_ai.games.go.network.features import PLANES, write_features
from cython.cimports.plyhall_games.builtin.go import board as go
from cython.cimports.plyhall_games.builtin.go.board import POINTS, Board

from plyhall_ai.games.go.network.network_file import NetworkFile, has_pooling

_UNIT_ONE = cython.declare(cython.int, 256)  # The integer that stands for an activation of 1.
_CACHE_LINE = 64


class Network:
    """A network for one size and rule set, with its own planes, so it serves one thread."""

    def __init__(self, file: NetworkFile, size: int, scores_territory: bool) -> None:
        self.size, self.scores_territory = size, scores_territory
        self.blocks, self.channels = file.header.blocks, file.header.channels
        self.pooling_blocks = sum([has_pooling(block) << block for block in range(self.blocks)])
        self.kernel = convolve_for(simd_level())
        for index in range(size * size + MAX_TILE):
            self.points[index] = go.point_at(index % size, index // size % size)
        weights: bytes = _in_kernel_order(file)
        self.memory = bytearray(_CACHE_LINE + 2 * POINTS * 3 * self.channels + len(weights))
        start: cython.p_char = self.memory
        start += cython.cast(i32, -int(cython.cast(cython.size_t, start)) % _CACHE_LINE)
        self.inputs = cython.cast(p_short, start)
        self.trunk = self.inputs + POINTS * PLANES
        self.hidden = self.trunk + POINTS * self.channels
        self.weights = self.inputs + POINTS * (PLANES + 2 * self.channels)
        memcpy(self.weights, cython.cast(cython.p_char, weights), len(weights))

    def predict(
        self, board: pointer[Board], symmetry: i32, prediction: pointer[Prediction]
    ) -> cython.void:
        """Shows the network the board in one of its eight symmetries."""
        self.next_layer = self.weights
        self.write_inputs(board, symmetry)
        self.convolve(self.trunk, self.inputs, 3, cython.NULL)
        block: i32
        for block in range(self.blocks):
            self.run_block(self.pooling_blocks >> block & 1)
        self.convolve(self.hidden, self.trunk, 1, cython.NULL)
        self.read_points(symmetry, prediction)
        summary = cython.declare(cython.float[MAX_CHANNELS])
        outputs = cython.declare(cython.float[3])
        self.from_pool(self.hidden, summary)
        channel: i32
        for channel in range(self.channels):
            summary[channel] = max(summary[channel], 0)
        self.dense(summary, self.channels, outputs, 3)
        prediction.policy[go.PASS] = outputs[0]
        prediction.margin += outputs[1] * self.size / 4
        prediction.spread = exp(outputs[2]) * self.size / 4

    def write_inputs(self, board: pointer[Board], symmetry: i32) -> cython.void:
        features = cython.declare(cython.uint[POINTS])
        write_features(board, self.scores_territory, features)
        index: i32
        plane: i32
        for index in range(self.size * self.size):
            planes: cython.uint = features[_turned(self.points[index], self.size, symmetry)]
            inputs: p_short = self.inputs + self.points[index] * PLANES
            for plane in range(PLANES):
                inputs[plane] = (planes >> plane & 1) * _UNIT_ONE

    def run_block(self, has_pooling: cython.bint) -> cython.void:
        biases = cython.declare(cython.float[MAX_CHANNELS])
        if has_pooling:
            self.from_pool(self.trunk, biases)
            self.convolve(self.hidden, self.trunk, 3, biases)
        else:
            self.convolve(self.hidden, self.trunk, 3, cython.NULL)
        self.convolve(self.trunk, self.hidden, 3, cython.NULL)

    def convolve(
        self, target: p_short, source: p_short, width: i32, extra_biases: p_float
    ) -> cython.void:
        """Runs the next layer. One that reads the hidden planes ends a block, and so adds."""
        layer = cython.declare(Convolution)
        biases = cython.declare(cython.int[MAX_CHANNELS])
        layer.weights, layer.biases, layer.width = self.next_layer, biases, width
        layer.inputs = PLANES if source == self.inputs else self.channels
        layer.outputs, layer.adds_to_target = self.channels, source == self.hidden
        self.next_layer += width * width * layer.inputs * layer.outputs
        output: i32
        for output in range(layer.outputs):
            # The added half makes the kernel's shift round to the nearest.
            biases[output] = self.next_layer[output] * _UNIT_ONE + (1 << WEIGHT_BITS - 1)
            if extra_biases:
                biases[output] += cython.cast(
                    i32, extra_biases[output] * (_UNIT_ONE << WEIGHT_BITS)
                )
        self.next_layer += _padded(layer.outputs)
        area: i32 = self.size * self.size
        self.kernel(target, source, cython.address(layer), self.points, area, go.STRIDE)

    def read_points(self, symmetry: i32, prediction: pointer[Prediction]) -> cython.void:
        """Runs the layer that gives each point's policy and ownership."""
        channels: i32 = self.channels
        weights: p_short = self.next_layer
        biases: p_short = weights + 3 * channels
        self.next_layer += _padded(3 * channels + 3)
        scale: f32 = 1.0 / (_UNIT_ONE << WEIGHT_BITS)
        prediction.margin = 0
        index: i32
        channel: i32
        for index in range(self.size * self.size):
            units: p_short = self.hidden + self.points[index] * channels
            policy: i32 = biases[0] * _UNIT_ONE
            ownership: i32 = biases[1] * _UNIT_ONE
            for channel in range(channels):
                policy += units[channel] * weights[channel]
                ownership += units[channel] * weights[channels + channel]
            point: i32 = _turned(self.points[index], self.size, symmetry)
            prediction.policy[point] = policy * scale
            prediction.ownership[point] = tanh(ownership * scale)
            prediction.margin += prediction.ownership[point]

    def from_pool(self, planes: p_short, outputs: p_float) -> cython.void:
        """Runs the next layer on each channel's mean, its mean scaled by size, and its maximum."""
        channels: i32 = self.channels
        sums = cython.declare(cython.int[MAX_CHANNELS])
        largest = cython.declare(cython.short[MAX_CHANNELS])
        pooled = cython.declare(cython.float[MAX_POOLED])
        index: i32
        channel: i32
        for channel in range(channels):
            sums[channel] = largest[channel] = 0
        for index in range(self.size * self.size):
            units: p_short = planes + self.points[index] * channels
            for channel in range(channels):
                sums[channel] += units[channel]
                largest[channel] = max(largest[channel], units[channel])
        for channel in range(channels):
            mean: f32 = cython.cast(f32, sums[channel]) / (_UNIT_ONE * self.size * self.size)
            pooled[channel], pooled[channels + channel] = mean, mean * (self.size - 13) / 6
            pooled[2 * channels + channel] = cython.cast(f32, largest[channel]) / (4 * _UNIT_ONE)
        self.dense(pooled, 3 * channels, outputs, channels)

    def dense(self, inputs: p_float, input_count: i32, outputs: p_float, count: i32) -> cython.void:
        weights: p_short = self.next_layer
        self.next_layer += _padded((input_count + 1) * count)
        output: i32
        index: i32
        for output in range(count):
            total: f32 = weights[input_count * count + output]
            for index in range(input_count):
                total += inputs[index] * weights[output * input_count + index]
            outputs[output] = total / (1 << WEIGHT_BITS)


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _turned(point: i32, size: i32, symmetry: i32) -> i32:
    column: i32 = size - 1 - go.column_of(point) if symmetry & 1 else go.column_of(point)
    row: i32 = size - 1 - go.row_of(point) if symmetry & 2 else go.row_of(point)
    return go.point_at(row, column) if symmetry & 4 else go.point_at(column, row)


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _padded(count: i32) -> i32:
    """Each layer starts on a cache line, since a vector that straddles two loads half as fast."""
    return (count + 31) & ~31


@lru_cache(maxsize=1)
def _in_kernel_order(file: NetworkFile) -> bytes:
    """The layers, padded, with each convolution's weights as `Convolution` describes them."""
    ordered, start = array("h"), 0
    numbers = array("h", file.weights)
    for layer in file.header.layers:
        end = start + layer.inputs * layer.outputs
        if layer.outputs == file.header.channels and layer.inputs != 3 * layer.outputs:
            pairs, row = array("i", numbers[start:end].tobytes()), layer.inputs // 2
            for first in range(row):
                ordered.frombytes(pairs[first::row].tobytes())
        else:
            ordered += numbers[start:end]
        start = end + layer.outputs
        ordered += numbers[end:start]
        ordered.extend([0] * (_padded(len(ordered)) - len(ordered)))
    return ordered.tobytes()
