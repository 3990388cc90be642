"""The training data: the newest labelled samples, which other processes keep making from seeds."""

import os
from collections import deque
from concurrent.futures import Future, ProcessPoolExecutor
from multiprocessing import get_context

import torch
from torch import Tensor

from ai.training.chess.features import labels_of
from ai.training.chess.self_play import make_samples
from ai.training.chess.teacher import Teacher

_LABELLED_AT_ONCE = 100_000


def labelled(memory: bytearray, teacher: Teacher, device: torch.device) -> Tensor:
    samples = torch.frombuffer(memory, dtype=torch.int64).view(-1, 4).to(device)
    for part in samples.split(_LABELLED_AT_ONCE):
        labels_of(part).copy_(teacher.scores(part))
    return samples


class ReplayBuffer:
    """A ring of samples on the training device, with the samples of one seed in each slot."""

    def __init__(
        self,
        teacher: Teacher,
        device: torch.device,
        *,
        capacity: int,
        samples_per_seed: int,
        first_seed: int,
        processes: int,
    ) -> None:
        self.next_seed = self._first_seed = first_seed
        self._teacher, self._samples_per_seed = teacher, samples_per_seed
        slots = max(1, capacity // samples_per_seed)
        self._ring = torch.empty(slots, samples_per_seed, 4, dtype=torch.int64, device=device)
        self._size = torch.zeros((), dtype=torch.int64, device=device)
        # The trainer must never wait for a core.
        self._pool = ProcessPoolExecutor(processes, get_context("fork"), os.nice, (10,))
        self._pending = deque(self._order(first_seed + ahead) for ahead in range(3 * processes))

    def take_in(self, *, wait: bool = False) -> None:
        """Labels and stores the samples that are ready, in the order of their seeds."""
        while wait or self._pending[0].done():
            samples = labelled(self._pending[0].result(), self._teacher, self._ring.device)
            self._pending.append(self._order(self.next_seed + len(self._pending)))
            self._pending.popleft()
            taken = self.next_seed - self._first_seed
            self._ring[taken % len(self._ring)] = samples
            self._size.fill_(min(taken + 1, len(self._ring)) * self._samples_per_seed)
            self.next_seed, wait = self.next_seed + 1, False

    def batch(self, size: int) -> Tensor:
        """Samples drawn at random from the whole ring."""
        draws = torch.rand(size, dtype=torch.double, device=self._ring.device)
        return self._ring.view(-1, 4)[(draws * self._size).long()]

    def close(self) -> None:
        self._pool.shutdown(cancel_futures=True)

    def _order(self, seed: int) -> Future[bytearray]:
        return self._pool.submit(make_samples, seed, self._samples_per_seed)
