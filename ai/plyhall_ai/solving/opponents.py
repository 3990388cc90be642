"""Play against given strategies: the best response to them, or their own values."""

from functools import partial

from plyhall_ai.solving.errors import Unsolvable
from plyhall_ai.solving.exact.backward_induction import backed_up_values, best_moves
from plyhall_ai.solving.game_tree.perfect_recall import require_perfect_recall
from plyhall_ai.solving.methods import require_known_leaves
from plyhall_ai.solving.solution import GameSolution
from plyhall_ai.solving.strategies import regret
from plyhall_ai.solving.strategies.best_response import best_response
from plyhall_ai.solving.strategies.strategy import (
    Strategy,
    expected_values,
    uniform_strategy,
)
from plyhall_games.trees.tree import Tree

_MIN_PLACES_IF_ROUNDED = 4
_SOLVER_PRECISION = 1e-7


def respond(
    tree: Tree, seat: int, others: Strategy, *, safely: bool = False, decimal_places: int = 0
) -> GameSolution:
    """The seat's best response. Others move uniformly where not given. Raises `Unsolvable`."""
    exact = decimal_places < _MIN_PLACES_IF_ROUNDED
    others = _checked_profile(tree, others, exact)
    reason = f"Expectimax for {tree.seats[seat]}, because the other moves have known probabilities."
    if tree.has_hidden_information:
        require_perfect_recall(tree, "expectimax cannot respond for a player", {seat})
    if not safely:
        response = best_response(tree, seat, others)
    elif tree.is_two_player_constant_sum and not tree.has_hidden_information:
        minimax_moves = partial(best_moves, values=backed_up_values(tree))
        response = best_response(tree, seat, others, minimax_moves)
        reason += " It chooses only among the moves that minimax finds best."
    else:
        raise Unsolvable("--safe needs two players, a constant sum and perfect information")
    strategy = {**others, **response.strategy}
    values = expected_values(tree, strategy)
    solution = GameSolution(tree, "best-response", reason, strategy, values, exact, responder=seat)
    solution.regret = max(regret.gains(tree, strategy, solution.value))
    return solution


def evaluate(tree: Tree, given: Strategy, decimal_places: int = 0) -> GameSolution:
    """A strategy profile's values, and whether it is an equilibrium. Raises `Unsolvable`."""
    exact = decimal_places < _MIN_PLACES_IF_ROUNDED
    strategy = _checked_profile(tree, given, exact)
    values = expected_values(tree, strategy)
    gains = regret.gains(tree, strategy, values[tree.root])
    tolerance = 0 if exact else max(10**-decimal_places, _SOLVER_PRECISION) * tree.max_abs_utility
    reason = "Expected utilities and best responses, because every player's strategy is given."
    solution = GameSolution(tree, "evaluation", reason, strategy, values, exact, gains=gains)
    solution.regret = max(gains)
    solution.is_equilibrium = solution.regret <= tolerance
    if len(given) == len(tree.sets):
        holds = regret.holds_in_subgames(tree, strategy, values, tolerance)
        solution.is_subgame_perfect = solution.is_equilibrium and holds
    return solution


def _checked_profile(tree: Tree, given: Strategy, exact: bool) -> Strategy:
    require_known_leaves(tree, "--against")
    if not exact:
        given = {number: list(map(float, each)) for number, each in given.items()}
    return {**uniform_strategy(tree), **given}
