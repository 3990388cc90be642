"""The labels of teacher.py as dense matrix products, which a GPU computes beside the training.

Every number that matters is a small integer, so floating point gives exactly the same labels.
"""

import torch
from torch import Tensor

from ai.training.chess import teacher_file
from ai.training.chess.dense_loss import EMPTY, OUR_KING, features_of
from ai.training.chess.teacher_file import KING_BUCKETS, PLANES, TeacherWeights


class DenseTeacher:
    """Stockfish 15.1's network on a PyTorch device."""

    def __init__(self, network: bytes, device: torch.device) -> None:
        parts = teacher_file.read_teacher(network)
        self._layers = TeacherWeights(
            *(torch.tensor(part, device=device).float() for part in parts)
        )
        dtype = torch.half if device.type == "cuda" else torch.float
        self._weights = self._layers.weights.to(dtype).view(KING_BUCKETS, PLANES * 64, -1)
        self._biases = self._layers.biases.to(dtype)
        self._placement = self._layers.placement.view(KING_BUCKETS, PLANES * 64, -1)

    def label(self, samples: Tensor) -> None:
        pieces, kings, stacks = features_of(samples)
        rows = torch.arange(len(samples), device=samples.device)
        inputs, placement = self._transform(pieces.flatten(0, 1), kings.flatten())
        ours, theirs = placement.view(-1, 2, 8)[rows, :, stacks].long().unbind(1)
        total = _divide(ours - theirs, 2) + self._propagate(inputs.view(-1, 1024), rows, stacks)
        scores = _divide(total, teacher_file.UNITS_PER_CENTIPAWN)
        limit = teacher_file.MAX_SCORE
        samples.view(torch.int32)[:, 6] = scores.clamp(-limit, limit).int()

    def _transform(self, pieces: Tensor, kings: Tensor) -> tuple[Tensor, Tensor]:
        """Each perspective's inputs to the stacks, and its sums of placement values."""
        planes = torch.where(pieces == EMPTY, EMPTY, pieces.clamp(max=OUR_KING))
        buckets = 4 * (7 - kings // 8) + 7 - kings % 8
        every_plane = torch.arange(PLANES, dtype=planes.dtype, device=planes.device)[:, None]
        inputs = self._placement.new_empty(len(pieces), 512)
        placement = self._placement.new_empty(len(pieces), 8)
        sizes = buckets.bincount(minlength=KING_BUCKETS).tolist()
        for bucket, rows in enumerate(buckets.argsort().split(sizes)):
            present = (planes[rows, None] == every_plane).flatten(1)
            sums = torch.addmm(self._biases, present.to(self._weights), self._weights[bucket])
            first, second = sums.clamp_(0, 127).short().chunk(2, 1)
            inputs[rows] = (first * second >> 7).float()
            placement[rows] = present.float() @ self._placement[bucket]
        return inputs, placement

    def _propagate(self, inputs: Tensor, rows: Tensor, stacks: Tensor) -> Tensor:
        def layer(values: Tensor, weights: Tensor, biases: Tensor) -> Tensor:
            for_each_stack = (values.float() @ weights.flatten(0, 1).T).view(len(rows), 8, -1)
            return (for_each_stack[rows, stacks] + biases[stacks]).long()

        layers = self._layers
        first, direct = layer(inputs, layers.first_weights, layers.first_biases).split(15, 1)
        hidden = torch.cat([first * first >> 19, first >> 6], 1).clamp(0, 127)
        second = layer(hidden, layers.second_weights[..., :30], layers.second_biases)
        last = layer((second >> 6).clamp(0, 127), layers.last_weights[:, None], layers.last_biases)
        return (last + _divide(direct * 9600, 127 * 64)).flatten()


def _divide(numbers: Tensor, divisor: int) -> Tensor:
    return numbers.div(divisor, rounding_mode="trunc")
