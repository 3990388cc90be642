"""Draws batches of labelled positions, each turned or mirrored at random."""

import functools
from collections import defaultdict
from pathlib import Path

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor

from ai.training.go.labels import Labels
from plyhall_ai.games.go.network.network_file import INPUT_PLANES


def load_by_size(folder: Path) -> dict[int, Labels]:
    parts = defaultdict(list)
    for labels in map(Labels.load, sorted(folder.glob("*.npz"))):
        parts[labels.size].append(labels)
    return {size: Labels.join(parts.pop(size)) for size in sorted(parts)}


class Batches:
    """Goes through the positions of one size in a random order, again and again."""

    def __init__(self, labels: Labels, rng: np.random.Generator) -> None:
        self._labels, self._rng = labels, rng
        self._unseen = np.empty(0, np.int64)

    def draw(self, count: int) -> Labels:
        if len(self._unseen) < count:
            self._unseen = self._rng.permutation(len(self._labels.lead))
        batch, self._unseen = self._labels.rows(self._unseen[:count]), self._unseen[count:]
        order = self._rng.choice(_symmetries(batch.size), len(batch.lead))
        return batch._replace(
            features=np.take_along_axis(batch.features, order[:, :-1], 1),
            policy=np.take_along_axis(batch.policy, order, 1),
            ownership=np.take_along_axis(batch.ownership, order[:, :-1], 1),
        )


def input_planes(features: NDArray[np.uint32]) -> Tensor:
    """As [board][row][column][plane]."""
    size = round(features.shape[1] ** 0.5)
    bits = np.unpackbits(features.view(np.uint8), axis=1, bitorder="little")
    return torch.from_numpy(bits).float().view(-1, size, size, INPUT_PLANES)


@functools.cache
def _symmetries(size: int) -> NDArray[np.int64]:
    """The eight orders of the points, each followed by the pass."""
    points = np.arange(size * size).reshape(size, size)
    turned = [np.rot90(board, turns) for board in (points, points.T) for turns in range(4)]
    return np.array([[*board.flat, size * size] for board in turned])
