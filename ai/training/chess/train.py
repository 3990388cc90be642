"""Trains chess networks, on a GPU if there is one. The same command resumes a run.

python -m ai.training.chess.train run/ --teacher stockfish.nnue --minutes 600 --widths 512
"""

import argparse
import contextlib
import os
import time
from pathlib import Path

import torch

from ai.training.chess.model import Model
from ai.training.chess.replay_buffer import ReplayBuffer, as_tensor, labelled_samples
from ai.training.chess.trainer import Trainer

_WARM_UP_STEPS = 300
_STEPS_PER_ROUND = 10
_HELD_OUT_SEED = 0


def train(settings: argparse.Namespace) -> None:
    device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
    torch.set_num_threads(1)  # The other cores make samples.
    torch.manual_seed(0)
    settings.folder.mkdir(parents=True, exist_ok=True)
    trainer = Trainer([Model(width, settings.start) for width in settings.widths], device)
    progress = {"seconds": 0.0, "steps": 0, "next_seed": settings.first_seed}
    progress |= trainer.resume(settings.folder)
    buffer = ReplayBuffer(
        settings.teacher,
        device,
        capacity=round(settings.buffer * 1e6),
        samples_per_seed=settings.samples_per_seed,
        first_seed=int(progress["next_seed"]),
        processes=settings.processes,
    )
    with contextlib.closing(buffer):
        held_out = labelled_samples(settings.teacher, _HELD_OUT_SEED, settings.samples_per_seed)

        def report() -> None:
            seeds = progress["next_seed"] - settings.first_seed
            losses = trainer.mean_losses(as_tensor(held_out).to(device))
            print(
                f"{progress['seconds']:.0f} s: {seeds * settings.samples_per_seed:,} positions,",
                f"{progress['steps'] * settings.batch:,} samples; held-out loss",
                *(f"{loss:.6f}" for loss in losses),
                flush=True,
            )

        report()
        # With too few samples, the first steps would learn them by heart.
        while len(buffer) < 1e6 * min(settings.first_fill, settings.buffer / 2):
            buffer.take_in(wait=True)
        step = trainer.stepper(lambda: buffer.batch(settings.batch))
        start, saved = time.monotonic() - progress["seconds"], progress["seconds"]
        while (remaining := 1 - progress["seconds"] / (60 * settings.minutes)) > 0:
            progress["steps"] += _STEPS_PER_ROUND
            trainer.rate.fill_(settings.rate * min(progress["steps"] / _WARM_UP_STEPS, remaining))
            for _ in range(_STEPS_PER_ROUND):
                step()
            if trainer.on_gpu:
                torch.cuda.synchronize()  # Or steps would queue far ahead of the clock.
            buffer.take_in()
            progress.update(seconds=time.monotonic() - start, next_seed=buffer.next_seed)
            if progress["seconds"] >= min(saved + settings.save_every, 60 * settings.minutes):
                saved = progress["seconds"]
                trainer.save(settings.folder, progress)
                report()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="for the checkpoint and the networks")
    parser.add_argument("--teacher", type=Path, required=True, help="Stockfish 15.1's network")
    parser.add_argument("--minutes", type=float, required=True, help="in all, over every restart")
    parser.add_argument("--widths", type=int, nargs="+", default=[512], help="multiples of 256")
    parser.add_argument("--start", type=Path, help="a network to go on from, perhaps narrower")
    parser.add_argument("--first-seed", type=int, default=1, help="0 is held out")
    parser.add_argument("--rate", type=float, default=0.002, help="it falls evenly to 0")
    parser.add_argument("--batch", type=int, default=32_768)
    parser.add_argument("--buffer", type=float, default=300, help="millions of samples, 32 MB each")
    parser.add_argument("--first-fill", type=float, default=3, help="millions, before any step")
    parser.add_argument("--samples-per-seed", type=int, default=500_000)
    parser.add_argument("--processes", type=int, default=max(1, (os.cpu_count() or 1) - 1))
    parser.add_argument("--save-every", type=float, default=120, help="seconds")
    train(parser.parse_args())


if __name__ == "__main__":
    main()
