"""Behaviour strategies on a tree, and the expected utilities that they give."""

import functools
import math
from collections.abc import Iterable, Iterator, Mapping, Sequence
from fractions import Fraction
from typing import NamedTuple, TypeAlias

from plyhall_games.core.game import CHANCE
from plyhall_games.trees.exact_numbers import Exact
from plyhall_games.trees.tree import END, Node, Tree

Number: TypeAlias = Exact | float
"""Arithmetic stays exact for as long as no float enters it."""
Values: TypeAlias = tuple[Number, ...]
"""An expected utility for each seat."""
Strategy: TypeAlias = Mapping[int, Sequence[Number]]
"""For each information set's number, the probability of each move. It may cover several seats."""


class LineOfPlay(NamedTuple):
    probability: Number
    moves: tuple[str, ...]
    leaf: int


@functools.lru_cache(maxsize=4096)
def pure(choice: int, count: int) -> tuple[int, ...]:
    return tuple(int(index == choice) for index in range(count))


@functools.lru_cache(maxsize=256)
def uniform(count: int) -> tuple[Exact, ...]:
    return (Fraction(1, count),) * count


def uniform_strategy(tree: Tree) -> dict[int, Sequence[Number]]:
    return {number: uniform(len(each.moves)) for number, each in enumerate(tree.sets)}


def is_exact(strategy: Strategy) -> bool:
    return not any(isinstance(each, float) for mixture in strategy.values() for each in mixture)


def probabilities_at(node: Node, strategy: Strategy) -> Sequence[Number]:
    return node.odds if node.mover == CHANCE else strategy[node.information_set]


def expectation(probabilities: Iterable[Number], outcomes: Iterable[Values]) -> Values:
    possible = [pair for pair in zip(probabilities, outcomes, strict=True) if pair[0]]
    if len(possible) == 1:
        return possible[0][1]
    weights, rows = zip(*possible, strict=True)
    return tuple(_weighted_sum(weights, column) for column in zip(*rows, strict=True))


def _weighted_sum(weights: Sequence[Number], values: Sequence[Number]) -> Number:
    """A dot product that reduces its fraction only once, since reducing is slow."""
    above, below = 0, 1
    for weight, value in zip(weights, values, strict=True):
        if isinstance(weight, float) or isinstance(value, float):
            return sum(left * right for left, right in zip(weights, values, strict=True))
        denominator = weight.denominator * value.denominator
        common = math.lcm(below, denominator)
        above *= common // below
        above += weight.numerator * value.numerator * (common // denominator)
        below = common
    return Fraction(above, below) if above % below else above // below


def expected_values(tree: Tree, strategy: Strategy) -> list[Values]:
    """The values at each node, when every seat follows the strategy from there."""
    values: list[Values] = []
    for node in tree.nodes:
        if node.mover == END:
            values.append(node.utilities)
        else:
            below = [values[child] for child in node.children]
            values.append(expectation(probabilities_at(node, strategy), below))
    return values


def reach_probabilities(tree: Tree, strategy: Strategy) -> dict[int, Number]:
    """How likely play is to pass each node, in a tree that shares none."""
    reach: dict[int, Number] = {tree.root: 1}
    for number, node in tree.downwards():
        if node.mover != END:
            for probability, child in zip(
                probabilities_at(node, strategy), node.children, strict=True
            ):
                reach[child] = reach[number] * probability
    return reach


def lines_of_play(tree: Tree, strategy: Strategy) -> Iterator[LineOfPlay]:
    """Each way that the game can go, in written order."""
    waiting = [LineOfPlay(1, (), tree.root)]
    while waiting:
        line = waiting.pop()
        node = tree.nodes[line.leaf]
        if node.mover == END:
            yield line
            continue
        branches = zip(probabilities_at(node, strategy), node.moves, node.children, strict=True)
        waiting += [
            LineOfPlay(line.probability * probability, (*line.moves, move), child)
            for probability, move, child in reversed(list(branches))
            if probability
        ]
