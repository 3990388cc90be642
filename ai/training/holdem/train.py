"""Trains the hold'em blueprints. Run it again to go on from where it stopped.

python -m ai.training.holdem.train FOLDER [NAME...] [--millions N]
"""

import argparse
import time
from pathlib import Path
from typing import Any

import numpy as np

from ai.training.holdem.deals import make_pool
from plyhall_ai.games.holdem.betting import ALL_IN, BetSizes
from plyhall_ai.games.holdem.blueprint import BLUEPRINTS, FOLDER, Blueprint
from plyhall_ai.games.holdem.dealers import PoolDealer
from plyhall_ai.games.holdem.sampled_cfr import SampledCfr

MILLIONS = {
    "6-seats-100bb": 120,
    "2-seats-100bb": 80,
    "2-seats-14bb": 20,
    "2-seats-25bb": 20,
    "2-seats-50bb": 20,
    "2-seats-200bb": 20,
    "6-seats-16bb": 30,
    "6-seats-40bb": 40,
}
"""The iterations behind each shipped blueprint."""

_BOARDS = 1_500_000
_BATCH = 100_000
_SECONDS_TO_CHECKPOINT = 60
_MIN_VISITS = 8_000
"""A decision with fewer is not shipped, since a search in play does better."""


def bet_sizes(blueprint: Blueprint) -> BetSizes:
    most = ALL_IN if blueprint.depth <= 25 else 7 if blueprint.depth <= 50 else 4
    if blueprint.seats == 2:
        preflop = [(0.5, 1, ALL_IN), (0.6, 1.2, ALL_IN), (0.7, ALL_IN)]
        flop = [(0.33, 0.8, ALL_IN), (0.7, ALL_IN), (0.6, ALL_IN)]
        later = [(0.75, ALL_IN), (0.8, ALL_IN)]
        return BetSizes(preflop, flop, later, later, max_share=most)
    preflop = [(0.6 if blueprint.depth > 25 else 0.4, ALL_IN), (1, ALL_IN), (0.6, ALL_IN)]
    later = [(0.75,), (1,)]
    return BetSizes(preflop, [(0.5,), (0.8,)], later, later, max_share=most)


def new_solver(blueprint: Blueprint, megabytes: int = 2000) -> SampledCfr:
    return SampledCfr(
        blueprint.root,
        bet_sizes(blueprint),
        blueprint.buckets,
        kept_street=blueprint.last_street,
        megabytes=megabytes,
        visits_to_grow=100,
        limp_share=0.02 if blueprint.seats == 2 else 0.04,
    )


def train(solver: SampledCfr, pool: Any, iterations: int, checkpoint: Path) -> None:
    """Each batch has its own seed, so stopping and resuming changes nothing."""
    if checkpoint.exists():
        with np.load(checkpoint) as saved:
            solver.restore(saved)
    while solver.iterations < iterations:
        due = time.process_time() + _SECONDS_TO_CHECKPOINT
        while solver.iterations < iterations and time.process_time() < due:
            solver.run(PoolDealer(pool, seed=solver.iterations), _BATCH)
        _save(checkpoint, solver.checkpoint())
        print(
            f"{checkpoint.stem}: {solver.iterations:,} iterations, {solver.node_count:,} nodes, "
            f"{time.process_time():.0f} s of CPU so far",
            flush=True,
        )


def _save(path: Path, arrays: dict[str, Any]) -> None:
    unfinished = path.with_suffix(".part.npz")
    np.savez(unfinished, **arrays)
    unfinished.replace(path)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="where the deals and the checkpoints are kept")
    parser.add_argument("names", nargs="*", help=f"any of {', '.join(MILLIONS)}; default: all")
    parser.add_argument("--millions", type=int, help="iterations in all; default: as shipped")
    parser.add_argument("--out", type=Path, default=FOLDER, help="default: the shipped blueprints")
    arguments = parser.parse_intermixed_args()
    if unknown := set(arguments.names) - set(MILLIONS):
        parser.error(f"there is no blueprint {', '.join(sorted(unknown))}")

    for folder in (arguments.folder, arguments.out):
        folder.mkdir(parents=True, exist_ok=True)
    deals = arguments.folder / "deals.npz"
    if not deals.exists():
        _save(deals, {"pool": make_pool(_BOARDS, seed=0)})
    pool, by_name = np.load(deals)["pool"], {each.name: each for each in BLUEPRINTS}
    for name in arguments.names or MILLIONS:
        solver, millions = new_solver(by_name[name]), arguments.millions or MILLIONS[name]
        train(solver, pool, millions * 10**6, arguments.folder / f"{name}.npz")
        path = by_name[name].save(solver.strategy(_MIN_VISITS), arguments.out)
        print(f"{path}: {path.stat().st_size:,} bytes", flush=True)


if __name__ == "__main__":
    main()
