"""Checks random hands of hold'em against PokerKit: each legal action, and each payout.

    python -m benchmarks.oracles.holdem [--hands 100000] [--progress FILE]

With `--progress`, a run that was stopped goes on from where it was.
"""

import argparse
import json
from collections import Counter
from importlib.metadata import version
from pathlib import Path

from benchmarks.common import announce, verdict
from tests.support.pokerkit_hands import Disagreement, compare_hand

_TARGET = 100_000
_HANDS_PER_SAVE = 500


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--hands", type=int, default=_TARGET)
    parser.add_argument("--progress", type=Path, help="a JSON file that keeps the counts so far")
    arguments = parser.parse_args()
    announce(f"Hold'em against PokerKit {version('pokerkit')}")
    progress, seen, faults = arguments.progress, Counter[str](), list[str]()
    if progress and progress.exists():
        counts, faults = json.loads(progress.read_text())
        seen.update(counts)
    while (seed := seen["hands"]) < arguments.hands:
        try:
            seen.update(compare_hand(seed))
        except Disagreement as fault:
            seen["hands"] += 1
            faults.append(str(fault))
        if progress and seen["hands"] % _HANDS_PER_SAVE == 0:
            unfinished = progress.with_suffix(".part")
            unfinished.write_text(json.dumps([seen, faults]))
            unfinished.replace(progress)
    print(*(f"{count:>9,} {what}" for what, count in sorted(seen.items())), *faults, sep="\n")
    hands = seen["hands"]
    is_met = hands >= _TARGET and not faults
    verdict("Hands that agree", f"{hands - len(faults):,} of {hands:,}", f"{_TARGET:,}", is_met)


if __name__ == "__main__":
    main()
