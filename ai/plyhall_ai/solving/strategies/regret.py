"""Regret: the most that any player gains by deviating alone. It shares no code with the solvers."""

import math
from typing import NamedTuple

from plyhall_ai.solving.game_tree.perfect_recall import forgetful_seats
from plyhall_ai.solving.game_tree.subgames import subgame_roots, truncated_subgame
from plyhall_ai.solving.strategies.best_response import best_response
from plyhall_ai.solving.strategies.strategy import (
    Number,
    Strategy,
    Values,
    expectation,
    expected_values,
    is_exact,
    probabilities_at,
)
from plyhall_games.trees.tree import END, Tree

TOLERANCE = 1e-6
"""The regret, as a fraction of the payoff range, up to which floating point is an equilibrium."""


class Equilibrium(NamedTuple):
    """A strategy for every player, and what checking it showed."""

    strategy: Strategy
    value: Values
    regret: Number
    is_subgame_perfect: bool | None = None

    @property
    def exact(self) -> bool:
        return self.regret == 0 and is_exact(self.strategy)


def checked(tree: Tree, strategy: Strategy) -> Equilibrium:
    """Finds the regret in the whole game and in each subgame. Raises `TooLarge`."""
    values = expected_values(tree, strategy)
    whole = max(gains(tree, strategy, values[tree.root]))
    tolerance = 0 if is_exact(strategy) else TOLERANCE * tree.payoff_range
    is_perfect = whole <= tolerance and holds_in_subgames(tree, strategy, values, tolerance)
    return Equilibrium(strategy, values[tree.root], whole, is_perfect)


def regret(tree: Tree, strategy: Strategy) -> Number:
    return max(gains(tree, strategy, expected_values(tree, strategy)[tree.root]))


def gains(tree: Tree, strategy: Strategy, value: Values) -> Values:
    """What each seat would gain over `value` by its best response."""
    if tree.has_hidden_information:
        forgetful = forgetful_seats(tree)
        best = tuple(_best_value(tree, x, strategy, x in forgetful) for x in range(len(value)))
    else:
        best = _best_values_with_perfect_information(tree, strategy)
    return tuple(max(0, most - own) for most, own in zip(best, value, strict=True))


def holds_in_subgames(
    tree: Tree, strategy: Strategy, values: list[Values], tolerance: float
) -> bool:
    """Whether an equilibrium of the whole game is one of every subgame.

    It is enough to check each with those inside it cut down to their values, so that every node
    is visited once.
    """
    if not tree.has_hidden_information:
        return all(
            values[child][node.mover] - values[number][node.mover] <= tolerance
            for number, node in enumerate(tree.nodes)
            if node.mover >= 0
            for child in node.children
        )
    known = {root: values[root] for root in subgame_roots(tree)}
    for root in list(known)[:-1]:
        part, sets = truncated_subgame(tree, root, known)
        if regret(part, {new: strategy[old] for new, old in enumerate(sets)}) > tolerance:
            return False
    return True


def _best_value(tree: Tree, seat: int, strategy: Strategy, is_forgetful: bool) -> Number:
    if not is_forgetful:
        return best_response(tree, seat, strategy).value
    # Imported late, as most games have perfect recall and are solved before NumPy would load.
    from plyhall_ai.solving.strategies.imperfect_recall import forgetful_best_response

    return forgetful_best_response(tree, seat, strategy).value


def _best_values_with_perfect_information(tree: Tree, strategy: Strategy) -> Values:
    """Every seat's best response in one pass. A leaf marked `?` is as good as can be for each."""
    best: list[Values] = []
    for node in tree.nodes:
        if node.mover == END:
            best.append(node.utilities or (math.inf,) * len(tree.seats))
            continue
        below, seat = [best[child] for child in node.children], node.mover
        if seat < 0 or node.information_set in strategy:
            values = expectation(probabilities_at(node, strategy), below)
        else:  # Alpha-beta left the choice open, but some move here refutes the opponent.
            values = tuple(map(min, zip(*below, strict=True)))
        if seat >= 0:
            values = (*values[:seat], max([each[seat] for each in below]), *values[seat + 1 :])
        best.append(values)
    return best[-1]
