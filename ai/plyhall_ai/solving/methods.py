"""Chooses the method that suits a tree, and applies it."""

import itertools
import time
from collections.abc import Sequence
from fractions import Fraction
from typing import NoReturn

from plyhall_ai.solving.equilibrium.cfr import approximate
from plyhall_ai.solving.equilibrium.perfect_recall import require_perfect_recall
from plyhall_ai.solving.equilibrium.sequence_form import SequenceForm
from plyhall_ai.solving.errors import Unsolvable
from plyhall_ai.solving.exact import backward_induction, ties
from plyhall_ai.solving.exact.alphabeta_trace import alpha_beta
from plyhall_ai.solving.solution import Method, Solution
from plyhall_ai.solving.strategies.best_response import best_response, exploitability
from plyhall_ai.solving.strategies.strategy import Number, Strategy, at_random, expected_values
from plyhall_games.trees.tree import Tree

MAX_SEQUENCES = 20_000
"""With more than these, the linear program takes longer than CFR+ needs to come very close."""
MAX_TIES = 20
_PROGRAM_SECONDS, _CFR_SECONDS = 30, 120
_USUAL_EXPLOITABILITY = 0.0001  # Of the greatest stake.
_LARGEST_DENOMINATOR = 10**6
_HIDDEN = "two players, a constant sum and hidden information"


def solve(tree: Tree, *, from_right: bool = False, target: float | None = None) -> Solution:
    """A `target` for the exploitability asks for CFR+. Raises `Unsolvable`."""
    if tree.has_hidden_information and len(tree.seats) == 1:
        return _alone(tree)
    if tree.has_hidden_information:
        return _equilibrium(tree, target)
    if tree.has_unknown_leaves:
        return _by_pruning(tree, from_right)
    return _by_induction(tree, from_right)


def require_known_leaves(tree: Tree, purpose: str) -> None:
    for leaf in tree.leaves():
        if not leaf.utilities:
            raise Unsolvable(f"the ? on line {leaf.line} needs a value: {purpose} reads every leaf")


def _by_induction(tree: Tree, from_right: bool) -> Solution:
    values = backward_induction.backed_up_values(tree, from_right=from_right)
    strategy = backward_induction.subgame_perfect_strategy(tree, values, from_right)
    reason = "Backward induction, because the game has perfect information."
    if tree.has_chance:
        reason += " A chance node is worth its expected utility."
    solution = Solution(tree, "backward-induction", reason, strategy, values)
    if tree.is_duel:
        return solution  # A move that is as good for one seat is as good for the other.
    outcomes = ties.pure_outcomes(tree)
    if outcomes is None or len(outcomes) > 1:
        solution.outcomes = outcomes
        found = ties.ties_that_matter(tree, values, from_right)
        solution.ties = list(itertools.islice(found, MAX_TIES))
    return solution


def _by_pruning(tree: Tree, from_right: bool) -> Solution:
    if not tree.is_duel:
        require_known_leaves(tree, "without two players and a constant sum, backward induction")
    alpha_beta(tree, from_right=from_right)
    values, strategy = backward_induction.whatever_the_unknown_leaves(tree, from_right)
    reason = "Alpha-beta, because it can do without the leaves that are marked ?."
    return Solution(tree, "alpha-beta", reason, strategy, values)


def _alone(tree: Tree) -> Solution:
    require_known_leaves(tree, "with hidden information, the method")
    require_perfect_recall(tree)
    strategy = best_response(tree, 0, {}).strategy
    reason = "Expectimax over information sets, because one player faces only chance."
    return Solution(tree, "best-response", reason, strategy, expected_values(tree, strategy))


def _equilibrium(tree: Tree, target: float | None) -> Solution:
    require_two_seats_at_most(tree.seats)
    if not tree.is_duel:
        _refuse_hidden_information("general sums (its utilities do not have a constant total)")
    require_known_leaves(tree, "with hidden information, the method")
    require_perfect_recall(tree)
    form = SequenceForm(tree)
    sequences = sum(each.count for each in form.sequences)
    if target is not None:
        return _by_cfr(tree, form, target, "an exploitability was asked for")
    target = _USUAL_EXPLOITABILITY * tree.greatest_stake
    if sequences > MAX_SEQUENCES:
        return _by_cfr(
            tree, form, target, f"{sequences:,} sequences are too many for a linear program"
        )
    from plyhall_ai.solving.equilibrium.linear_program import equilibrium

    if (found := equilibrium(form, _PROGRAM_SECONDS)) is None:
        return _by_cfr(tree, form, target, "the linear program did not finish")
    reason = f"The sequence-form linear program, because the game has {_HIDDEN}."
    return _checked(tree, "linear-program", reason, _completed(tree, found))


def require_two_seats_at_most(seats: Sequence[str]) -> None:
    """For a game with hidden information. It can be asked before the tree is written out."""
    if len(seats) > 2:
        _refuse_hidden_information(f"{len(seats)} players")


def _refuse_hidden_information(cause: str) -> NoReturn:
    raise Unsolvable(
        f"cannot solve a game with hidden information and {cause}: that needs two players "
        "and a constant sum; --against can still find a best response or check a strategy"
    )


def _by_cfr(tree: Tree, form: SequenceForm, target: float, why: str) -> Solution:
    deadline = time.monotonic() + _CFR_SECONDS
    found = approximate(form, target, lambda: time.monotonic() > deadline)
    reason = (
        f"CFR+, because the game has {_HIDDEN}, and {why}. It ran {found.iterations:,} iterations"
    )
    if found.exploitability > target:
        reason += f", and stopped after {_CFR_SECONDS} s, short of {target:g}"
    return _checked(tree, "cfr+", reason + ".", found.strategy)


def _completed(tree: Tree, found: Strategy) -> Strategy:
    """Any move would do where a seat's own play never leads, but a good one reads better."""
    strategy = at_random(tree) | dict(found)
    for seat in {each.seat for number, each in enumerate(tree.sets) if number not in found}:
        strategy |= dict(best_response(tree, seat, strategy).strategy) | dict(found)
    return strategy


def _checked(tree: Tree, method: Method, reason: str, strategy: Strategy) -> Solution:
    """Fractions are given only if, in exact arithmetic, no response gains anything from them."""
    fractions = _as_fractions(strategy)
    if fractions is not None and exploitability(tree, fractions) == 0:
        values = expected_values(tree, fractions)
        return Solution(tree, method, reason, fractions, values, exploitability=0)
    values, gap = expected_values(tree, strategy), exploitability(tree, strategy)
    return Solution(tree, method, reason, strategy, values, exact=False, exploitability=gap)


def _as_fractions(strategy: Strategy) -> Strategy | None:
    fractions: dict[int, Sequence[Number]] = {}
    for number, shares in strategy.items():
        near = [Fraction(share).limit_denominator(_LARGEST_DENOMINATOR) for share in shares]
        if sum(near) != 1:
            return None
        fractions[number] = near
    return fractions
