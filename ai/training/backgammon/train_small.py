"""Trains the small network of levels 1 to 7 from random weights, by playing it against itself.

    python -m ai.training.backgammon.train_small --out ai/plyhall_ai/games/backgammon/weights.bin

It needs Cython and a C compiler. The defaults made the weights that are shipped.
"""

import argparse
import random
import time
from pathlib import Path
from types import ModuleType

from ai.training.backgammon.compiling import compiled
from plyhall_ai.games.backgammon import network as networks

_ROUNDS = 200
_ROUNDS_BETWEEN_TESTS = 20
_TEST_GAMES = 4000
_FIRST_RATE, _LAST_RATE = 0.01, 0.0002


def train(loop: ModuleType, games: int, seed: int, out: Path) -> None:
    rng = random.Random(seed)
    network = networks.from_weights([rng.gauss(0, 0.05) for _ in range(networks.WEIGHT_COUNT)])
    earlier, self_play = networks.from_weights(network.weights()), loop.SelfPlay(seed)
    for done in range(1, _ROUNDS + 1):
        rate = _FIRST_RATE * (_LAST_RATE / _FIRST_RATE) ** (done / _ROUNDS)
        self_play.learn(network, games // _ROUNDS, rate)
        if done % _ROUNDS_BETWEEN_TESTS == 0:
            gain = self_play.points_per_game(network, earlier, min(_TEST_GAMES, games // _ROUNDS))
            earlier = networks.from_weights(network.weights())
            networks.save(network, out)
            print(
                f"{games * done // _ROUNDS} games, {time.process_time():.0f} s: "
                f"{gain:+.3f} points a game against the last one saved",
                flush=True,
            )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--out", type=Path, required=True, help="the file for the weights")
    parser.add_argument("--games", type=int, default=500_000)
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    if options.games < _ROUNDS:
        parser.error(f"--games must be {_ROUNDS} at least")
    train(compiled("self_play"), options.games, options.seed, options.out)


if __name__ == "__main__":
    main()
