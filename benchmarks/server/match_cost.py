"""A match's CPU for each ply, beside that of another installation, such as an earlier release.

    python -m benchmarks.server.match_cost OTHER/.venv/bin/plyhall [--rounds N] [--games N]

Both play the same two instant engines, by turns, since the machine's speed may drift.
"""

import argparse
import statistics

from benchmarks.common import PLYHALL, announce, verdict
from benchmarks.server.matches import PlyCost, ply_cost


def describe(name: str, costs: list[PlyCost]) -> float:
    total, server, runner = (
        statistics.median(getattr(each, part) for each in costs)
        for part in ("total_ms", "server_ms", "runner_ms")
    )
    print(f"  {name}: {total:.3f} ms a ply (server {server:.3f}, runner {runner:.3f})")
    return total


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("other", help="the other installation's plyhall command")
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--games", type=int, default=60)
    parser.add_argument("--concurrency", type=int, nargs="+", default=[1, 2])
    arguments = parser.parse_args()
    announce("A match's CPU a ply")
    for concurrency in arguments.concurrency:
        ours, theirs = [], []
        for _ in range(arguments.rounds):
            ours.append(ply_cost(PLYHALL, concurrency, arguments.games))
            theirs.append(ply_cost([arguments.other], concurrency, arguments.games))
        ratio = describe("this", ours) / describe("the other", theirs)
        figure = f"{ratio:.2f} of the other's"
        verdict(
            f"instant engines at concurrency {concurrency}", figure, "0.7 or less", ratio <= 0.7
        )


if __name__ == "__main__":
    main()
