"""The network in floating point, for training.

The sparse first layer is computed as dense matrix products, which a GPU does far faster than it
scatters gradients. For that, the perspectives of a batch are grouped into tiles by king bucket.
"""

from typing import NamedTuple

import torch
from torch import Tensor, nn

from ai.training.chess.features import EMPTY, OUTPUT_BUCKETS, Features
from plyhall_ai.games.chess.nnue.network_file import NetworkHeader, encode_network

KING_BUCKET_BY_RANK = (
    *((0, 1, 2, 3), (4, 4, 5, 5), (6, 6, 7, 7)),
    *((8, 8, 8, 8),) * 2,
    *((9, 9, 9, 9),) * 3,
)
"""From the first rank up, and from the e-file to the h-file."""
KING_BUCKET_OF = bytes(bucket for rank in KING_BUCKET_BY_RANK for bucket in (*rank[::-1], *rank))
KING_BUCKETS = max(KING_BUCKET_OF) + 1
HIDDEN_ONE = 255
OUTPUT_ONE = 64
OUTPUT_SCALE = 160
_TILES_PER_BATCH = 64
_MAX_WEIGHT = 1.98
"""An output weight times a hidden unit must fit 16 bits, and so must a full board's sum."""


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


class Model(nn.Module):
    """One hidden layer for each perspective, clipped and squared, and an output for each bucket.

    Each bucket's weights are an offset from shared ones, so that rare buckets learn from the rest.
    """

    def __init__(self, width: int) -> None:
        super().__init__()
        self.width = width
        self.shared_features = nn.Parameter(0.03 * torch.randn(768, width))
        self.bucket_features = nn.Parameter(torch.zeros(KING_BUCKETS, 768, width))
        self.biases = nn.Parameter(torch.full((width,), 0.1))
        self.shared_outputs = nn.Parameter(0.03 * torch.randn(2 * width))
        self.bucket_outputs = nn.Parameter(torch.zeros(OUTPUT_BUCKETS, 2 * width))
        self.output_biases = nn.Parameter(torch.zeros(OUTPUT_BUCKETS))

    def forward(self, tiles: Tiles) -> Tensor:
        """Centipawns for the mover."""
        dtype = tiles.inputs.dtype
        features = (self.shared_features + self.bucket_features).to(dtype)
        by_tile = (tiles.king_buckets @ features.flatten(1)).view(-1, 768, self.width)
        hidden = (torch.bmm(tiles.inputs, by_tile).flatten(0, 1) + self.biases).clamp(0, 1)
        outputs = self._rounded_outputs().view(2 * OUTPUT_BUCKETS, self.width).to(dtype)
        by_output = (hidden * hidden).to(dtype) @ outputs.T
        chosen = 2 * tiles.output_buckets[:, None] + torch.arange(2, device=hidden.device)
        sums = by_output.float().flatten().gather(0, (tiles.rows * len(outputs) + chosen).flatten())
        is_chosen = tiles.output_buckets[:, None] == torch.arange(
            OUTPUT_BUCKETS, device=sums.device
        )
        return OUTPUT_SCALE * (sums.view(-1, 2).sum(1) + (is_chosen * self.output_biases).sum(1))

    def _rounded_outputs(self) -> Tensor:
        """They are stored coarsely, so the rest is trained against their rounded values."""
        exact = self.shared_outputs + self.bucket_outputs
        return exact + ((exact * OUTPUT_ONE).round() / OUTPUT_ONE - exact).detach()

    @torch.no_grad()
    def clip(self) -> None:
        for shared, offsets in (
            (self.shared_features, self.bucket_features),
            (self.shared_outputs, self.bucket_outputs),
        ):
            shared.clamp_(-_MAX_WEIGHT, _MAX_WEIGHT)
            offsets.clamp_(-_MAX_WEIGHT - shared, _MAX_WEIGHT - shared)

    @torch.no_grad()
    def encode(self) -> bytes:
        """The network as the file that the engine maps."""
        parts = (
            HIDDEN_ONE * (self.shared_features + self.bucket_features),
            HIDDEN_ONE * self.biases,
            OUTPUT_ONE * self._rounded_outputs(),
            OUTPUT_SCALE * self.output_biases,
        )
        weights = torch.cat([part.flatten() for part in parts]).round().cpu().numpy()
        header = NetworkHeader(
            self.width, OUTPUT_BUCKETS, HIDDEN_ONE, OUTPUT_ONE, OUTPUT_SCALE, KING_BUCKET_OF
        )
        return encode_network(header, weights.astype("<i2").tobytes())
