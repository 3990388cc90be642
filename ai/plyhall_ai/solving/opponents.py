"""Play against given strategies: the best response to them, or their own values."""

from functools import partial

from plyhall_ai.solving.errors import Unsolvable
from plyhall_ai.solving.exact.backward_induction import backed_up_values, best_moves
from plyhall_ai.solving.game_tree.perfect_recall import require_perfect_recall
from plyhall_ai.solving.methods import require_known_leaves
from plyhall_ai.solving.solution import GameSolution
from plyhall_ai.solving.strategies.best_response import best_response
from plyhall_ai.solving.strategies.strategy import (
    Strategy,
    Values,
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
    return GameSolution(tree, "best-response", reason, strategy, values, exact, responder=seat)


def evaluate(tree: Tree, given: Strategy, decimal_places: int = 0) -> GameSolution:
    """A strategy profile's values, and whether it is an equilibrium. Raises `Unsolvable`."""
    exact = decimal_places < _MIN_PLACES_IF_ROUNDED
    strategy = _checked_profile(tree, given, exact)
    values = expected_values(tree, strategy)
    gains = tuple(
        max(0, best_response(tree, seat, strategy).value - value)
        for seat, value in enumerate(values[tree.root])
    )
    tolerance = 0 if exact else max(10**-decimal_places, _SOLVER_PRECISION) * tree.max_abs_utility
    reason = "Expected utilities and best responses, because every player's strategy is given."
    solution = GameSolution(tree, "evaluation", reason, strategy, values, exact, gains=gains)
    solution.is_equilibrium = all(gain <= tolerance for gain in gains)
    if len(given) == len(tree.sets) and not tree.has_hidden_information:
        solution.is_subgame_perfect = _has_no_profitable_deviation(tree, values, tolerance)
    return solution


def _checked_profile(tree: Tree, given: Strategy, exact: bool) -> Strategy:
    require_known_leaves(tree, "--against")
    if tree.has_hidden_information:
        require_perfect_recall(tree)
    if not exact:
        given = {number: list(map(float, each)) for number, each in given.items()}
    return {**uniform_strategy(tree), **given}


def _has_no_profitable_deviation(tree: Tree, values: list[Values], tolerance: float) -> bool:
    return all(
        values[child][node.mover] - values[number][node.mover] <= tolerance
        for number, node in enumerate(tree.nodes)
        if node.mover >= 0
        for child in node.children
    )
