"""A file of labelled positions."""

from pathlib import Path
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

OWNERSHIP_ONE = 127
ILLEGAL = -1000.0


class Labels(NamedTuple):
    """Positions of one size, a row for each. The labels are for the side to move."""

    features: NDArray[np.uint32]
    policy: NDArray[np.float16]
    """The logit of each point and then of the pass, or `ILLEGAL`."""
    ownership: NDArray[np.int8]
    komi: NDArray[np.float32]
    """What the side to move adds to its area."""
    win_rate: NDArray[np.float32]
    lead: NDArray[np.float32]

    @classmethod
    def join(cls, parts: list[Self]) -> Self:
        return cls._make(np.concatenate(arrays) for arrays in zip(*parts, strict=True))

    @classmethod
    def load(cls, path: Path) -> Self:
        with np.load(path) as arrays:
            return cls(**arrays)

    def save(self, path: Path) -> None:
        """The file appears whole or not at all, so a run can be stopped at any time."""
        unfinished = path.with_suffix(".part")
        with unfinished.open("wb") as file:
            np.savez(file, **self._asdict())
        unfinished.replace(path)

    def rows(self, chosen: NDArray[np.int64]) -> Self:
        return self._make(array[chosen] for array in self)

    @property
    def size(self) -> int:
        return round(self.features.shape[1] ** 0.5)
