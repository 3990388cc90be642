"""Unpacks samples into the inputs that our network and the teacher share.

A sample is the struct in sample.pxd, held as four 64-bit integers.
"""

from typing import NamedTuple

import torch
from torch import Tensor

OUR_KING = 10
EMPTY = 12
OUTPUT_BUCKETS = 8


class Features(NamedTuple):
    """A batch of positions, each from the mover's perspective and then from the opponent's.

    A perspective has its own side at the bottom, and is mirrored so that its king is on the right.
    """

    pieces: Tensor
    """[positions, 2, 64]: twice the kind (pawn 0, king 5), plus 1 if theirs; or `EMPTY`."""
    kings: Tensor
    """[positions, 2]: the square of the perspective's own king."""
    output_buckets: Tensor
    """[positions]: by the number of pieces."""


def features_of(samples: Tensor) -> Features:
    squares = torch.arange(64, device=samples.device)
    occupied = samples[:, :1] >> squares & 1
    nth = (occupied.cumsum(1) - 1).clamp(min=0)
    nibbles = torch.where(nth < 16, samples[:, 1:2], samples[:, 2:3]) >> 4 * (nth & 15) & 15
    board = torch.where(occupied == 1, nibbles, EMPTY).to(torch.int8)

    sides = torch.arange(2, device=samples.device)
    kings = ((board[:, None] == OUR_KING + sides[:, None]) * squares).sum(2)
    orientations = 56 * sides ^ 7 * (kings & 7 < 4)
    seen = board[:, None].expand(-1, 2, -1).gather(2, squares ^ orientations[..., None])
    pieces = torch.where(seen == EMPTY, EMPTY, seen ^ sides[:, None]).to(torch.int8)
    return Features(pieces, kings ^ orientations, (occupied.sum(1) - 1) // 4)


def labels_of(samples: Tensor) -> Tensor:
    """A view of the samples' scores, which can also be written to."""
    return samples.view(torch.int32)[:, 6]
