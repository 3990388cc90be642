"""The ties in backward induction that change the outcome for another player."""

import heapq
import itertools
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from plyhall_ai.solving.exact.backward_induction import back_up, best_moves
from plyhall_ai.solving.strategies.strategy import Values, expectation
from plyhall_games.core.game import CHANCE
from plyhall_games.trees.tree import END, Node, Tree

MAX_OUTCOMES = 64


class Tie(NamedTuple):
    """Two moves that are equally good for the mover at a node."""

    node: int
    chosen: int
    other: int
    outcome: Values
    """The whole game's value, if the mover takes the other move and earlier movers foresee it."""


def ties_that_matter(tree: Tree, values: Sequence[Values], from_right: bool) -> Iterator[Tie]:
    """From the root down, each tie that changes the game's value if it alone goes the other way."""
    parents: dict[int, list[int]] = defaultdict(list)
    for number, node in tree.downwards():
        for child in node.children:
            parents[child].append(number)
        if node.mover < 0:
            continue
        equals = best_moves(node, values)
        tried = {values[number]}
        for other in equals:
            if (instead := values[node.children[other]]) not in tried:
                tried.add(instead)
                outcome = _root_value_if(tree, values, parents, {number: instead}, from_right)
                if outcome != values[tree.root]:
                    yield Tie(number, equals[-1 if from_right else 0], other, outcome)


def _root_value_if(
    tree: Tree,
    values: Sequence[Values],
    parents: dict[int, list[int]],
    changed: dict[int, Values],
    from_right: bool,
) -> Values:
    """The root's value after a change, which is backed up only as far as it matters."""
    stale = sorted(parent for number in changed for parent in parents[number])
    while stale:
        number = heapq.heappop(stale)
        node = tree.nodes[number]
        below = [changed.get(child, values[child]) for child in node.children]
        if number not in changed and (new := back_up(node, below, from_right)) != values[number]:
            changed[number] = new
            for parent in parents[number]:
                heapq.heappush(stale, parent)
    return changed.get(tree.root, values[tree.root])


def pure_outcomes(tree: Tree) -> list[Values] | None:
    """The values of all pure subgame-perfect equilibria, unless there are too many to follow."""
    outcomes: list[tuple[Values, ...]] = []
    for node in tree.nodes:
        if node.mover == END:
            outcomes.append((node.utilities,))
            continue
        below = [outcomes[child] for child in node.children]
        found = (_chance_outcomes if node.mover == CHANCE else _decision_outcomes)(node, below)
        if len(found) > MAX_OUTCOMES:
            return None
        outcomes.append(tuple(found))
    return sorted(outcomes[-1], reverse=True)


def _decision_outcomes(node: Node, below: list[tuple[Values, ...]]) -> set[Values]:
    """The outcomes that the mover may choose: each other move can turn out no better."""
    assured = max(min(values[node.mover] for values in outcomes) for outcomes in below)
    return {values for values in itertools.chain(*below) if values[node.mover] >= assured}


def _chance_outcomes(node: Node, below: list[tuple[Values, ...]]) -> set[Values]:
    if all(len(outcomes) == 1 for outcomes in below):
        return {expectation(node.odds, itertools.chain(*below))}
    totals: set[Values] = {(0,) * len(below[0][0])}
    for odds, outcomes in zip(node.odds, below, strict=True):
        totals = {
            tuple(part + odds * value for part, value in zip(total, values, strict=True))
            for total, values in itertools.product(totals, outcomes)
        }
        if len(totals) > MAX_OUTCOMES:
            break
    return totals
