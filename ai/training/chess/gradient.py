"""The network's error on a batch of samples, and its slope with respect to every weight."""

import cython
from cython import float as f32
from cython import int as i32
from cython import p_float, pointer
from cython.cimports.ai.training.chess.sample import Army, Sample, orientation, unpack
from cython.cimports.libc.math import expf
from cython.cimports.plyhall_ai.guides.chess_network_shape import (
    FEATURES,
    HIDDEN_ONE,
    OUTPUT_ONE,
    OUTPUT_SCALE,
    STAGES,
    WIDTH,
    stage_of,
)

SHAPES = {
    "features": (FEATURES, WIDTH),
    "biases": (WIDTH,),
    "outputs": (STAGES, 2 * WIDTH),
    "output_biases": (STAGES,),
}
"""The parts of the one flat array of weights, in order."""
WHOLE_ONES = {
    "features": HIDDEN_ONE,
    "biases": HIDDEN_ONE,
    "outputs": OUTPUT_ONE,
    "output_biases": OUTPUT_SCALE,
}

# Errors are measured in expected result, so that one in a decided position costs little.
_SCORE_SCALE = cython.declare(f32, 230)


def add_slopes(memory: cython.uchar[::1], weights: f32[::1], slopes: f32[::1]) -> float:
    """Returns the mean squared error."""
    samples: pointer[Sample] = cython.cast(pointer[Sample], cython.address(memory[0]))
    count: i32 = len(memory) // cython.sizeof(Sample)
    total: cython.double = 0
    index: i32
    for index in range(count):
        total += _learn(samples + index, cython.address(weights[0]), cython.address(slopes[0]))
    return total / count


@cython.cfunc
@cython.exceptval(check=False)
def _learn(sample: pointer[Sample], weights: p_float, slopes: p_float) -> f32:
    army = cython.declare(Army)
    rows = cython.declare(cython.int[2 * 33])
    hidden = cython.declare(cython.float[1024])
    unpack(sample, cython.address(army))
    side: i32
    unit: i32
    for side in range(2):
        _list_rows(cython.address(army), side, rows + 33 * side)
        _forward(weights, rows + 33 * side, army.count + 1, hidden + WIDTH * side)

    outputs: i32 = (FEATURES + 1 + 2 * stage_of(army.count)) * WIDTH
    output_bias: i32 = (FEATURES + 1 + 2 * STAGES) * WIDTH + stage_of(army.count)
    score: f32 = weights[output_bias]
    for unit in range(2 * WIDTH):
        score += hidden[unit] * hidden[unit] * weights[outputs + unit]
    expected: f32 = _expected_result(score * OUTPUT_SCALE)
    error: f32 = expected - _expected_result(sample.score)

    slope: f32 = error * expected * (1 - expected)
    slopes[output_bias] += slope
    for unit in range(2 * WIDTH):
        slopes[outputs + unit] += slope * hidden[unit] * hidden[unit]
        passed: f32 = 2 * slope * hidden[unit] * weights[outputs + unit]
        hidden[unit] = passed if hidden[unit] < 1 else 0
    for side in range(2):
        _backward(slopes, rows + 33 * side, army.count + 1, hidden + WIDTH * side)
    return error * error


@cython.cfunc
@cython.inline
@cython.exceptval(check=False)
def _list_rows(army: pointer[Army], side: i32, rows: cython.p_int) -> cython.void:
    """The biases are one more row, which every position has."""
    turn: i32 = orientation(army, side)
    index: i32
    for index in range(army.count):
        rows[index] = WIDTH * (64 * (army.pieces[index] ^ side) + (army.squares[index] ^ turn))
    rows[army.count] = WIDTH * FEATURES


@cython.cfunc
@cython.inline
@cython.exceptval(check=False)
def _forward(weights: p_float, rows: cython.p_int, count: i32, out: p_float) -> cython.void:
    """In strips narrow enough to stay in registers."""
    sums = cython.declare(cython.float[128])
    strip: i32
    index: i32
    unit: i32
    for strip in range(0, WIDTH, 128):
        for unit in range(128):
            sums[unit] = 0
        for index in range(count):
            row: p_float = weights + rows[index] + strip
            for unit in range(128):
                sums[unit] += row[unit]
        for unit in range(128):
            least: f32 = sums[unit] if sums[unit] > 0 else 0
            out[strip + unit] = least if least < 1 else 1


@cython.cfunc
@cython.inline
@cython.exceptval(check=False)
def _backward(slopes: p_float, rows: cython.p_int, count: i32, passed: p_float) -> cython.void:
    index: i32
    unit: i32
    for index in range(count):
        row: p_float = slopes + rows[index]
        for unit in range(WIDTH):
            row[unit] += passed[unit]


@cython.cfunc
@cython.inline
@cython.exceptval(check=False)
def _expected_result(score: f32) -> f32:
    return 1 / (1 + expf(-score / _SCORE_SCALE))
