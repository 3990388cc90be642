"""Labels samples with the static evaluation of Stockfish 15.1's network.

Asking the engine costs a millisecond a position, so its network is exported and run here in
batches. None of its weights goes into ours.
"""

import io
from pathlib import Path

import numpy as np
import torch
from torch import Tensor
from torch.nn.functional import embedding_bag

from ai.training.chess.features import EMPTY, OUR_KING, features_of

_FORMAT = 0x7AF32F20
_BYTES_WITHOUT_DESCRIPTION = 47_001_424
_FEATURES = 32 * 11 * 64
_UNITS_PER_CENTIPAWN = 48
_MAX_SCORE = 3000


class Teacher:
    """A wide sparse layer, then one of eight small stacks, chosen by the number of pieces.

    Its arithmetic is in whole numbers, which floating point holds exactly at these sizes.
    """

    def __init__(self, network: Path, device: torch.device) -> None:
        """`network` is what Stockfish's `export_net` command writes."""
        file = io.BytesIO(network.read_bytes())

        def read(kind: str, *shape: int) -> Tensor:
            data = file.read(np.dtype(kind).itemsize * int(np.prod(shape)))
            return torch.tensor(np.frombuffer(data, kind).reshape(shape), device=device).float()

        version, _, description = np.frombuffer(file.read(12).ljust(12), "<u4").tolist()
        if version != _FORMAT or network.stat().st_size != _BYTES_WITHOUT_DESCRIPTION + description:
            raise ValueError(f"{network} is not the network of Stockfish 15.1")
        file.read(description + 4)
        wide = torch.half if device.type == "cuda" else torch.float
        self._biases = read("<i2", 1024).to(wide)
        self._weights = read("<i2", _FEATURES, 1024).to(wide)
        self._piece_square = read("<i4", _FEATURES, 8)
        layout = [("<i4", 1), ("<i4", 16), ("i1", 16, 1024), ("<i4", 32), ("i1", 32, 32)]
        layout += [("<i4", 1), ("i1", 32)]
        stacks = [[read(*part) for part in layout] for _ in range(8)]
        _, *self._layers = (torch.stack(part) for part in zip(*stacks, strict=True))

    def scores(self, samples: Tensor) -> Tensor:
        """Centipawns for the mover."""
        pieces, kings, stacks = features_of(samples)
        buckets = 4 * (7 - kings // 8) + 7 - kings % 8
        squares = torch.arange(64, device=samples.device)
        inputs = 64 * (11 * buckets[..., None] + pieces.clamp(max=OUR_KING)) + squares
        counts = (pieces != EMPTY).sum(2).flatten()
        active, offsets = inputs[pieces != EMPTY], counts.cumsum(0) - counts

        def sum_rows(table: Tensor) -> Tensor:
            return embedding_bag(active, table, offsets, mode="sum").view(len(samples), 2, -1)

        left, right = (sum_rows(self._weights) + self._biases).clamp(0, 127).short().chunk(2, 2)
        hidden = (left * right >> 7).flatten(1).float()
        ours, theirs = sum_rows(self._piece_square).unbind(1)
        by_stack = (ours - theirs) / 2 + self._propagate(hidden)
        scores = by_stack.gather(1, stacks[:, None])[:, 0] / _UNITS_PER_CENTIPAWN
        return scores.round().clamp(-_MAX_SCORE, _MAX_SCORE).int()

    def _propagate(self, hidden: Tensor) -> Tensor:
        """The output of each of the eight stacks."""
        biases1, weights1, biases2, weights2, biases3, weights3 = self._layers
        first = torch.einsum("ni,sui->nsu", hidden, weights1) + biases1
        units, skip = first[..., :15], first[..., 15]  # The last goes straight to the output.
        second = torch.cat([units * units / 2**19, units / 64], 2).floor().clamp(0, 127)
        third = torch.einsum("nsi,sui->nsu", second, weights2[..., :30]) + biases2
        output = ((third / 64).floor().clamp(0, 127) * weights3).sum(2) + biases3[:, 0]
        return output + skip * 9600 / (127 * 64)
