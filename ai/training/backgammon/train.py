"""Trains the backgammon network from random weights, by playing it against itself.

    python ai/training/backgammon/train.py --out ai/plyhall_ai/games/backgammon/weights.bin

It needs Cython and a C compiler. The defaults made the weights that are shipped.
"""

import argparse
import importlib
import random
import sys
import tempfile
import time
from pathlib import Path
from types import ModuleType

from Cython.Build import cythonize
from setuptools import Distribution, Extension

from plyhall_ai.games.backgammon import network as networks

_HERE = Path(__file__).resolve().parent
_ROOTS = [str(_HERE.parents[2] / part) for part in ("games", "ai")]
_ROUNDS = 200
_ROUNDS_BETWEEN_TESTS = 20
_TEST_GAMES = 4000
_FIRST_RATE, _LAST_RATE = 0.01, 0.0002


def compiled_loop(folder: str) -> ModuleType:
    headers = [*_ROOTS, str(networks.WEIGHTS_FILE.parent)]
    source = Extension(
        "self_play", [str(_HERE / "self_play.py")], headers, extra_compile_args=["-O3"]
    )
    directives = {"language_level": 3, "cdivision": True}
    extensions = cythonize(
        [source], include_path=_ROOTS, build_dir=folder, compiler_directives=directives, quiet=True
    )
    arguments = ["-q", "build_ext", "--build-lib", folder, "--build-temp", folder]
    distribution = Distribution({"ext_modules": extensions, "script_args": arguments})
    distribution.parse_command_line()
    distribution.run_commands()
    sys.path.insert(0, folder)
    return importlib.import_module("self_play")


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
    with tempfile.TemporaryDirectory() as folder:
        train(compiled_loop(folder), options.games, options.seed, options.out)


if __name__ == "__main__":
    main()
