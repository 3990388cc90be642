"""The training data: the newest labelled samples, which other processes keep making from seeds."""

import functools
from collections import deque
from concurrent.futures import Future, ProcessPoolExecutor
from pathlib import Path

import torch
from torch import Tensor

from ai.training.chess.self_play import make_samples
from ai.training.chess.teacher import Teacher


def labelled_samples(teacher: Path, seed: int, count: int) -> bytearray:
    samples = make_samples(seed, count)
    _load_teacher(teacher).label(samples)
    return samples


def as_tensor(samples: bytearray) -> Tensor:
    return torch.frombuffer(samples, dtype=torch.int64).view(-1, 4)


@functools.cache
def _load_teacher(path: Path) -> Teacher:
    return Teacher(path.read_bytes())


class ReplayBuffer:
    """A ring of samples on the training device, with the samples of one seed in each slot."""

    def __init__(
        self,
        teacher: Path,
        device: torch.device,
        *,
        capacity: int,
        samples_per_seed: int,
        first_seed: int,
        processes: int,
    ) -> None:
        self.next_seed = self._first_seed = first_seed
        self._teacher, self._samples_per_seed = teacher, samples_per_seed
        self._pool = ProcessPoolExecutor(processes)
        self._pending = deque(self._order(first_seed + ahead) for ahead in range(3 * processes))
        slots = max(1, capacity // samples_per_seed)
        self._ring = torch.empty(slots, samples_per_seed, 4, dtype=torch.int64, device=device)
        self._size = torch.zeros((), dtype=torch.int64, device=device)

    def take_in(self, *, wait: bool = False) -> None:
        """Stores the samples that are ready, in the order of their seeds."""
        while wait or self._pending[0].done():
            self._pending.append(self._order(self.next_seed + len(self._pending)))
            taken = self.next_seed - self._first_seed
            self._ring[taken % len(self._ring)] = as_tensor(self._pending.popleft().result())
            self._size.fill_(min(taken + 1, len(self._ring)) * self._samples_per_seed)
            self.next_seed, wait = self.next_seed + 1, False

    def __len__(self) -> int:
        return int(self._size)

    def batch(self, size: int) -> Tensor:
        """Samples drawn at random from the whole ring."""
        draws = torch.rand(size, dtype=torch.double, device=self._ring.device)
        return self._ring.view(-1, 4).index_select(0, (draws * self._size).long())

    def close(self) -> None:
        self._pool.shutdown(cancel_futures=True)

    def _order(self, seed: int) -> Future[bytearray]:
        return self._pool.submit(labelled_samples, self._teacher, seed, self._samples_per_seed)
