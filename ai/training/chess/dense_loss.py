"""The loss as dense matrix products, which a GPU computes far faster than it scatters gradients.

The perspectives of a batch are grouped into tiles by king bucket, so each tile needs one matrix.
A sample is the struct in sample.pxd, held as four 64-bit integers.
"""

from typing import NamedTuple

import torch
from torch import Tensor

from ai.training.chess.model import Model
from ai.training.chess.network_shape import KING_BUCKETS, LOSS_TERMS, OUTPUT_BUCKETS

OUR_KING = 10
EMPTY = 12
_TILES_PER_BATCH = 64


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


class Tiles(NamedTuple):
    """A batch's perspectives, in tiles of one king bucket each, padded with empty boards."""

    inputs: Tensor
    """[tiles, rows, 768], ones and zeros."""
    king_buckets: Tensor
    """[tiles, KING_BUCKETS], one-hot."""
    rows: Tensor
    """[positions, 2]: where each perspective went."""
    output_buckets: Tensor


def tiles_of(features: Features, king_bucket_of: Tensor, dtype: torch.dtype) -> Tiles:
    """Every shape depends on the batch's size alone, so that a step can be a CUDA graph."""
    pieces, buckets = features.pieces.flatten(0, 1), king_bucket_of[features.kings.flatten()]
    count, height = _TILES_PER_BATCH + KING_BUCKETS, -(-len(pieces) // _TILES_PER_BATCH)

    def upto(stop: int) -> Tensor:
        return torch.arange(stop, device=pieces.device)

    ordinals = (buckets == upto(KING_BUCKETS)[:, None]).cumsum(1)
    sizes = (ordinals[:, -1] + height - 1) // height
    ends = sizes.cumsum(0)
    rows = (ends - sizes)[buckets] * height + ordinals.gather(0, buckets[None])[0] - 1
    padded = pieces.new_full((count * height, 64), EMPTY).index_put((rows,), pieces)
    inputs = (padded[:, None] == upto(EMPTY)[:, None]).to(dtype).view(count, height, -1)
    in_bucket = (ends - sizes <= upto(count)[:, None]) & (upto(count)[:, None] < ends)
    return Tiles(inputs, in_bucket.to(dtype), rows.view(-1, 2), features.output_buckets)


def dense_loss(model: Model, tiles: Tiles, labels: Tensor) -> Tensor:
    """The sum of the samples' losses."""
    scores = model.output_scale * _outputs(model, tiles)
    errors = [
        weight * ((scores / scale).sigmoid() - (labels / scale).sigmoid()).square()
        for scale, weight in LOSS_TERMS
    ]
    return torch.stack(errors).sum()


def labels_of(samples: Tensor) -> Tensor:
    return samples.view(torch.int32)[:, 6].float()


def _outputs(model: Model, tiles: Tiles) -> Tensor:
    dtype, device = tiles.inputs.dtype, tiles.inputs.device
    features, biases, outputs, output_biases = model.layers()
    by_tile = (tiles.king_buckets @ features.to(dtype).flatten(1)).view(-1, 768, model.width)
    hidden = (torch.bmm(tiles.inputs, by_tile).flatten(0, 1) + biases).clamp(0, 1)
    by_output = (hidden * hidden).to(dtype) @ outputs.view(-1, model.width).to(dtype).T
    chosen = 2 * tiles.output_buckets[:, None] + torch.arange(2, device=device)
    sums = (
        by_output.float().flatten().gather(0, (2 * OUTPUT_BUCKETS * tiles.rows + chosen).flatten())
    )
    is_chosen = tiles.output_buckets[:, None] == torch.arange(OUTPUT_BUCKETS, device=device)
    return sums.view(-1, 2).sum(1) + (is_chosen * output_biases).sum(1)
