"""The network's error on a batch of samples, and its slope with respect to every weight.

The first layer is held in narrow strips, and a block of samples goes through one strip at a time,
so that the weights in use stay in the cache.
"""

import cython
from cython import float as f32
from cython import int as i32
from cython import p_float, pointer
from cython.cimports.ai.training.chess.kernels import BLOCK, STRIP, Pass, add_to_rows, sum_rows
from cython.cimports.ai.training.chess.sample import Army, Sample, orientation, unpack
from cython.cimports.libc.math import expf, fmaxf, fminf
from cython.cimports.plyhall_ai.games.chess.nnue.architecture import (
    FEATURES,
    HIDDEN_ONE,
    OUTPUT_ONE,
    OUTPUT_SCALE,
    STAGES,
    WIDTH,
    stage_of,
)

SHAPES = {
    "features": (WIDTH // STRIP, FEATURES + 1, STRIP),  # The last row holds the biases.
    "outputs": (STAGES, 2 * WIDTH),
    "output_biases": (STAGES,),
}
"""The parts of the one flat array of weights, in order."""
WHOLE_ONES = {"features": HIDDEN_ONE, "outputs": OUTPUT_ONE, "output_biases": OUTPUT_SCALE}

# Errors are measured in expected result, so that one in a decided position costs little.
SCORE_SCALE = 230
_SCORE_SCALE = cython.declare(f32, SCORE_SCALE)
_passes = cython.declare(Pass[BLOCK])


def add_slopes(memory: cython.uchar[::1], weights: f32[::1], slopes: f32[::1]) -> float:
    """Returns the mean squared error."""
    samples: pointer[Sample] = cython.cast(pointer[Sample], cython.address(memory[0]))
    count: i32 = len(memory) // cython.sizeof(Sample)
    total: cython.double = 0
    start: i32
    for start in range(0, count, BLOCK):
        size: i32 = min(BLOCK, count - start)
        total += _learn(
            samples + start, size, cython.address(weights[0]), cython.address(slopes[0])
        )
    return total / count


@cython.cfunc
@cython.exceptval(check=False)
def _learn(samples: pointer[Sample], count: i32, weights: p_float, slopes: p_float) -> f32:
    total: f32 = 0
    table: p_float
    work: pointer[Pass]
    index: i32
    strip: i32
    side: i32
    for index in range(count):
        _list_rows(samples + index, _passes + index)
    for strip in range(0, WIDTH, STRIP):
        table = weights + strip * (FEATURES + 1)
        for index in range(count):
            work = _passes + index
            for side in range(2):
                sum_rows(
                    table, work.rows[side], work.pieces + 1, work.hidden + WIDTH * side + strip
                )
    for index in range(count):
        total += _output_layer(_passes + index, samples[index].score, weights, slopes)
    for strip in range(0, WIDTH, STRIP):
        table = slopes + strip * (FEATURES + 1)
        for index in range(count):
            work = _passes + index
            for side in range(2):
                add_to_rows(
                    table, work.rows[side], work.pieces + 1, work.hidden + WIDTH * side + strip
                )
    return total


@cython.cfunc
@cython.exceptval(check=False)
def _list_rows(sample: pointer[Sample], work: pointer[Pass]) -> cython.void:
    army = cython.declare(Army)
    unpack(sample, cython.address(army))
    work.pieces = army.count
    side: i32
    index: i32
    for side in range(2):
        turn: i32 = orientation(cython.address(army), side)
        for index in range(army.count):
            work.rows[side][index] = 64 * (army.pieces[index] ^ side) + (army.squares[index] ^ turn)
        work.rows[side][army.count] = FEATURES


@cython.cfunc
@cython.exceptval(check=False)
def _output_layer(work: pointer[Pass], label: i32, weights: p_float, slopes: p_float) -> f32:
    """Returns the squared error, and leaves its slope in place of each hidden unit."""
    outputs: i32 = (FEATURES + 1 + 2 * stage_of(work.pieces)) * WIDTH
    output_bias: i32 = (FEATURES + 1 + 2 * STAGES) * WIDTH + stage_of(work.pieces)
    hidden: p_float = work.hidden
    score: f32 = weights[output_bias]
    unit: i32
    for unit in range(2 * WIDTH):
        hidden[unit] = fminf(fmaxf(hidden[unit], 0), 1)
        score += hidden[unit] * hidden[unit] * weights[outputs + unit]
    expected: f32 = _expected_result(score * OUTPUT_SCALE)
    error: f32 = expected - _expected_result(label)
    slope: f32 = error * expected * (1 - expected)
    slopes[output_bias] += slope
    for unit in range(2 * WIDTH):
        slopes[outputs + unit] += slope * hidden[unit] * hidden[unit]
    slope += slope
    for unit in range(2 * WIDTH):
        is_free: f32 = hidden[unit] < cython.cast(f32, 1)
        hidden[unit] *= is_free * slope * weights[outputs + unit]
    return error * error


@cython.cfunc
@cython.inline
@cython.exceptval(check=False)
def _expected_result(score: f32) -> f32:
    return 1 / (1 + expf(-score / _SCORE_SCALE))
