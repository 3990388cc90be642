"""The equilibria of a small tree in pure strategies, such as those that pool or separate."""

import itertools
import math
from collections import defaultdict
from collections.abc import Iterator

from plyhall_ai.solving.strategic.best_responses import pure_equilibria
from plyhall_ai.solving.strategies.regret import Equilibrium, checked
from plyhall_ai.solving.strategies.strategy import Strategy, lines_of_play, pure
from plyhall_games.matrices.conversion import as_matrix, sets_by_seat, strategic_shape
from plyhall_games.matrices.matrix import MAX_STRATEGIES
from plyhall_games.trees.tree import Tree

MAX_PROFILES = 5_000
MAX_LISTED = 32
_MAX_NODES = 500
_MAX_TRIED_FOR_EACH_OUTCOME = 64


def other_pure_equilibria(tree: Tree, known: Strategy) -> list[Equilibrium]:
    """One for each outcome but that of `known`, subgame-perfect if possible."""
    shape = strategic_shape(tree) if len(tree.nodes) <= _MAX_NODES else [MAX_PROFILES + 1]
    if math.prod(shape) > MAX_PROFILES or max(shape) > MAX_STRATEGIES:
        return []
    by_outcome = defaultdict(list)
    for strategy in _pure_equilibria(tree):
        by_outcome[_outcome(tree, strategy)].append(strategy)
    by_outcome.pop(_outcome(tree, known), None)
    found = (_best_of(tree, alike) for alike in by_outcome.values())
    listed = itertools.islice(filter(None, found), MAX_LISTED)
    return sorted(listed, key=lambda each: not each.is_subgame_perfect)


def _pure_equilibria(tree: Tree) -> Iterator[Strategy]:
    def choices(number: int) -> list[tuple[int, tuple[int, ...]]]:
        count = len(tree.sets[number].moves)
        return [(number, pure(move, count)) for move in range(count)]

    strategies = [list(itertools.product(*map(choices, own))) for own in sets_by_seat(tree)]
    for cell in pure_equilibria(as_matrix(tree)):
        yield dict(
            itertools.chain(*(own[each] for own, each in zip(strategies, cell, strict=True)))
        )


def _outcome(tree: Tree, strategy: Strategy) -> frozenset[tuple[int, float]]:
    return frozenset((line.leaf, float(line.probability)) for line in lines_of_play(tree, strategy))


def _best_of(tree: Tree, alike: list[Strategy]) -> Equilibrium | None:
    best = None
    for strategy in alike[:_MAX_TRIED_FOR_EACH_OUTCOME]:
        found = checked(tree, strategy)
        if found.is_subgame_perfect:
            return found
        if found.regret == 0:  # An absent-minded player may gain by randomising.
            best = best or found
    return best
