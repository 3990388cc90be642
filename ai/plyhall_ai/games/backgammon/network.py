"""The small network of levels 1 to 7: one hidden layer that gives the chance of each result.

Races and positions with contact have a set of weights each. ai/training/backgammon trains them.
"""

from __future__ import annotations

import struct
from collections.abc import Sequence
from pathlib import Path

import cython
from cython import int as i32
from cython.cimports.libc.math import expf
from cython.cimports.plyhall_ai.games.backgammon.features import encode
from cython.cimports.plyhall_games.builtin.backgammon.board import CHECKERS, OFF, Board, stake
from cython.cimports.plyhall_games.builtin.backgammon.movegen import read_board

WEIGHTS_FILE = Path(__file__).with_name("weights.bin")
WEIGHT_COUNT = 2 * cython.sizeof(Layers) // cython.sizeof(cython.float)
_HALF_PRECISION = struct.Struct(f"<{WEIGHT_COUNT}e")
_CACHE_LINE = 64
_STORAGE_BYTES = 2 * cython.sizeof(Layers) + _CACHE_LINE


def load(path: Path = WEIGHTS_FILE) -> Network:
    return from_weights(_HALF_PRECISION.unpack(path.read_bytes()))


def save(network: Network, path: Path) -> None:
    path.write_bytes(_HALF_PRECISION.pack(*network.weights()))


def from_weights(weights: Sequence[float]) -> Network:
    if len(weights) != WEIGHT_COUNT:
        raise ValueError(f"the network has {WEIGHT_COUNT} weights, not {len(weights)}")
    network: Network = Network(bytearray(_STORAGE_BYTES))
    index: i32
    for index, weight in enumerate(weights):
        cython.cast(cython.p_float, network.phases)[index] = weight
    return network


class Network:
    """The weights, and the activations of the latest evaluation."""

    def __init__(self, storage: bytearray) -> None:
        if len(storage) != _STORAGE_BYTES:
            raise ValueError("not a network's storage")
        self.storage = storage
        start: cython.p_char = storage
        padding: i32 = -cython.cast(cython.size_t, start) % _CACHE_LINE
        self.phases = cython.cast(cython.pointer[Layers], start + padding)

    def shared_copy(self) -> Network:
        """A network that shares these weights, for use on another thread."""
        return Network(self.storage)

    def weights(self) -> list[float]:
        return [cython.cast(cython.p_float, self.phases)[index] for index in range(WEIGHT_COUNT)]

    def equity(self, own: bytes, other: bytes) -> float:
        """`evaluate`, for Python callers."""
        board = cython.declare(Board)
        read_board(own, other, cython.address(board))
        return self.evaluate(cython.address(board))

    def evaluate(self, board: cython.pointer[Board]) -> cython.float:
        """The equity: the points that `own`, which has just moved, can expect."""
        contact: cython.bint = encode(board, cython.address(self.features))
        self.layers = self.phases + contact
        result: i32
        if board.own[OFF] == CHECKERS:
            for result in range(RESULTS):
                self.probabilities[result] = result == 2 + stake(board.other, False)
            return stake(board.other, False)
        activate(
            self.hidden,
            self.layers.inputs,
            self.features.rows,
            self.features.values,
            self.features.count,
        )
        combine(self.probabilities, self.layers.outputs, self.hidden)
        max_loss: i32 = stake(board.own, contact)
        max_win: i32 = stake(board.other, contact)
        softmax(self.probabilities, max_loss, max_win)
        points: cython.float = 0
        for result in range(RESULTS):
            points += self.probabilities[result] * (result - 3 + (result >= 3))
        return max(-max_loss, min(points, max_win))


def softmax(logits: cython.p_float, max_loss: i32, max_win: i32) -> cython.void:
    """Turns logits into the chances of the results that the rules still allow."""
    total: cython.float = 0
    result: i32
    for result in range(RESULTS):
        if 3 - max_loss <= result <= 2 + max_win:
            logits[result] = expf(max(-40, min(logits[result], 40)))
        else:
            logits[result] = 0
        total += logits[result]
    for result in range(RESULTS):
        logits[result] /= total
