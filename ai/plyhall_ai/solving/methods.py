"""Chooses the method that suits a tree, and applies it."""

import itertools
import time
from collections.abc import Sequence
from fractions import Fraction

from plyhall_ai.solving.equilibrium.cfr import run_cfr_plus
from plyhall_ai.solving.equilibrium.sequence_form import SequenceForm
from plyhall_ai.solving.errors import Unsolvable
from plyhall_ai.solving.exact import backward_induction, ties
from plyhall_ai.solving.exact.alphabeta_trace import trace_alpha_beta
from plyhall_ai.solving.game_tree.perfect_recall import forgetful_seats, require_perfect_recall
from plyhall_ai.solving.solution import GameSolution, Method
from plyhall_ai.solving.strategies import regret
from plyhall_ai.solving.strategies.best_response import best_response, exploitability
from plyhall_ai.solving.strategies.strategy import (
    Number,
    Strategy,
    expected_values,
    is_exact,
    uniform_strategy,
)
from plyhall_games.trees.tree import Tree

MAX_SEQUENCES = 20_000
"""With more sequences, the linear program takes longer than CFR+ needs to come very close."""
MAX_TIES = 20
SEARCH_SECONDS = 45
"""After this, a search with no guarantee of success reports the best that it has."""
_LINEAR_PROGRAM_SECONDS, _CFR_SECONDS = 30, 120
_DEFAULT_EXPLOITABILITY = 0.0001  # As a fraction of the greatest stake.
_MAX_DENOMINATOR = 10**6
_HIDDEN = "two players, a constant sum and hidden information"


def solve(tree: Tree, *, from_right: bool = False, target: float | None = None) -> GameSolution:
    """Solves the tree. A `target` exploitability asks for CFR+. Raises `Unsolvable`."""
    if tree.has_hidden_information:
        solution = _with_hidden_information(tree, target)
        *_, solution.regret, solution.is_subgame_perfect = regret.checked(tree, solution.strategy)
        return solution
    method = _by_alpha_beta if tree.has_unknown_leaves else _by_backward_induction
    solution = method(tree, from_right)
    solution.regret = max(regret.gains(tree, solution.strategy, solution.value))
    if not tree.has_unknown_leaves:
        holds = regret.holds_in_subgames(tree, solution.strategy, solution.values, 0)
        solution.is_subgame_perfect = holds
    return solution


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
    require_known_leaves(tree, "with hidden information, the method")
    forgets = bool(forgetful_seats(tree))
    if tree.is_two_player_constant_sum and not forgets:
        return _equilibrium(tree, target)
    if len(tree.seats) > 1 or forgets:
        return _by_subgames(tree, forgets, target)
    strategy = best_response(tree, 0, {}).strategy
    reason = "Expectimax over information sets, because one player faces only chance."
    return GameSolution(tree, "best-response", reason, strategy, expected_values(tree, strategy))


def _by_subgames(tree: Tree, forgets: bool, target: float | None) -> GameSolution:
    from plyhall_ai.solving.general_sum.pure_equilibria import other_pure_equilibria
    from plyhall_ai.solving.general_sum.subgame_perfect import subgame_perfect_equilibrium

    cause = "general sums" if len(tree.seats) == 2 else f"{len(tree.seats)} players"
    cause = "imperfect recall" if forgets else f"hidden information and {cause}"
    if target is not None:
        raise Unsolvable(f"--exploitability has no meaning for a game with {cause}; leave it out")
    deadline = time.monotonic() + SEARCH_SECONDS
    strategy, used_cfr = subgame_perfect_equilibrium(tree, lambda: time.monotonic() > deadline)
    others = other_pure_equilibria(tree, strategy)
    reason = f"Logit tracing in each subgame, because the game has {cause}."
    if used_cfr:
        reason = f"CFR+, because the game has {cause}, and is too large for logit tracing."
    if forgets and regret.regret(tree, strategy) > regret.TOLERANCE * tree.payoff_range:
        if not others:
            refusal = "found no equilibrium in behaviour strategies (--matrix finds a mixed one)"
            require_perfect_recall(tree, f"{refusal}, and none need exist")
        strategy = others.pop(0).strategy
    method: Method = "cfr+" if used_cfr else "logit"
    values = expected_values(tree, strategy)
    return GameSolution(tree, method, reason, strategy, values, is_exact(strategy), others=others)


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
