"""Trains the race and the contact network on the positions that label.py made.

    python -m ai.training.backgammon.train ../labels --out ../large_weights.bin

It needs the `training` extra, Cython and a C compiler. It keeps a checkpoint for each network
beside the labels, so the same command resumes. The defaults made the weights that are shipped.
"""

import argparse
import time
from pathlib import Path
from types import ModuleType

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor, nn

from ai.training.backgammon.compiling import compiled
from ai.training.backgammon.label import CERTAIN, LABELLED
from ai.training.backgammon.soap import Soap

_HIDDEN = 128
_BATCH = 4096
_HELD_OUT = 16 * _BATCH
_STEPS_BETWEEN_CHECKPOINTS = 1000
_WARM_UP_STEPS = 100
_POINTS = torch.tensor([-3.0, -2, -1, 1, 2, 3])
_EQUITY_WEIGHT = 1.0
_WEIGHT_DECAY = 0.01


class Network(nn.Module):
    """The same layers as large_network.py computes. One input is always 1, and is the bias."""

    def __init__(self, inputs: int) -> None:
        super().__init__()
        self.first = nn.Linear(inputs, 2 * _HIDDEN, bias=False)
        self.second = nn.Linear(2 * _HIDDEN, _HIDDEN)
        self.outputs = nn.Linear(_HIDDEN, len(_POINTS), bias=False)

    def forward(self, inputs: Tensor) -> Tensor:
        logits: Tensor = self.outputs(self.second(self.first(inputs).relu_()).relu_())
        return logits

    def as_bytes(self) -> bytes:
        halves = [half.T for half in self.first.weight.split(_HIDDEN)]
        parts = [*halves, self.second.weight.T, self.second.bias, self.outputs.weight]
        return (
            torch.cat([part.flatten() for part in parts]).detach().numpy().astype("<f2").tobytes()
        )


class Trainer:
    """Trains one network. The first positions are held out, to measure it."""

    def __init__(self, encoding: ModuleType, rows: NDArray[np.uint8], rate: float) -> None:
        self._encoding, self._rows, self._rate = encoding, rows, rate
        self._inputs = np.empty((_BATCH, encoding.INPUT_COUNT), np.float32)
        self._is_ruled_out = np.empty((_BATCH, len(_POINTS)), np.uint8)
        self.network = Network(encoding.INPUT_COUNT)
        self._matrices = [torch.atleast_2d(each.data) for each in self.network.parameters()]
        self._optimisers = [Soap(*matrix.shape) for matrix in self._matrices]

    def train(self, steps: int, checkpoint: Path) -> None:
        parts = self.network, *self._optimisers
        done = 0
        if checkpoint.exists():
            done, states = torch.load(checkpoint)
            for part, state in zip(parts, states, strict=True):
                part.load_state_dict(state)
        for step in range(done + 1, steps + 1):
            self._step(step, min(step / _WARM_UP_STEPS, 1 - (step - 1) / steps))
            if step % _STEPS_BETWEEN_CHECKPOINTS == 0 or step == steps:
                unfinished = checkpoint.with_suffix(".part")
                torch.save((step, [part.state_dict() for part in parts]), unfinished)
                unfinished.replace(checkpoint)
                print(
                    f"{checkpoint.stem}, step {step}, {time.process_time():.0f} s: "
                    f"the equity is off by {self._held_out_error():.4f} on average",
                    flush=True,
                )

    def _step(self, step: int, share_of_rate: float) -> None:
        chosen = np.random.default_rng(step).integers(_HELD_OUT, len(self._rows), _BATCH)
        cross_entropy, equity_errors = self._errors(self._rows.take(chosen, axis=0))
        loss = cross_entropy + _EQUITY_WEIGHT * equity_errors.square().mean()
        gradients = torch.autograd.grad(loss, list(self.network.parameters()))
        rate = self._rate * share_of_rate
        for matrix, gradient, soap in zip(self._matrices, gradients, self._optimisers, strict=True):
            matrix -= rate * (soap(gradient.view_as(matrix), step) + _WEIGHT_DECAY * matrix)

    @torch.no_grad()
    def _held_out_error(self) -> float:
        batches = np.split(self._rows[:_HELD_OUT], _HELD_OUT // _BATCH)
        return torch.cat([self._errors(batch)[1] for batch in batches]).abs().mean().item()

    def _errors(self, rows: NDArray[np.uint8]) -> tuple[Tensor, Tensor]:
        self._encoding.encode(rows, self._inputs, self._is_ruled_out)
        is_ruled_out = torch.from_numpy(self._is_ruled_out).bool()
        # The labels are the roller's, and a network speaks for the side that has moved.
        labels = rows.view(LABELLED)["chances"][:, 0, ::-1].astype(np.float32) / CERTAIN
        targets = torch.from_numpy(labels).masked_fill(is_ruled_out, 0)
        logits = self.network(torch.from_numpy(self._inputs)).masked_fill(is_ruled_out, -30)
        logs = logits.T.contiguous().log_softmax(0).T  # Torch is slow along so short a last axis.
        return -(targets * logs).sum() / len(rows), (logs.exp() - targets) @ _POINTS


def read_rows(folder: Path, encoding: ModuleType, contact: bool) -> NDArray[np.uint8]:
    parts = []
    for path in sorted(folder.glob("*.labels")):
        rows = np.fromfile(path, np.uint8).reshape(-1, LABELLED.itemsize)
        found = np.empty(len(rows), np.uint8)
        encoding.find_contact(rows, found)
        parts.append(rows[found == contact])
    if sum(map(len, parts)) <= _HELD_OUT:
        raise SystemExit(f"{folder} has too few positions; make more with label.py")
    return np.concatenate(parts)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("folder", type=Path, help="of the labels")
    parser.add_argument("--out", type=Path, required=True, help="the file for the weights")
    parser.add_argument("--race-steps", type=int, default=2500)
    parser.add_argument("--contact-steps", type=int, default=12_000)
    parser.add_argument("--rate", type=float, default=0.006)
    options = parser.parse_args()
    torch.manual_seed(1)
    torch.set_flush_denormal(True)
    encoding, weights = compiled("encoding"), b""
    for name, steps in ("race", options.race_steps), ("contact", options.contact_steps):
        rows = read_rows(options.folder, encoding, contact=name == "contact")
        trainer = Trainer(encoding, rows, options.rate)
        trainer.train(steps, options.folder / f"{name}-{steps}.checkpoint")
        weights += trainer.network.as_bytes()
    options.out.write_bytes(weights)


if __name__ == "__main__":
    main()
