"""The convolution of winograd.c, for PyTorch. Planes are [board][row][column][channel].

The C file is compiled on import, for this machine alone.
"""

import ctypes
import math
import subprocess
import tempfile
from pathlib import Path
from typing import Any

import torch
from torch import Tensor

_POINTS = 0, 1, -1, 2, -2, 0.5


def _compile() -> ctypes.CDLL:
    with tempfile.TemporaryDirectory() as folder:
        source, library = Path(__file__).with_suffix(".c"), Path(folder, "winograd.so")
        flags = "-O2", "-march=native", "-shared", "-fPIC"
        subprocess.run(["gcc", *flags, source, "-o", library], check=True)
        return ctypes.CDLL(library)


def _weight_matrix() -> Tensor:
    """Makes 49 terms of 9 weights."""
    rows = [
        [point**power / math.prod(point - x for x in _POINTS if x != point) for power in range(3)]
        for point in _POINTS
    ]
    matrix = torch.tensor([*rows, [0, 0, 1]])
    return torch.kron(matrix, matrix)


_LIBRARY, _WEIGHT_MATRIX = _compile(), _weight_matrix()


def terms_of(weights: Tensor) -> Tensor:
    """Transforms weights of [9][rows][columns] to [49][rows][columns]."""
    return (_WEIGHT_MATRIX @ weights.flatten(1)).view(-1, *weights.shape[1:])


def convolve_terms(planes: Tensor, terms: Tensor) -> Tensor:
    """Without a gradient. The terms are [49][input][output]."""
    target = planes.new_empty(*planes.shape[:3], terms.shape[2])
    _LIBRARY.forward(*_addresses(target, planes, terms), *planes.shape[:2], *terms.shape[1:])
    return target


class Convolution(torch.autograd.Function):
    """With a gradient. The weights are [output][9][input]."""

    @staticmethod
    def forward(context: Any, planes: Tensor, weights: Tensor) -> Tensor:
        context.save_for_backward(planes, weights)
        return convolve_terms(planes, terms_of(weights.permute(1, 2, 0)))

    @staticmethod
    def backward(context: Any, *gradients: Tensor) -> tuple[Tensor | None, Tensor]:
        planes, weights = context.saved_tensors
        (outputs, _, inputs), terms = weights.shape, terms_of(weights.transpose(0, 1))
        of_planes = torch.zeros_like(planes) if context.needs_input_grad[0] else None
        of_terms, of_target = torch.zeros_like(terms), gradients[0].contiguous()
        addresses = _addresses(of_planes, of_terms, of_target, planes, terms)
        _LIBRARY.backward(*addresses, *planes.shape[:2], inputs, outputs)
        of_weights = _WEIGHT_MATRIX.T @ of_terms.flatten(1)
        return of_planes, of_weights.view(-1, outputs, inputs).transpose(0, 1)


def _addresses(*tensors: Tensor | None) -> list[ctypes.c_void_p]:
    assert all(each is None or each.is_contiguous() for each in tensors)
    return [ctypes.c_void_p(None if each is None else each.data_ptr()) for each in tensors]
