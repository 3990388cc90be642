"""Computes the table of checkers endings: `python ai/training/checkers/tablebase.py`."""

import itertools
import sys

from plyhall_ai.games.checkers.retrograde import Induction
from plyhall_ai.games.checkers.tablebase import ENDGAMES_FILE, pack


def main() -> None:
    induction = Induction()
    for plies in itertools.count():
        settled = induction.settle(plies)
        print(f"{settled} positions end in {plies} plies", file=sys.stderr)
        if not settled:
            break
    induction.smooth()
    ENDGAMES_FILE.write_bytes(pack(bytes(induction.table)))


if __name__ == "__main__":
    main()
