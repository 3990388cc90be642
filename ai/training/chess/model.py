"""The network's weights in floating point, and their way to and from the engine's file."""

from pathlib import Path

import numpy as np
import torch
from torch import Tensor, nn

from ai.training.chess import network_shape as shape
from plyhall_ai.games.chess.nnue import network_file


class Model(nn.Module):
    """One hidden layer for each perspective, clipped and squared, and an output for each bucket.

    Each bucket's weights are an offset from shared ones, so that rare buckets learn from the rest.
    """

    def __init__(self, width: int, start: Path | None = None) -> None:
        """It begins with random weights, or evaluates as the network in `start` does."""
        super().__init__()
        self.width, self.output_scale = width, 160
        self.shared_features = nn.Parameter(0.03 * torch.randn(768, width))
        self.bucket_features = nn.Parameter(torch.zeros(shape.KING_BUCKETS, 768, width))
        self.biases = nn.Parameter(torch.full((width,), 0.1))
        self.shared_outputs = nn.Parameter(0.03 * torch.randn(2 * width))
        self.bucket_outputs = nn.Parameter(torch.zeros(shape.OUTPUT_BUCKETS, 2 * width))
        self.output_biases = nn.Parameter(torch.zeros(shape.OUTPUT_BUCKETS))
        if start:
            self._copy_from(start)

    def get_extra_state(self) -> int:
        """A checkpoint keeps the scale, which may have come from the starting network."""
        return self.output_scale

    def set_extra_state(self, state: int) -> None:
        self.output_scale = state

    def layers(self) -> tuple[Tensor, Tensor, Tensor, Tensor]:
        """Features, biases, outputs and output biases, as in the file.

        Outputs are stored coarsely, so the rest is trained against their rounded values.
        """
        outputs = self.shared_outputs + self.bucket_outputs
        rounding = ((outputs * shape.OUTPUT_ONE).round() / shape.OUTPUT_ONE - outputs).detach()
        features = self.shared_features + self.bucket_features
        return features, self.biases, outputs + rounding, self.output_biases

    @torch.no_grad()
    def clip(self) -> None:
        for shared, offsets in (
            (self.shared_features, self.bucket_features),
            (self.shared_outputs, self.bucket_outputs),
        ):
            shared.clamp_(-shape.MAX_WEIGHT, shape.MAX_WEIGHT)
            offsets.clamp_(-shape.MAX_WEIGHT - shared, shape.MAX_WEIGHT - shared)

    @torch.no_grad()
    def encode(self) -> bytes:
        """The network as the file that the engine maps."""
        ones = (shape.HIDDEN_ONE, shape.HIDDEN_ONE, shape.OUTPUT_ONE, self.output_scale)
        parts = [one * layer.flatten() for one, layer in zip(ones, self.layers(), strict=True)]
        weights = torch.cat(parts).round().cpu().numpy().astype("<i2")
        header = network_file.NetworkHeader(
            self.width, shape.OUTPUT_BUCKETS, *ones[1:], shape.KING_BUCKET_OF
        )
        return network_file.encode_network(header, weights.tobytes())

    @torch.no_grad()
    def _copy_from(self, path: Path) -> None:
        """A narrower network leaves the other units random, with no weight in the output."""
        file = path.read_bytes()
        header = network_file.read_header(memoryview(file))
        width, self.output_scale = header.width, header.output_scale
        if width > self.width or header.king_bucket_of not in (bytes(64), shape.KING_BUCKET_OF):
            raise ValueError(f"{path} is wider than {self.width}, or has other king buckets")
        weights = torch.tensor(np.frombuffer(file, "<i2", offset=network_file.HEADER_BYTES))
        sizes = [header.king_buckets * 768 * width, width, 2 * shape.OUTPUT_BUCKETS * width]
        features, biases, outputs, output_biases = weights.split([*sizes, shape.OUTPUT_BUCKETS])
        features = features.view(-1, 768, width) / header.hidden_one
        self.shared_features[:, :width] = features.mean(0)
        self.bucket_features[..., :width] = features - features.mean(0)
        self.biases[:width] = biases / header.hidden_one
        self.shared_outputs.zero_()
        by_side = self.bucket_outputs.view(-1, self.width)
        by_side[:, :width] = outputs.view(-1, width) / header.output_one
        self.output_biases[:] = output_biases / header.output_scale
