"""Muon, the optimiser that orthogonalises each matrix's momentum (Keller Jordan and others, 2024).

PyTorch's own works in bfloat16, which is very slow on a CPU that lacks instructions for it.
"""

from collections import defaultdict

import torch
from torch import Tensor, nn

_MOMENTUM = 0.95
_NEWTON_SCHULZ = 3.4445, -4.7750, 2.0315


class Muon(nn.Module):
    """For matrices that are no taller than they are wide. Those of one shape move together."""

    def __init__(self, matrices: list[Tensor], weight_decay: float) -> None:
        super().__init__()
        by_shape = defaultdict(list)
        for matrix in matrices:
            by_shape[matrix.shape].append(matrix)
        self._groups, self._weight_decay = list(by_shape.values()), weight_decay
        self._momenta = nn.ParameterList(torch.zeros(len(of), *of[0].shape) for of in self._groups)

    @torch.no_grad()
    def step(self, rate: float) -> None:
        for group, momentum in zip(self._groups, self._momenta, strict=True):
            gradient = torch.stack([each.grad for each in group if each.grad is not None])
            momentum.lerp_(gradient, 1 - _MOMENTUM)
            updates = _orthogonalised(gradient.lerp_(momentum, _MOMENTUM))
            for matrix, update in zip(group, updates, strict=True):
                matrix.mul_(1 - rate * self._weight_decay).sub_(update, alpha=rate)


def _orthogonalised(matrices: Tensor) -> Tensor:
    """Brings every singular value near to 1."""
    first, third, fifth = _NEWTON_SCHULZ
    matrices = matrices / matrices.norm(dim=(1, 2), keepdim=True).clamp(min=1e-7)
    for _ in range(5):
        gram = matrices @ matrices.mT
        polynomial = gram.baddbmm(gram, gram, beta=third, alpha=fifth)
        matrices = matrices.baddbmm(polynomial, matrices, beta=first)
    return matrices
