"""Backward induction: minimax, max^n and expectimax are all this one pass."""

import math
from collections.abc import Sequence
from operator import itemgetter

from plyhall_ai.solving.strategies.strategy import Strategy, Values, expectation, pure
from plyhall_games.core.game import CHANCE
from plyhall_games.trees.tree import END, Node, Tree


def backed_up_values(tree: Tree, *, from_right: bool = False, unknown: Values = ()) -> list[Values]:
    """The value of each node. A leaf that was written `?` is taken to be worth `unknown`."""
    values: list[Values] = []
    for node in tree.nodes:
        if node.mover == END:
            values.append(node.utilities or unknown)
        else:
            values.append(back_up(node, [values[child] for child in node.children], from_right))
    return values


def back_up(node: Node, below: Sequence[Values], from_right: bool) -> Values:
    if node.mover == CHANCE:
        return expectation(node.odds, below)
    # Of equal moves, the one that is read first is chosen.
    return max(reversed(below) if from_right else below, key=itemgetter(node.mover))


def best_moves(node: Node, values: Sequence[Values]) -> list[int]:
    best = max(values[child][node.mover] for child in node.children)
    return [index for index, child in enumerate(node.children) if values[child][node.mover] == best]


def subgame_perfect_strategy(tree: Tree, values: Sequence[Values], from_right: bool) -> Strategy:
    strategy = {}
    for node in tree.nodes:
        if node.mover >= 0:
            choice = best_moves(node, values)[-1 if from_right else 0]
            strategy[node.information_set] = pure(choice, len(node.moves))
    return strategy


def solve_with_unknown_leaves(tree: Tree, from_right: bool) -> tuple[list[Values], Strategy]:
    """The values and choices in a constant-sum game that hold whatever each `?` is."""
    # For each seat, the values if every unknown leaf is the worst possible for it.
    pessimistic = [
        backed_up_values(tree, unknown=worst)
        for worst in ((-math.inf, math.inf), (math.inf, -math.inf))
    ]
    strategy = {}
    for node in tree.nodes:
        if node.mover < 0:
            continue
        lower, upper = (
            [pessimistic[seat][child][node.mover] for child in node.children]
            for seat in (node.mover, 1 - node.mover)
        )
        candidates = best_moves(node, pessimistic[node.mover])
        for choice in reversed(candidates) if from_right else candidates:
            if all(value <= lower[choice] for index, value in enumerate(upper) if index != choice):
                strategy[node.information_set] = pure(choice, len(node.moves))
                break
    known = [one if one == other else () for one, other in zip(*pessimistic, strict=True)]
    return known, strategy
