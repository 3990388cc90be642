"""What a strategy is, and what the seats can expect of theirs."""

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


class Line(NamedTuple):
    probability: Number
    moves: tuple[str, ...]
    leaf: int


@functools.lru_cache(maxsize=4096)
def always(choice: int, count: int) -> tuple[int, ...]:
    return tuple(int(index == choice) for index in range(count))


@functools.lru_cache(maxsize=256)
def evenly(count: int) -> tuple[Exact, ...]:
    return (Fraction(1, count),) * count


def at_random(tree: Tree) -> dict[int, Sequence[Number]]:
    return {number: evenly(len(each.moves)) for number, each in enumerate(tree.sets)}


def shares_at(node: Node, strategy: Strategy) -> Sequence[Number]:
    return node.odds if node.mover == CHANCE else strategy[node.information_set]


def expectation(shares: Iterable[Number], outcomes: Iterable[Values]) -> Values:
    possible = [(share, values) for share, values in zip(shares, outcomes, strict=True) if share]
    if len(possible) == 1:
        return possible[0][1]
    weights, rows = zip(*possible, strict=True)
    return tuple(_weighted_sum(weights, column) for column in zip(*rows, strict=True))


def _weighted_sum(weights: Sequence[Number], values: Sequence[Number]) -> Number:
    """Reducing a fraction is slow, so it is done once, and not after each step."""
    above, below = 0, 1
    for weight, value in zip(weights, values, strict=True):
        if isinstance(weight, float) or isinstance(value, float):
            return sum(share * each for share, each in zip(weights, values, strict=True))
        denominator = weight.denominator * value.denominator
        common = math.lcm(below, denominator)
        above *= common // below
        above += weight.numerator * value.numerator * (common // denominator)
        below = common
    return Fraction(above, below) if above % below else above // below


def expected_values(tree: Tree, strategy: Strategy) -> list[Values]:
    """At each node, when every seat follows the strategy from there."""
    values: list[Values] = []
    for node in tree.nodes:
        if node.mover == END:
            values.append(node.utilities)
        else:
            below = [values[child] for child in node.children]
            values.append(expectation(shares_at(node, strategy), below))
    return values


def lines_of_play(tree: Tree, strategy: Strategy) -> Iterator[Line]:
    """Each way that the game can go, in written order."""
    waiting = [Line(1, (), tree.root)]
    while waiting:
        line = waiting.pop()
        node = tree.nodes[line.leaf]
        if node.mover == END:
            yield line
            continue
        branches = zip(shares_at(node, strategy), node.moves, node.children, strict=True)
        waiting += [
            Line(line.probability * share, (*line.moves, move), child)
            for share, move, child in reversed(list(branches))
            if share
        ]
