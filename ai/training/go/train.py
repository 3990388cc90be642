"""Trains the Go network on a folder of labels. The same command resumes a run that was stopped."""

import argparse
import copy
import time
from pathlib import Path

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from ai.training.go.batches import Batches, input_planes, load_by_size
from ai.training.go.labels import ILLEGAL, OWNERSHIP_ONE, Labels
from ai.training.go.model import MAX_WEIGHT, Model
from ai.training.go.muon import Muon
from plyhall_ai.games.go.network.network_file import NetworkHeader, decode_network

_POINTS_IN_BATCH = 6800
_POINTS_IN_REPORT = 100_000
_LOSS_WEIGHTS = {"policy": 1.0, "soft policy": 3.0, "ownership": 10.0, "lead": 1.0, "win rate": 1.0}
_SOFT_TEMPERATURE = 3
_WARM_UP, _DECAY, _AVERAGED = 0.01, 0.7, 0.02  # Fractions of the run.
_ADAM_RATE = 0.3  # Times Muon's.
_SECONDS_BETWEEN_SAVES = 60


def losses(model: Model, batch: Labels) -> dict[str, Tensor]:
    """Each is 0 for a network that agrees with the teacher."""
    predicted = model(input_planes(batch.features))
    _, policy, ownership, komi, win_rate, lead = (torch.from_numpy(each) for each in batch)
    policy, is_illegal = policy.float(), policy == ILLEGAL
    soft_policy = predicted.soft_policy.masked_fill(is_illegal[:, :-1], ILLEGAL)
    soft_target = (policy / _SOFT_TEMPERATURE)[:, :-1].masked_fill(is_illegal[:, :-1], ILLEGAL)
    lead_error = (predicted.margin + komi - lead) / batch.size
    # The margin is a sum over the points, so on a large board its gradient would swamp the others.
    lead_scale = min(1.0, (9 / batch.size) ** 2)
    return {
        "policy": _divergence(predicted.policy.masked_fill(is_illegal, ILLEGAL), policy),
        "soft policy": _divergence(soft_policy, soft_target),
        "ownership": _binary_divergence(
            2 * predicted.ownership_logit, (ownership / OWNERSHIP_ONE + 1) / 2
        ),
        "lead": lead_scale
        * functional.smooth_l1_loss(lead_error, torch.zeros_like(lead), beta=0.2),
        # The teacher's lead is used, since the komi was chosen near it and not near ours.
        "win rate": _binary_divergence(lead / predicted.spread, win_rate),
    }


def _divergence(logits: Tensor, target_logits: Tensor) -> Tensor:
    target = target_logits.clamp(min=target_logits.amax(1, keepdim=True) - 30).log_softmax(1)
    predicted = logits.clamp(min=logits.detach().amax(1, keepdim=True) - 30).log_softmax(1)
    return functional.kl_div(predicted, target, reduction="batchmean", log_target=True)


def _binary_divergence(logits: Tensor, target: Tensor) -> Tensor:
    entropy = functional.binary_cross_entropy(target, target)
    return functional.binary_cross_entropy_with_logits(logits, target) - entropy


