"""Ranks all 133,784,560 hands of seven cards, beside the C function in phevaluator's wheel.

One compiled loop calls each evaluator in turn, so both start from seven card numbers.
"""

import ctypes
import importlib
import platform
import subprocess
import sys
import sysconfig
import tempfile
import time
from itertools import pairwise
from pathlib import Path
from types import ModuleType

import numpy as np
from phevaluator import _pheval

from benchmarks.common import announce, program, verdict
from plyhall_games.builtin.holdem.cards import DECK
from plyhall_games.builtin.holdem.evaluator import count_categories

KNOWN_COUNTS = [23294460, 58627800, 31433400, 6461620, 6180020, 4047644, 3473184, 224848, 41584]
_THEIR_LIMITS = [7463, 6186, 3326, 2468, 1610, 1600, 323, 167, 11, 1]
"""Where each category begins among phevaluator's ranks, in which 1 is the best."""


def compiled_loop(folder: str) -> ModuleType:
    """It has the flags of the shipped modules."""
    source, c_file = Path(__file__).with_name("evaluator_loop.pyx"), f"{folder}/evaluator_loop.c"
    cython = [sys.executable, "-m", "cython", "-3", "-Igames", "--module-name=evaluator_loop"]
    subprocess.run([*cython, source, "-o", c_file], check=True)
    flags = ["-O3", "-shared", "-fPIC", "-Igames", f"-I{sysconfig.get_path('include')}"]
    flags += ["-mpopcnt"] if platform.machine() == "x86_64" else []
    subprocess.run(
        [program("gcc"), *flags, c_file, "-o", f"{folder}/evaluator_loop.so"], check=True
    )
    sys.path.append(folder)
    return importlib.import_module("evaluator_loop")


def main() -> None:
    announce("Ranking every hand of seven cards")
    with tempfile.TemporaryDirectory() as folder:
        loop = compiled_loop(folder)
    theirs = ctypes.cast(ctypes.CDLL(_pheval.__file__).evaluate_7cards, ctypes.c_void_p).value
    seconds, counts = [0.0, 0.0], np.zeros((2, 8192), np.int64)
    for card in DECK:
        for side, evaluator in enumerate([(loop.OURS, loop.OUR_CATEGORY_SHIFT), (theirs, 0)]):
            started = time.process_time()
            found = loop.count_results(*evaluator, card)
            seconds[side] += time.process_time() - started
            counts[side] += found
    their_counts = [counts[1, low:high].sum() for high, low in pairwise(_THEIR_LIMITS)]
    started = time.process_time()
    shipped = count_categories(7)
    inlined = time.process_time() - started
    agree = counts[0, :9].tolist() == their_counts == shipped == KNOWN_COUNTS
    verdict("categories", f"{sum(shipped):,} hands", "the known counts", agree)
    ours, peer, alone = (sum(KNOWN_COUNTS) / each / 1e6 for each in (*seconds, inlined))
    figure = f"{ours:.0f} million a second of CPU, or {alone:.0f} inlined; phevaluator {peer:.0f}"
    verdict("speed", figure, "at least as fast", ours >= peer)


if __name__ == "__main__":
    main()
