"""The networks of full strength, one for races and one for contact, with two hidden layers each.

ai/training/backgammon/train.py trains them.
"""

import struct
from pathlib import Path

import cython
from cython import int as i32
from cython.cimports.plyhall_ai.games.backgammon.features import Features
from cython.cimports.plyhall_ai.games.backgammon.network import (
    HIDDEN,
    activate,
    combine,
    softmax,
)
from cython.cimports.plyhall_ai.games.backgammon.positional_features import encode_all
from cython.cimports.plyhall_games.builtin.backgammon.board import Board, stake

from plyhall_protocol.jobs.job import JobFailed

WEIGHTS_FILE = Path(__file__).with_name("large_weights.bin")
WEIGHT_COUNT = 2 * cython.sizeof(LargeLayers) // cython.sizeof(cython.float)
_HALF_PRECISION = struct.Struct(f"<{WEIGHT_COUNT}e")
_CACHE_LINE = 64


class LargeNetworks:
    """The weights. They never change, so threads can share them."""

    def __init__(self, path: Path = WEIGHTS_FILE) -> None:
        try:
            weights = _HALF_PRECISION.unpack(path.read_bytes())
        except (OSError, struct.error) as error:
            raise JobFailed(f"{path} is missing or damaged; install plyhall again") from error
        self.storage = bytearray(2 * cython.sizeof(LargeLayers) + _CACHE_LINE)
        start: cython.p_char = self.storage
        padding: i32 = -cython.cast(cython.size_t, start) % _CACHE_LINE
        self.phases = cython.cast(cython.pointer[LargeLayers], start + padding)
        index: i32
        for index, weight in enumerate(weights):
            cython.cast(cython.p_float, self.phases)[index] = weight

    def evaluate(self, board: cython.pointer[Board], chances: cython.p_float) -> cython.void:
        """Writes the chance of each result for `own`, which has just moved."""
        features = cython.declare(Features)
        first = cython.declare(cython.float[SECOND_INPUTS])
        active = cython.declare(cython.int[SECOND_INPUTS])
        second = cython.declare(cython.float[HIDDEN])
        contact: cython.bint = encode_all(board, cython.address(features))
        layers: cython.pointer[LargeLayers] = self.phases + contact
        half: i32
        for half in range(HALVES):
            units: cython.p_float = cython.address(first[half * HIDDEN])
            activate(units, layers.first[half], features.rows, features.values, features.count)
        first[HALVES * HIDDEN] = 1
        count: i32 = 0
        unit: i32
        for unit in range(SECOND_INPUTS):  # Most are zero, and are left out of the sum.
            value: cython.float = first[unit]
            first[count], active[count] = value, unit
            count += value > 0
        activate(second, layers.second, active, first, count)
        combine(chances, layers.outputs, second)
        softmax(chances, stake(board.own, contact), stake(board.other, contact))
