"""The SOAP optimiser (Vyas and others, 2024): Adam, along the principal axes of the gradients.

A board's inputs are strongly correlated, and Adam alone needs many more positions to untangle them.
"""

import torch
from torch import Tensor, nn

_MOMENTUM = 0.9
_DECAY = 0.97
_STEPS_BETWEEN_ROTATIONS = 25


class Soap(nn.Module):
    """Updates one matrix. It is a module so that `state_dict` gives its running means."""

    mean: Tensor
    variance: Tensor
    row_covariance: Tensor
    column_covariance: Tensor
    row_axes: Tensor
    column_axes: Tensor

    def __init__(self, rows: int, columns: int) -> None:
        super().__init__()
        for name in "mean", "variance":
            self.register_buffer(name, torch.zeros(rows, columns))
        for name, size in ("row", rows), ("column", columns):
            self.register_buffer(f"{name}_covariance", torch.zeros(size, size))
            self.register_buffer(f"{name}_axes", torch.eye(size))

    def forward(self, gradient: Tensor, step: int) -> Tensor:
        """The change to subtract, at a learning rate of 1. Steps count from 1."""
        self.row_covariance.lerp_(gradient @ gradient.T, 1 - _DECAY)
        self.column_covariance.lerp_(gradient.T @ gradient, 1 - _DECAY)
        if step % _STEPS_BETWEEN_ROTATIONS == 1:
            self._rotate()
        rotated = self.row_axes.T @ gradient @ self.column_axes
        mean = self.mean.lerp_(rotated, 1 - _MOMENTUM) / (1 - _MOMENTUM**step)
        variance = self.variance.lerp_(rotated.square(), 1 - _DECAY) / (1 - _DECAY**step)
        return self.row_axes @ (mean / (variance.sqrt() + 1e-9)) @ self.column_axes.T

    def _rotate(self) -> None:
        """Finds the axes afresh. They come in order of size, so the variances still fit them."""
        rows, columns = (
            torch.linalg.eigh(covariance.double()).eigenvectors.float()
            for covariance in (self.row_covariance, self.column_covariance)
        )
        self.mean = rows.T @ self.row_axes @ self.mean @ self.column_axes.T @ columns
        self.row_axes, self.column_axes = rows, columns
