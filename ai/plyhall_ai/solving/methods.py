"""Chooses the method that suits a tree, and applies it."""

import itertools
import time
from collections.abc import Sequence
from fractions import Fraction
from typing import NoReturn

from plyhall_ai.solving.equilibrium.cfr import run_cfr_plus
from plyhall_ai.solving.equilibrium.sequence_form import SequenceForm
from plyhall_ai.solving.errors import Unsolvable
from plyhall_ai.solving.exact import backward_induction, ties
from plyhall_ai.solving.exact.alphabeta_trace import trace_alpha_beta
from plyhall_ai.solving.game_tree.perfect_recall import require_perfect_recall
from plyhall_ai.solving.solution import GameSolution, Method
from plyhall_ai.solving.strategies.best_response import best_response, exploitability
from plyhall_ai.solving.strategies.strategy import (
    Number,
    Strategy,
    expected_values,
    uniform_strategy,
)
from plyhall_games.trees.tree import Tree

MAX_SEQUENCES = 20_000
"""With more sequences, the linear program takes longer than CFR+ needs to come very close."""
MAX_TIES = 20
_LINEAR_PROGRAM_SECONDS, _CFR_SECONDS = 30, 120
_DEFAULT_EXPLOITABILITY = 0.0001  # As a fraction of the greatest stake.
_MAX_DENOMINATOR = 10**6
_HIDDEN = "two players, a constant sum and hidden information"


def solve(tree: Tree, *, from_right: bool = False, target: float | None = None) -> GameSolution:
    """Solves the tree. A `target` exploitability asks for CFR+. Raises `Unsolvable`."""
    if tree.has_hidden_information:
        return _with_hidden_information(tree, target)
    if tree.has_unknown_leaves:
        return _by_alpha_beta(tree, from_right)
    return _by_backward_induction(tree, from_right)


def require_known_leaves(tree: Tree, purpose: str) -> None:
    for leaf in tree.leaves():
        if not leaf.utilities:
            raise Unsolvable(f"the ? on line {leaf.line} needs a value: {purpose} reads every leaf")


def _by_backward_induction(tree: Tree, from_right: bool) -> GameSolution:
    values = backward_induction.backed_up_values(tree, from_right=from_right)
    strategy = backward_induction.subgame_perfect_strategy(tree, values, from_right)
    reason = "Backward induction, because the game has perfect information."
    if tree.has_chance:
        reason += " A chance node is worth its expected utility."
    solution = GameSolution(tree, "backward-induction", reason, strategy, values)
    if tree.is_two_player_constant_sum:
        return solution  # A move that is as good for one seat is as good for the other.
    outcomes = ties.pure_outcomes(tree)
    if outcomes is None or len(outcomes) > 1:
        solution.outcomes = outcomes
        found = ties.ties_that_matter(tree, values, from_right)
        solution.ties = list(itertools.islice(found, MAX_TIES))
    return solution


def _by_alpha_beta(tree: Tree, from_right: bool) -> GameSolution:
    if not tree.is_two_player_constant_sum:
        require_known_leaves(tree, "without two players and a constant sum, backward induction")
    trace_alpha_beta(tree, from_right=from_right)
    values, strategy = backward_induction.solve_with_unknown_leaves(tree, from_right)
    reason = "Alpha-beta, because it can do without the leaves that are marked ?."
    return GameSolution(tree, "alpha-beta", reason, strategy, values)


def _with_hidden_information(tree: Tree, target: float | None) -> GameSolution:
    require_two_seats_at_most(tree.seats)
    if len(tree.seats) == 2 and not tree.is_two_player_constant_sum:
        _refuse_hidden_information("general sums (its utilities do not have a constant total)")
    require_known_leaves(tree, "with hidden information, the method")
    require_perfect_recall(tree)
    if len(tree.seats) == 2:
        return _equilibrium(tree, target)
    strategy = best_response(tree, 0, {}).strategy
    reason = "Expectimax over information sets, because one player faces only chance."
    return GameSolution(tree, "best-response", reason, strategy, expected_values(tree, strategy))


def _equilibrium(tree: Tree, target: float | None) -> GameSolution:
    form = SequenceForm(tree)
    sequences = sum(each.count for each in form.sequences)
    if target is not None:
        return _by_cfr(tree, form, target, "an exploitability was asked for")
    target = _DEFAULT_EXPLOITABILITY * tree.max_abs_utility
    if sequences > MAX_SEQUENCES:
        why = f"{sequences:,} sequences are too many for a linear program"
        return _by_cfr(tree, form, target, why)
    from plyhall_ai.solving.equilibrium.linear_program import equilibrium

    if (found := equilibrium(form, _LINEAR_PROGRAM_SECONDS)) is None:
        return _by_cfr(tree, form, target, "the linear program did not finish")
    reason = f"The sequence-form linear program, because the game has {_HIDDEN}."
    return _verified(tree, "linear-program", reason, _completed(tree, found))


def require_two_seats_at_most(seats: Sequence[str]) -> None:
    """Refuses more seats in a game with hidden information. It needs no tree."""
    if len(seats) > 2:
        _refuse_hidden_information(f"{len(seats)} players")


def _refuse_hidden_information(cause: str) -> NoReturn:
    raise Unsolvable(
        f"cannot solve a game with hidden information and {cause}: that needs two players "
        "and a constant sum; --against can still find a best response or check a strategy"
    )


def _by_cfr(tree: Tree, form: SequenceForm, target: float, why: str) -> GameSolution:
    deadline = time.monotonic() + _CFR_SECONDS
    found = run_cfr_plus(form, target, lambda: time.monotonic() > deadline)
    reason = (
        f"CFR+, because the game has {_HIDDEN}, and {why}. It ran {found.iterations:,} iterations"
    )
    if found.exploitability > target:
        reason += f", and stopped after {_CFR_SECONDS} s, short of {target:g}"
    return _verified(tree, "cfr+", reason + ".", found.strategy)


def _completed(tree: Tree, found: Strategy) -> Strategy:
    """Fills in the sets that a seat's own play never reaches, with best responses."""
    strategy = uniform_strategy(tree) | dict(found)
    for seat in {each.seat for number, each in enumerate(tree.sets) if number not in found}:
        strategy |= dict(best_response(tree, seat, strategy).strategy) | dict(found)
    return strategy


def _verified(tree: Tree, method: Method, reason: str, strategy: Strategy) -> GameSolution:
    """The verified solution: in fractions only if they are exactly unexploitable."""
    fractions = _as_fractions(strategy)
    if fractions is not None and exploitability(tree, fractions) == 0:
        values = expected_values(tree, fractions)
        return GameSolution(tree, method, reason, fractions, values, exploitability=0)
    values, gap = expected_values(tree, strategy), exploitability(tree, strategy)
    return GameSolution(tree, method, reason, strategy, values, exact=False, exploitability=gap)


def _as_fractions(strategy: Strategy) -> Strategy | None:
    fractions: dict[int, Sequence[Number]] = {}
    for number, probabilities in strategy.items():
        near = [Fraction(each).limit_denominator(_MAX_DENOMINATOR) for each in probabilities]
        if sum(near) != 1:
            return None
        fractions[number] = near
    return fractions
