"""KataGo's inputs, made from our own features.

Two things differ from KataGo. Its area planes also know of pass-alive territory. And a pass hides
the moves before it here, so the teacher never expects a count with every stone alive.
"""

from collections.abc import Sequence

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor

from plyhall_ai.games.go.network.features import Plane

HISTORY = 5
_PLANES, _GLOBAL_INPUTS = 22, 19
_FIRST_HISTORY_PLANE, _FIRST_LADDER_PLANE, _AREA_PLANES = 9, 14, slice(18, 20)
_SOURCES = {
    0: [Plane.ON_BOARD],
    1: [Plane.OWN_STONE],
    2: [Plane.ENEMY_STONE],
    **{3 + more: [Plane.OWN_LIBERTIES + more, Plane.ENEMY_LIBERTIES + more] for more in range(3)},
    6: [Plane.KO],
    17: [Plane.STARTS_LADDER],
    18: [Plane.OWN_STONE, Plane.OWN_TERRITORY],
    19: [Plane.ENEMY_STONE, Plane.ENEMY_TERRITORY],
}
_MASKS = np.array(
    [sum(1 << source for source in _SOURCES.get(plane, [])) for plane in range(_PLANES)], np.uint32
)
_KOMI, _SUPERKO, _POSITIONAL, _TERRITORY, _NO_POINTS_IN_SEKI, _PARITY = 5, 6, 7, 9, 10, 18


def teacher_inputs(
    histories: Sequence[Sequence[NDArray[np.uint32]]], komi: NDArray[np.float32]
) -> tuple[Tensor, Tensor]:
    """Each history is the features of `HISTORY` positions, the present one first.

    `komi` is what the side to move adds to its area.
    """
    features = np.array(histories)
    count, _, area = features.shape
    size = round(area**0.5)
    planes = (features[:, 0, :, None] & _MASKS) != 0
    moves = _has(features, Plane.LAST_MOVE)
    is_known = np.logical_and.accumulate(moves.any(2), axis=1)
    for age in range(HISTORY):
        planes[:, :, _FIRST_HISTORY_PLANE + age] = moves[:, age] & is_known[:, age, None]
    for age in range(3):
        oldest_known = features[np.arange(count), np.minimum(age, is_known.sum(1))]
        planes[:, :, _FIRST_LADDER_PLANE + age] = _has(oldest_known, Plane.IN_LADDER)
    is_japanese = _has(features[:, 0, 0], Plane.TERRITORY_SCORING)
    planes[is_japanese, :, _AREA_PLANES] = False

    inputs = np.zeros((count, _GLOBAL_INPUTS), np.float32)
    inputs[:, _KOMI] = komi / 20
    inputs[:, _SUPERKO], inputs[:, _POSITIONAL] = ~is_japanese, ~is_japanese / 2
    inputs[:, _TERRITORY] = inputs[:, _NO_POINTS_IN_SEKI] = is_japanese
    above_draw = (komi - area + 0.5) % 2 - 0.5
    inputs[:, _PARITY] = np.minimum(above_draw, 1 - above_draw) * ~is_japanese
    square = torch.from_numpy(planes).reshape(count, size, size, _PLANES)
    return square.permute(0, 3, 1, 2), torch.from_numpy(inputs)


def _has(features: NDArray[np.uint32], plane: int) -> NDArray[np.bool_]:
    return (features >> int(plane) & 1).astype(np.bool_)
