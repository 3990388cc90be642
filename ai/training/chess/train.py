"""Trains the network on files of labelled positions, and writes it in whole numbers.

python -m ai.training.chess.train positions.bin --out ai/plyhall_ai/games/chess/nnue/network.bin
"""

import argparse
import math
from collections.abc import Iterator
from pathlib import Path

import numpy as np

from ai.training.chess.gradient import SHAPES, WHOLE_ONES, add_slopes

BATCH = 8192
HELD_OUT = 100_000
# An output weight times a hidden unit must fit 16 bits, and so must a full board's sum.
LARGEST_WEIGHT = 1.98


class Adam:
    def __init__(self, size: int) -> None:
        self._mean, self._spread = np.zeros((2, size), np.float32)
        self._steps = 0

    def step(self, weights: np.ndarray, slopes: np.ndarray, rate: float) -> None:
        self._steps += 1
        self._mean += 0.1 * (slopes - self._mean)
        self._spread += 0.002 * (slopes * slopes - self._spread)
        unbiased = math.sqrt(1 - 0.998**self._steps) / (1 - 0.9**self._steps)
        weights *= 1 - 0.01 * rate
        weights -= rate * unbiased * self._mean / (np.sqrt(self._spread) + 1e-5)
        np.clip(weights, -LARGEST_WEIGHT, LARGEST_WEIGHT, out=weights)


def read_samples(paths: list[Path]) -> np.ndarray:
    """One element a sample."""
    return np.concatenate([np.fromfile(path, "V32") for path in paths])


def batches(samples: np.ndarray, chooser: np.random.Generator) -> Iterator[np.ndarray]:
    while True:
        order = chooser.permutation(len(samples))
        for start in range(0, len(order) - BATCH, BATCH):
            yield samples.take(order[start : start + BATCH]).view(np.uint8)


def first_weights(chooser: np.random.Generator) -> np.ndarray:
    features = chooser.normal(0, 0.04, SHAPES["features"])
    features[:, -1] = 0.15
    # Every stage starts alike, so that the rare ones share the hidden units of the common ones.
    stages, width = SHAPES["outputs"]
    outputs = np.tile(chooser.normal(0, 0.03, width), stages)
    return np.concatenate([features.ravel(), outputs, np.zeros(stages)])


def aligned(values: np.ndarray) -> np.ndarray:
    """A copy that begins on a cache line, so that no vector load spans two."""
    room = np.empty(len(values) + 16, np.float32)
    copy = room[-room.ctypes.data % 64 // 4 :][: len(values)]
    copy[:] = values
    return copy


def scales() -> np.ndarray:
    return np.concatenate(
        [np.full(shape, WHOLE_ONES[name]).ravel() for name, shape in SHAPES.items()]
    )


def file_order() -> np.ndarray:
    """Which weight stands at each place in the file, where a feature's row is in one piece."""
    places, size = np.arange(len(scales())), math.prod(SHAPES["features"])
    places[:size] = places[:size].reshape(SHAPES["features"]).transpose(1, 0, 2).flatten()
    return places


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("samples", type=Path, nargs="+")
    parser.add_argument("--out", type=Path, required=True)
    parser.add_argument("--start", type=Path, help="go on from this network")
    parser.add_argument("--millions", type=float, default=150, help="samples to learn from")
    parser.add_argument("--rate", type=float, default=0.004)
    arguments = parser.parse_args()

    chooser, samples = np.random.default_rng(0), read_samples(arguments.samples)
    held_out, samples = samples[:HELD_OUT].view(np.uint8), samples[HELD_OUT:]
    weights = first_weights(chooser)
    if arguments.start:
        weights[file_order()] = np.fromfile(arguments.start, "<i2") / scales()
    weights, slopes, adam, errors = aligned(weights), aligned(weights), Adam(len(weights)), []
    steps = round(arguments.millions * 1e6 / BATCH)
    for step, batch in zip(range(1, steps + 1), batches(samples, chooser), strict=False):
        slopes.fill(0)
        errors.append(add_slopes(batch, weights, slopes))
        adam.step(weights, slopes, arguments.rate * min(step / 100, 1.005 - step / steps))
        if step % 1000 == 0 or step == steps:
            unseen = add_slopes(held_out, weights, slopes)
            print(
                f"{step}/{steps}: error {np.mean(errors[-100:]):.5f}, unseen {unseen:.5f}",
                flush=True,
            )
            np.round(weights * scales())[file_order()].astype("<i2").tofile(arguments.out)


if __name__ == "__main__":
    main()
