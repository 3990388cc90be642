"""Reads Stockfish 15.1's network, as `export_net` writes it."""

import io
from typing import NamedTuple

import numpy as np

KING_BUCKETS = 32
PLANES = 11
UNITS_PER_CENTIPAWN = 48
MAX_SCORE = 3000
_FORMAT = 0x7AF32F20


class TeacherWeights(NamedTuple):
    """A wide sparse layer, then one of eight small stacks, chosen by the number of pieces."""

    biases: np.ndarray
    weights: np.ndarray
    placement: np.ndarray
    first_biases: np.ndarray
    first_weights: np.ndarray
    second_biases: np.ndarray
    second_weights: np.ndarray
    last_biases: np.ndarray
    last_weights: np.ndarray


def read_teacher(network: bytes) -> TeacherWeights:
    file = io.BytesIO(network)

    def read(kind: str, *shape: int) -> np.ndarray:
        data = file.read(np.dtype(kind).itemsize * int(np.prod(shape)))
        return np.frombuffer(data, kind).reshape(shape).copy()

    version, _, description = read("<u4", 3)
    if version != _FORMAT or len(network) != 47_001_424 + int(description):
        raise ValueError("this is not the network of Stockfish 15.1")
    file.read(int(description) + 4)
    features = KING_BUCKETS * PLANES * 64
    sparse = read("<i2", 1024), read("<i2", features, 1024), read("<i4", features, 8)
    layout = [("<u4", 1), ("<i4", 16), ("i1", 16, 1024), ("<i4", 32), ("i1", 32, 32)]
    layout += [("<i4", 1), ("i1", 32)]
    stacks = [[read(*part) for part in layout] for _ in range(8)]
    _, *layers = (np.stack(part).astype(np.int32) for part in zip(*stacks, strict=True))
    return TeacherWeights(*sparse, *layers)
