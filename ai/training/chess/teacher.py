"""Labels samples with the static evaluation of Stockfish 15.1's network.

Asking the engine costs a millisecond a position. So its network, as `export_net` writes it, is
run here far faster. None of its weights goes into ours.
"""

import cython
import numpy as np
from cython import int as i32
from cython import pointer
from cython.cimports.ai.training.chess.sample import OUR_KING, Army, Sample, orientation, unpack
from cython.cimports.libc.string import memset

from ai.training.chess import teacher_file

_UNITS_PER_CENTIPAWN = cython.declare(i32, teacher_file.UNITS_PER_CENTIPAWN)
_MAX_SCORE = cython.declare(i32, teacher_file.MAX_SCORE)


@cython.cclass
class Teacher:
    """Stockfish 15.1's network on the CPU."""

    planes: cython.schar[:, ::1]
    sums: cython.short[:, ::1]
    placement_sums: cython.int[:, ::1]
    weights: cython.short[:, ::1]
    placement: cython.int[:, ::1]
    first_biases: cython.int[:, ::1]
    first_weights: cython.short[:, :, ::1]
    second_biases: cython.int[:, ::1]
    second_weights: cython.int[:, :, ::1]
    last_biases: cython.int[:, ::1]
    last_weights: cython.int[:, ::1]

    def __init__(self, network: bytes) -> None:
        layers = teacher_file.read_teacher(network)
        self.sums = np.tile(layers.biases, (64, 1))
        self.planes = np.full((64, 64), -1, np.int8)
        self.placement_sums = np.zeros((64, 8), np.int32)
        self.weights, self.placement = layers.weights, layers.placement
        self.first_biases = layers.first_biases
        self.first_weights = layers.first_weights.astype(np.int16)
        self.second_biases, self.second_weights = layers.second_biases, layers.second_weights
        self.last_biases, self.last_weights = layers.last_biases, layers.last_weights

    def label(self, memory: cython.uchar[::1]) -> None:
        samples: pointer[Sample] = cython.cast(pointer[Sample], cython.address(memory[0]))
        army = cython.declare(Army)
        inputs = cython.declare(cython.short[1024])
        index: cython.size_t
        for index in range(len(memory) // cython.sizeof(Sample)):
            unpack(samples + index, cython.address(army))
            stack: i32 = (army.count - 1) // 4
            placement: i32 = self._transform(cython.address(army), 0, stack, inputs)
            placement -= self._transform(cython.address(army), 1, stack, inputs + 512)
            score: i32 = (placement // 2 + self._propagate(stack, inputs)) // _UNITS_PER_CENTIPAWN
            samples[index].score = max(-_MAX_SCORE, min(score, _MAX_SCORE))

    @cython.cfunc
    def _transform(self, army: pointer[Army], side: i32, stack: i32, out: cython.p_short) -> i32:
        """Fills `out` with one side's view, and returns that side's sum of placement values."""
        planes = cython.declare(cython.schar[64])
        turn: i32 = orientation(army, side)
        king: i32 = army.kings[side] ^ turn
        bucket: i32 = 4 * (7 - king // 8) + 7 - king % 8
        index: i32
        memset(planes, -1, 64)
        for index in range(army.count):
            planes[army.squares[index] ^ turn] = min(army.pieces[index] ^ side, OUR_KING)
        # Successive samples are alike, so the sums for the nearer of two earlier ones are mended.
        slot: i32 = 2 * bucket
        slot += self._differences(slot + 1, planes) < self._differences(slot, planes)
        sums: cython.p_short = cython.address(self.sums[slot, 0])
        for index in range(64):
            if planes[index] != self.planes[slot, index]:
                self._add(slot, self.planes[slot, index], index, -1)
                self._add(slot, planes[index], index, 1)
                self.planes[slot, index] = planes[index]
        for index in range(512):
            out[index] = _clipped(sums[index]) * _clipped(sums[index + 512]) >> 7
        return self.placement_sums[slot, stack]

    @cython.cfunc
    def _differences(self, slot: i32, planes: cython.p_schar) -> i32:
        count: i32 = 0
        square: i32
        for square in range(64):
            count += planes[square] != self.planes[slot, square]
        return count

    @cython.cfunc
    def _add(self, slot: i32, plane: i32, square: i32, sign: cython.short) -> cython.void:
        if plane < 0:
            return
        feature: i32 = 64 * (11 * (slot // 2) + plane) + square
        row: cython.p_short = cython.address(self.weights[feature, 0])
        sums: cython.p_short = cython.address(self.sums[slot, 0])
        unit: i32
        for unit in range(1024):
            sums[unit] += sign * row[unit]
        for unit in range(8):
            self.placement_sums[slot, unit] += sign * self.placement[feature, unit]

    @cython.cfunc
    def _propagate(self, stack: i32, inputs: cython.p_short) -> i32:
        hidden = cython.declare(cython.int[30])
        total: i32 = self.last_biases[stack, 0]
        unit: i32
        index: i32
        for unit in range(16):
            row: cython.p_short = cython.address(self.first_weights[stack, unit, 0])
            value: i32 = self.first_biases[stack, unit]
            for index in range(1024):
                value += row[index] * inputs[index]
            if unit == 15:  # The last unit goes straight to the output.
                total += cython.cast(cython.longlong, value) * 9600 // (127 * 64)
            else:
                hidden[unit] = min(127, cython.cast(cython.longlong, value) * value >> 19)
                hidden[unit + 15] = _clipped(value >> 6)
        for unit in range(32):
            value = self.second_biases[stack, unit]
            for index in range(30):
                value += self.second_weights[stack, unit, index] * hidden[index]
            total += self.last_weights[stack, unit] * _clipped(value >> 6)
        return total


@cython.cfunc
@cython.inline
@cython.exceptval(check=False)
def _clipped(value: i32) -> i32:
    return max(0, min(value, 127))
