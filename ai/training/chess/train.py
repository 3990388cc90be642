"""Trains chess networks from random weights. Run it again with the same folder to resume.

python -m ai.training.chess.train run/ --teacher stockfish.nnue --minutes 20 --widths 512 1024
"""

import argparse
import contextlib
import os
import time
from collections.abc import Callable
from pathlib import Path

import torch
from torch import Tensor, nn

from ai.training.chess.features import features_of, labels_of
from ai.training.chess.model import KING_BUCKET_OF, Model, tiles_of
from ai.training.chess.replay_buffer import ReplayBuffer, labelled
from ai.training.chess.self_play import make_samples
from ai.training.chess.teacher import Teacher

CENTIPAWNS_PER_LOGIT = 140
_WARM_UP_STEPS = 500
_STEPS_PER_ROUND = 25
_HELD_OUT_SEED = 0


def loss_of(scores: Tensor, labels: Tensor) -> Tensor:
    """The squared error in expected result, so that misjudging a decided position costs little.

    A second, flatter curve keeps some interest in those, or a won game would make no progress.
    """

    def error(scale: int) -> Tensor:
        return ((scores / scale).sigmoid() - (labels / scale).sigmoid()).square().sum()

    return error(CENTIPAWNS_PER_LOGIT) + 0.5 * error(4 * CENTIPAWNS_PER_LOGIT)


class Trainer:
    """Networks of several widths, which learn from the same batches so that they can be compared."""

    def __init__(self, widths: list[int], device: torch.device) -> None:
        self.on_gpu = device.type == "cuda"
        self.models = nn.ModuleList(map(Model, widths)).to(device)
        self.rate = torch.zeros((), device=device)
        self.optimiser = torch.optim.AdamW(
            self.models.parameters(), self.rate, (0.9, 0.995), fused=True, capturable=self.on_gpu
        )
        self._king_bucket_of = torch.tensor(list(KING_BUCKET_OF), device=device)
        self._losses = torch.compile(self.losses, dynamic=False, disable=not self.on_gpu)
        self._clip = torch.compile(self._clip_weights, disable=not self.on_gpu)

    def losses(self, samples: Tensor, labels: Tensor) -> Tensor:
        dtype = torch.bfloat16 if self.on_gpu else torch.float
        tiles = tiles_of(features_of(samples), self._king_bucket_of, dtype)
        return torch.stack([loss_of(model(tiles), labels) for model in self.models])

    def stepper(self, next_batch: Callable[[], Tensor]) -> Callable[[], None]:
        """A function that takes one step. On a GPU, it replays a recording of the step's kernels."""

        def step() -> None:
            samples = next_batch()
            self.optimiser.zero_grad()
            self._losses(samples, labels_of(samples).float()).sum().backward()
            self.optimiser.step()
            self._clip()

        if not self.on_gpu:
            return step
        graph, stream = torch.cuda.CUDAGraph(), torch.cuda.Stream()
        torch.cuda.synchronize()
        with torch.cuda.stream(stream):
            for _ in range(3):  # Compiling cannot be recorded.
                step()
        with torch.cuda.graph(graph, stream=stream):
            step()
        return graph.replay

    def save(self, folder: Path, progress: dict[str, float]) -> None:
        state = {"models": self.models.state_dict(), "optimiser": self.optimiser.state_dict()}
        torch.save(state | {"progress": progress}, folder / "checkpoint.new")
        (folder / "checkpoint.new").replace(folder / "checkpoint.pt")
        for model in self.models:
            (folder / f"network{model.width}.bin").write_bytes(model.encode())

    def resume(self, folder: Path) -> dict[str, float]:
        """The progress of the run in `folder`, which may be a new one."""
        if not (folder / "checkpoint.pt").exists():
            return {"seconds": 0, "steps": 0, "next_seed": _HELD_OUT_SEED + 1}
        state = torch.load(folder / "checkpoint.pt", self.rate.device)
        self.models.load_state_dict(state["models"])
        self.optimiser.load_state_dict(state["optimiser"])
        self.optimiser.param_groups[0]["lr"] = self.rate
        return dict(state["progress"])

    def _clip_weights(self) -> None:
        for model in self.models:
            model.clip()


def train(settings: argparse.Namespace) -> None:
    device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
    torch.manual_seed(0)
    settings.folder.mkdir(parents=True, exist_ok=True)
    teacher, trainer = Teacher(settings.teacher, device), Trainer(settings.widths, device)
    progress = trainer.resume(settings.folder)
    buffer = ReplayBuffer(
        teacher,
        device,
        capacity=round(settings.buffer * 1e6),
        samples_per_seed=settings.samples_per_seed,
        first_seed=int(progress["next_seed"]),
        processes=settings.processes,
    )
    with contextlib.closing(buffer):
        held_out = labelled(
            make_samples(_HELD_OUT_SEED, settings.samples_per_seed), teacher, device
        )
        buffer.take_in(wait=True)
        step = trainer.stepper(lambda: buffer.batch(settings.batch))
        start, saved = time.monotonic() - progress["seconds"], progress["seconds"]
        while (remaining := 1 - progress["seconds"] / (60 * settings.minutes)) > 0:
            progress["steps"] += _STEPS_PER_ROUND
            trainer.rate.fill_(settings.rate * min(progress["steps"] / _WARM_UP_STEPS, remaining))
            for _ in range(_STEPS_PER_ROUND):
                step()
            buffer.take_in()
            progress.update(seconds=time.monotonic() - start, next_seed=buffer.next_seed)
            if progress["seconds"] >= min(saved + settings.save_every, 60 * settings.minutes):
                saved = progress["seconds"]
                trainer.save(settings.folder, progress)
                _report(trainer, held_out, progress, settings)


@torch.no_grad()
def _report(
    trainer: Trainer, held_out: Tensor, progress: dict[str, float], settings: argparse.Namespace
) -> None:
    parts = held_out.split(settings.batch)
    losses = sum(trainer.losses(part, labels_of(part)) for part in parts) / len(held_out)
    print(
        f"{progress['seconds']:.0f} s:",
        f"{(progress['next_seed'] - 1) * settings.samples_per_seed:,} positions,",
        f"{progress['steps'] * settings.batch:,} samples; held-out loss",
        *(f"{loss:.6f}" for loss in losses.tolist()),
        flush=True,
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="for the checkpoint and the networks")
    parser.add_argument("--teacher", type=Path, required=True, help="Stockfish 15.1's network")
    parser.add_argument("--minutes", type=float, required=True, help="in all, over every restart")
    parser.add_argument("--widths", type=int, nargs="+", default=[1024])
    parser.add_argument("--rate", type=float, default=0.002, help="it falls evenly to 0")
    parser.add_argument("--batch", type=int, default=65_536)
    parser.add_argument("--buffer", type=float, default=200, help="millions of samples, 32 MB each")
    parser.add_argument("--samples-per-seed", type=int, default=500_000)
    parser.add_argument("--processes", type=int, default=max(1, (os.cpu_count() or 1) - 1))
    parser.add_argument("--save-every", type=float, default=60, help="seconds")
    train(parser.parse_args())


if __name__ == "__main__":
    main()