class Run:
    """A model, its optimisers, and how far it has come."""

    def __init__(self, model: Model, folder: Path, rate: float) -> None:
        self.model, self._folder, self._rate = model, folder, rate
        hidden = [layer.weight for layer in model.layers if layer.out_features > 3]
        others = [each for each in model.parameters() if each.ndim == 1 or len(each) <= 3]
        self._muon = Muon(hidden, weight_decay=0.05)
        self._adam = torch.optim.Adam(others, betas=(0.9, 0.98), fused=True)
        self.average = copy.deepcopy(model)
        """Of the latest weights. It is what is saved, since it is good before the run has ended."""
        self._parts = model, self.average, self._muon, self._adam
        self.seconds, self.samples = 0.0, model.header.samples
        if (checkpoint := folder / "checkpoint.pt").exists():
            self.seconds, self.samples, *states = torch.load(checkpoint)
            for part, state in zip(self._parts, states, strict=True):
                part.load_state_dict(state)

    def step(self, batch: Labels, progress: float) -> None:
        rate = self._rate * min(0.05 + progress / _WARM_UP, 1, (1 - progress) / _DECAY)
        self._adam.param_groups[0]["lr"] = rate * _ADAM_RATE
        self.model.zero_grad()
        parts = losses(self.model, batch)
        torch.stack([_LOSS_WEIGHTS[name] * loss for name, loss in parts.items()]).sum().backward()
        torch.nn.utils.clip_grad_norm_(self.model.parameters(), 5, error_if_nonfinite=True)
        self._muon.step(rate)
        self._adam.step()
        for parameter in self._adam.param_groups[0]["params"]:
            parameter.data.clamp_(-MAX_WEIGHT, MAX_WEIGHT)
        self.samples += len(batch.lead)

    def update_average(self, fraction_of_run: float) -> None:
        for mean, latest in zip(self.average.parameters(), self.model.parameters(), strict=True):
            mean.data.lerp_(latest.data, min(fraction_of_run / _AVERAGED, 1))

    def save(self) -> None:
        self._folder.mkdir(parents=True, exist_ok=True)
        unfinished = self._folder / "unfinished"
        states = [part.state_dict() for part in self._parts]
        torch.save([self.seconds, self.samples, *states], unfinished)
        unfinished.replace(self._folder / "checkpoint.pt")
        unfinished.write_bytes(self.average.to_file(self.samples).encode())
        unfinished.replace(self._folder / "network.bin")


def train(run: Run, labels: dict[int, Labels], seconds: float) -> None:
    """Trains until the run has had that much CPU time, or until it is time to save."""
    rng = np.random.default_rng(run.samples)
    batches = {size: Batches(each, rng) for size, each in labels.items()}
    points = np.array([each.features.size for each in labels.values()])
    until = min(seconds, run.seconds + _SECONDS_BETWEEN_SAVES)
    while run.seconds < until:
        started = time.process_time()
        size = int(rng.choice(list(labels), p=points / points.sum()))
        run.step(batches[size].draw(_POINTS_IN_BATCH // size**2), run.seconds / seconds)
        spent = time.process_time() - started
        run.update_average(spent / seconds)
        run.seconds += spent


@torch.no_grad()
def report(run: Run, trained_on: dict[int, Labels], held_out: dict[int, Labels]) -> None:
    """Prints the losses on both sets. A gap between them means that more labels are needed."""
    print(f"{run.seconds:.0f} s, {run.samples:,} samples", flush=True)
    for size in sorted(held_out.keys() & trained_on.keys()):
        for source, labels in ("trained on", trained_on), ("held out", held_out):
            batches = Batches(labels[size], np.random.default_rng(0))
            parts = losses(run.average, batches.draw(_POINTS_IN_REPORT // size**2)).items()
            text = ", ".join(f"{name} {loss:.4f}" for name, loss in parts)
            print(f"  {size:2}, {source:10}: {text}", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("labels", type=Path)
    parser.add_argument("run", type=Path, help="a folder for the checkpoint and network.bin")
    parser.add_argument("--minutes", type=float, required=True, help="of CPU time, in all")
    parser.add_argument("--held-out", type=Path, help="labels to report the losses on")
    parser.add_argument("--start", type=Path, help="a network to go on from")
    parser.add_argument("--blocks", type=int, default=6)
    parser.add_argument("--channels", type=int, default=48, choices=[48, 96])
    parser.add_argument("--rate", type=float, default=0.004)
    arguments = parser.parse_args()
    torch.manual_seed(0)
    torch.set_flush_denormal(True)
    if not any(arguments.labels.glob("*.npz")):
        parser.error(f"{arguments.labels} holds no labels; make some with ai.training.go.label")
    held_out = load_by_size(arguments.held_out) if arguments.held_out else {}
    if arguments.start:
        model = Model.from_file(decode_network(arguments.start.read_bytes()))
    else:
        model = Model(NetworkHeader(arguments.blocks, arguments.channels))
    run = Run(model, arguments.run, arguments.rate)
    while run.seconds < 60 * arguments.minutes:
        # The folder is read afresh each time, so the labeller may still be adding to it.
        labels = load_by_size(arguments.labels)
        train(run, labels, 60 * arguments.minutes)
        run.save()
        report(run, labels, held_out)


if __name__ == "__main__":
    main()
