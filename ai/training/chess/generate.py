"""Appends labelled positions to a file. A run may be stopped at any time; give each its own seed.

python -m ai.training.chess.generate positions.bin --millions 40 --seed 1
"""

import argparse
from pathlib import Path

from ai.training.chess.self_play import SelfPlay
from ai.training.chess.teacher import Teacher, exported_network

SAMPLE_BYTES = 32
SAMPLES_AT_ONCE = 100_000


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("out", type=Path)
    parser.add_argument("--millions", type=float, default=40)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--stockfish", default="stockfish")
    arguments = parser.parse_args()
    games, teacher = SelfPlay(arguments.seed), Teacher(exported_network(arguments.stockfish))
    batch = bytearray(SAMPLE_BYTES * SAMPLES_AT_ONCE)
    with arguments.out.open("ab") as out:
        for _ in range(round(arguments.millions * 1e6 / SAMPLES_AT_ONCE)):
            games.fill(batch)
            teacher.label(batch)
            out.write(batch)
            out.flush()


if __name__ == "__main__":
    main()
