"""The loss and its gradient on a CPU, where only the rows of the pieces on the board are touched.

The first layer is held in narrow strips. The samples are sorted by king bucket, and a block of
them goes through one strip at a time, so that the weights in use stay in the cache.
"""

import cython
import numpy as np
import torch
from cython import float as f32
from cython import int as i32
from cython import p_float, pointer
from cython.cimports.ai.training.chess.kernels import STRIP, Perspective, add_to_rows, sum_rows
from cython.cimports.ai.training.chess.sample import Army, Sample, orientation, unpack
from cython.cimports.libc.math import expf, fmaxf, fminf

from ai.training.chess.network_shape import KING_BUCKET_OF, LOSS_TERMS

STRIP_WIDTH = STRIP
_BLOCK = cython.declare(i32, 512)
_KING_BUCKET_OF = cython.declare(cython.uchar[64], list(KING_BUCKET_OF))
_LOSS_TERMS = cython.declare(cython.float[2][2], LOSS_TERMS)


@cython.final
@cython.cclass
class Layers:
    """A network's weights, or their gradients, in arrays that belong to the caller."""

    strips: f32[:, :, ::1]
    biases: f32[::1]
    outputs: f32[:, ::1]
    output_biases: f32[::1]

    def __init__(self, *arrays: np.ndarray) -> None:
        self.strips, self.biases, self.outputs, self.output_biases = arrays


@cython.final
@cython.cclass
class SparseGradient:
    """Adds to `gradients` for each sample that it is given."""

    weights: Layers
    gradients: Layers
    width: i32
    output_scale: f32
    hidden: f32[:, ::1]
    perspectives: Perspective[2 * 512]

    def __init__(self, weights: Layers, gradients: Layers, output_scale: float) -> None:
        self.weights, self.gradients, self.output_scale = weights, gradients, output_scale
        self.width = len(weights.biases)
        self.hidden = torch.empty(2 * _BLOCK, self.width).numpy()  # Aligned to cache lines.

    def add(self, memory: cython.uchar[::1]) -> float:
        """Returns the sum of the samples' losses."""
        samples: pointer[Sample] = cython.cast(pointer[Sample], cython.address(memory[0]))
        count: i32 = len(memory) // cython.sizeof(Sample)
        order: cython.longlong[::1] = _by_king_buckets(samples, count)
        loss: cython.double = 0
        start: i32
        index: i32
        for start in range(0, count, _BLOCK):
            size: i32 = min(_BLOCK, count - start)
            for index in range(size):
                self._list_rows(index, samples + order[start + index])
            self._first_layer(self.weights, size, False)
            for index in range(size):
                loss += self._output_layer(index, samples[order[start + index]].score)
            self._first_layer(self.gradients, size, True)
        return loss

    @cython.cfunc
    @cython.exceptval(check=False)
    def _list_rows(self, index: i32, sample: pointer[Sample]) -> cython.void:
        army = cython.declare(Army)
        unpack(sample, cython.address(army))
        side: i32
        piece: i32
        for side in range(2):
            turn: i32 = orientation(cython.address(army), side)
            first: i32 = 768 * _bucket(cython.address(army), side)
            seen: pointer[Perspective] = self.perspectives + 2 * index + side
            seen.count = army.count
            for piece in range(army.count):
                plane: i32 = army.pieces[piece] ^ side
                seen.rows[piece] = first + 64 * plane + (army.squares[piece] ^ turn)

    @cython.cfunc
    @cython.exceptval(check=False)
    def _first_layer(self, layers: Layers, count: i32, backward: cython.bint) -> cython.void:
        """Sums rows into `hidden`, or going backward, adds `hidden` to the rows."""
        strip: i32
        place: i32
        for strip in range(self.width // STRIP):
            table: p_float = cython.address(layers.strips[strip, 0, 0])
            for place in range(2 * count):
                index: i32 = 2 * place if place < count else 2 * (place - count) + 1  # By side.
                units: p_float = cython.address(self.hidden[index, STRIP * strip])
                if backward:
                    add_to_rows(table, self.perspectives + index, units)
                else:
                    sum_rows(table, self.perspectives + index, units)

    @cython.cfunc
    @cython.exceptval(check=False)
    def _output_layer(self, index: i32, label: f32) -> f32:
        """Returns a sample's loss, and leaves its gradient in place of each hidden unit."""
        bucket: i32 = (self.perspectives[2 * index].count - 1) // 4
        width: i32 = self.width
        hidden: p_float = cython.address(self.hidden[2 * index, 0])
        biases: p_float = cython.address(self.weights.biases[0])
        outputs: p_float = cython.address(self.weights.outputs[bucket, 0])
        score: f32 = self.weights.output_biases[bucket]
        unit: i32
        for unit in range(width):
            hidden[unit] = fminf(fmaxf(hidden[unit] + biases[unit], 0), 1)
            hidden[width + unit] = fminf(fmaxf(hidden[width + unit] + biases[unit], 0), 1)
        for unit in range(2 * width):
            score += hidden[unit] * hidden[unit] * outputs[unit]

        slope: f32 = 0
        loss: f32 = _loss(score * self.output_scale, label, cython.address(slope))
        slope *= self.output_scale
        self.gradients.output_biases[bucket] += slope
        output_gradients: p_float = cython.address(self.gradients.outputs[bucket, 0])
        for unit in range(2 * width):
            output_gradients[unit] += slope * hidden[unit] * hidden[unit]
        slope += slope
        for unit in range(2 * width):
            is_unclipped: f32 = hidden[unit] < cython.cast(f32, 1)
            hidden[unit] *= is_unclipped * slope * outputs[unit]
        biases = cython.address(self.gradients.biases[0])
        for unit in range(width):
            biases[unit] += hidden[unit] + hidden[width + unit]
        return loss


@cython.cfunc
def _by_king_buckets(samples: pointer[Sample], count: i32) -> np.ndarray:
    army = cython.declare(Army)
    pairs: cython.uchar[::1] = np.empty(count, np.uint8)
    index: i32
    for index in range(count):
        unpack(samples + index, cython.address(army))
        pairs[index] = 16 * _bucket(cython.address(army), 0) + _bucket(cython.address(army), 1)
    return np.argsort(pairs, kind="stable")


@cython.cfunc
@cython.exceptval(check=False)
def _bucket(army: pointer[Army], side: i32) -> i32:
    return _KING_BUCKET_OF[army.kings[side] ^ orientation(army, side)]


@cython.cfunc
@cython.exceptval(check=False)
def _loss(score: f32, label: f32, slope: p_float) -> f32:
    """Also adds the loss's derivative by the score to `slope`."""
    loss: f32 = 0
    term: i32
    for term in range(2):
        scale: f32 = _LOSS_TERMS[term][0]
        weight: f32 = _LOSS_TERMS[term][1]
        expected: f32 = 1 / (1 + expf(-score / scale))
        error: f32 = expected - 1 / (1 + expf(-label / scale))
        loss += weight * error * error
        slope[0] += 2 * weight * error * expected * (1 - expected) / scale
    return loss
