"""Computes the table of checkers endings: `python ai/training/checkers/tablebase.py`."""

import itertools
import sys

from plyhall_ai.games.checkers.retrograde import RetrogradeAnalysis
from plyhall_ai.games.checkers.tablebase import TABLEBASE_FILE, pack


def main() -> None:
    analysis = RetrogradeAnalysis()
    for plies in itertools.count():
        settled = analysis.settle(plies)
        print(f"{settled} positions end in {plies} plies", file=sys.stderr)
        if not settled:
            break
    analysis.smooth()
    TABLEBASE_FILE.write_bytes(pack(bytes(analysis.table)))


if __name__ == "__main__":
    main()
