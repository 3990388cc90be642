"""The training data: the newest labelled samples, which other processes keep making from seeds."""

import functools
import tempfile
from collections import deque
from concurrent.futures import Future, ProcessPoolExecutor
from pathlib import Path

import torch
from torch import Tensor

from ai.training.chess.dense_teacher import DenseTeacher
from ai.training.chess.self_play import make_samples
from ai.training.chess.teacher import Teacher

_SEEDS_AHEAD = 30  # For each process: enough to keep it busy while a GPU's step is compiled.


def labelled_samples(teacher: Path, seed: int, count: int) -> bytearray:
    samples = make_samples(seed, count)
    _load_teacher(teacher).label(samples)
    return samples


def as_tensor(samples: bytearray) -> Tensor:
    return torch.frombuffer(samples, dtype=torch.int64).view(-1, 4)


@functools.cache
def _load_teacher(path: Path) -> Teacher:
    return Teacher(path.read_bytes())


def _write_samples(file: Path, teacher: Path | None, seed: int, count: int) -> Path:
    """Through a pipe, the samples would keep this process waiting for the trainer's GIL."""
    samples = make_samples(seed, count)
    if teacher:
        _load_teacher(teacher).label(samples)
    file.write_bytes(samples)
    return file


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
        on_gpu = device.type == "cuda"
        self.next_seed = self._first_seed = first_seed
        self._cpu_teacher = None if on_gpu else teacher
        self._samples_per_seed = samples_per_seed
        self._folder = tempfile.TemporaryDirectory()
        self._pool = ProcessPoolExecutor(processes)
        seeds = range(first_seed, first_seed + _SEEDS_AHEAD * processes)
        self._pending = deque(map(self._order, seeds))
        self._gpu_teacher = DenseTeacher(teacher.read_bytes(), device) if on_gpu else None
        slots = max(1, capacity // samples_per_seed)
        self._ring = torch.empty(slots, samples_per_seed, 4, dtype=torch.int64, device=device)
        self._size = torch.zeros((), dtype=torch.int64, device=device)

    def take_in(self, *, wait: bool = False) -> None:
        """Stores the samples of the next seed, if they are ready."""
        if not (wait or self._pending[0].done()):
            return
        self._pending.append(self._order(self.next_seed + len(self._pending)))
        taken, file = self.next_seed - self._first_seed, self._pending.popleft().result()
        slot = self._ring[taken % len(self._ring)]
        slot.copy_(torch.from_file(str(file), size=slot.numel(), dtype=slot.dtype).view_as(slot))
        file.unlink()
        if self._gpu_teacher:
            self._gpu_teacher.label(slot)
        self._size.fill_(min(taken + 1, len(self._ring)) * self._samples_per_seed)
        self.next_seed += 1

    def __len__(self) -> int:
        return int(self._size)

    def batch(self, size: int) -> Tensor:
        """Samples drawn at random from the whole ring."""
        draws = torch.rand(size, dtype=torch.double, device=self._ring.device)
        return self._ring.view(-1, 4).index_select(0, (draws * self._size).long())

    def close(self) -> None:
        self._pool.shutdown(cancel_futures=True)
        self._folder.cleanup()

    def _order(self, seed: int) -> Future[Path]:
        file = Path(self._folder.name, str(seed))
        return self._pool.submit(
            _write_samples, file, self._cpu_teacher, seed, self._samples_per_seed
        )
