"""`plyhall solve` beside pygambit: Gambit's example games, and random two-player matrices."""

import itertools
import random
import time
from collections import Counter
from fractions import Fraction
from pathlib import Path
from typing import Any

import pygambit

from benchmarks.common import reference_data, run_parts, verdict
from benchmarks.speed.solving import solve
from plyhall_ai.solving.matrix_methods import solve_matrix
from plyhall_ai.solving.strategies.infoset_names import infoset_names
from plyhall_ai.solving.strategies.strategy import expected_values, pure
from plyhall_games.matrices.nested_lists import parse_nested_lists
from plyhall_games.trees.loading import read_tree
from plyhall_games.trees.tree import Tree

_MAX_REGRET, _MAX_SECONDS = 1e-6, 60
_RANDOM_GAMES = 500
_RANDOM_DEVIATIONS = 500


def matrix_regret(path: Path, found: dict[str, Any]) -> float:
    """The printed equilibria's greatest regret, by pygambit, as a share of the payoff range."""
    game = pygambit.read_nfg(str(path))
    profiles = (
        [list(map(Fraction, own)) for own in each["probabilities"]] for each in found["equilibria"]
    )
    regret = max(game.mixed_strategy_profile(each, rational=True).max_regret() for each in profiles)
    return float(regret) / (float(game.max_payoff - game.min_payoff) or 1)


def tree_regret(path: Path, found: dict[str, Any]) -> float:
    tree, regrets = read_tree(path), []
    try:
        game = pygambit.read_efg(str(path))
    except ValueError as error:
        game = None
        print(f"{path.name} is checked by trial, as pygambit cannot read it: {error}")
    for named in (found["strategy"], *(each["strategy"] for each in found["equilibria"][1:])):
        strategy = {
            number: [Fraction(named[tree.seats[own.seat]][name].get(move, 0)) for move in own.moves]
            for number, (own, name) in enumerate(zip(tree.sets, infoset_names(tree), strict=True))
        }
        if not (game and game.is_perfect_recall):
            regrets.append(regret_by_trial(tree, strategy))
            continue
        by_seat = [
            [strategy[number] for number, own in enumerate(tree.sets) if own.seat == seat]
            for seat in range(len(tree.seats))
        ]
        regrets.append(game.mixed_behavior_profile(by_seat, rational=True).max_regret())
    return float(max(regrets)) / (tree.payoff_range or 1)


def regret_by_trial(tree: Tree, strategy: dict[int, Any]) -> float:
    """pygambit refuses imperfect recall, so this tries every pure deviation and random others."""
    rng, gains = random.Random(0), [0.0]

    def mixture(count: int) -> list[float]:
        weights = [rng.expovariate(1) for _ in range(count)]
        return [each / sum(weights) for each in weights]

    for seat, value in enumerate(expected_values(tree, strategy)[-1]):
        sizes = {n: len(own.moves) for n, own in enumerate(tree.sets) if own.seat == seat}
        pures = itertools.product(*([pure(x, k) for x in range(k)] for k in sizes.values()))
        mixed = (map(mixture, sizes.values()) for _ in range(_RANDOM_DEVIATIONS))
        for each in itertools.chain(pures, mixed):
            deviation = strategy | dict(zip(sizes, each, strict=True))
            gains.append(expected_values(tree, deviation)[-1][seat] - value)
    return max(gains)


def files() -> None:
    paths, counts = sorted(reference_data("gambit").rglob("*.?fg")), Counter[str]()
    slowest = greatest = 0.0
    for path in paths:
        found, seconds = solve(path)
        if "refusal" in found:
            print(f"{path.name}: {found['refusal'].strip()}")
            continue
        regret = (tree_regret if path.suffix == ".efg" else matrix_regret)(path, found)
        slowest, greatest = max(slowest, seconds), max(greatest, regret)
        if regret < _MAX_REGRET and seconds < _MAX_SECONDS:
            counts.update(["solved", "exact"] if found["exact"] else ["solved"])
        else:
            print(f"{path.name}: regret {regret:.1e} in {seconds:.1f} s")
    figure = (
        f"{counts['solved']} of {len(paths)}, {counts['exact']} in exact fractions; "
        f"greatest regret {greatest:.0e} of the payoff range; slowest {slowest:.1f} s"
    )
    verdict("Gambit's files solved", figure, "95%", counts["solved"] >= 0.95 * len(paths))


def random_matrices() -> None:
    """Payoffs from a short range make many ties, and so degenerate games."""
    rng, counts, ours, theirs = random.Random(0), Counter[str](), 0.0, 0.0
    for index in range(_RANDOM_GAMES):
        rows, columns, top = rng.randint(2, 6), rng.randint(2, 6), (1, 2, 4, 9, 999)[index % 5]
        cells = [[[rng.randint(0, top) for _ in "ab"] for _ in range(columns)] for _ in range(rows)]
        arrays = ([[cell[seat] for cell in row] for row in cells] for seat in (0, 1))
        game, started = pygambit.StrategicGame.from_arrays(*arrays), time.process_time()
        profiles = pygambit.nash.enummixed_solve(game).equilibria
        theirs, started = theirs + time.process_time() - started, time.process_time()
        solution = solve_matrix(parse_nested_lists(str(cells), Path("random")))
        ours += time.process_time() - started
        expected = {
            tuple(tuple(Fraction(x) for _, x in each[player]) for player in game.players)
            for each in profiles
        }
        found = [(each.strategy[0], each.strategy[1]) for each in solution.equilibria]
        counts["same"] += sorted(found) == sorted(expected)
        counts["equilibria"] += len(found)
        counts["degenerate"] += any(sum(map(bool, x)) != sum(map(bool, y)) for x, y in found)
    figure = (
        f"{counts['same']} of {_RANDOM_GAMES} ({counts['equilibria']} equilibria; at least "
        f"{counts['degenerate']} games degenerate); CPU {ours:.1f} s for the whole analysis, "
        f"pygambit {theirs:.1f} s for the equilibria"
    )
    verdict("The same extreme equilibria", figure, "all", counts["same"] == _RANDOM_GAMES)


if __name__ == "__main__":
    run_parts("Equilibria beside pygambit", random_matrices, files)
