"""Play against strategies that are given: the best response to them, and their own worth."""

from functools import partial

from plyhall_ai.solving.equilibrium.perfect_recall import require_perfect_recall
from plyhall_ai.solving.errors import Unsolvable
from plyhall_ai.solving.exact.backward_induction import backed_up_values, best_moves
from plyhall_ai.solving.methods import require_known_leaves
from plyhall_ai.solving.solution import Solution
from plyhall_ai.solving.strategies.best_response import best_response
from plyhall_ai.solving.strategies.strategy import Strategy, Values, at_random, expected_values
from plyhall_games.trees.tree import Tree

_PLACES_THAT_SUGGEST_ROUNDING = 4
_SOLVER_PRECISION = 1e-7


def respond(
    tree: Tree, seat: int, others: Strategy, *, safely: bool = False, decimal_places: int = 0
) -> Solution:
    """Others move at random where their strategy is silent. Raises `Unsolvable`."""
    others = _ready(tree, others, decimal_places)
    reason = f"Expectimax for {tree.seats[seat]}, because the other moves have known probabilities."
    if not safely:
        response = best_response(tree, seat, others)
    elif tree.is_duel and not tree.has_hidden_information:
        response = best_response(
            tree, seat, others, partial(best_moves, values=backed_up_values(tree))
        )
        reason += " It chooses only among the moves that minimax finds best."
    else:
        raise Unsolvable("--safe needs two players, a constant sum and perfect information")
    strategy = {**others, **response.strategy}
    values, exact = expected_values(tree, strategy), not _is_rounded(decimal_places)
    return Solution(tree, "best-response", reason, strategy, values, exact, responder=seat)


def evaluate(tree: Tree, given: Strategy, decimal_places: int = 0) -> Solution:
    """What a strategy for every seat earns, and whether it is stable. Raises `Unsolvable`."""
    strategy, exact = _ready(tree, given, decimal_places), not _is_rounded(decimal_places)
    values = expected_values(tree, strategy)
    gains = tuple(
        max(0, best_response(tree, seat, strategy).value - value)
        for seat, value in enumerate(values[tree.root])
    )
    slack = 0 if exact else max(10**-decimal_places, _SOLVER_PRECISION) * tree.greatest_stake
    reason = "Expected utilities and best responses, because every player's strategy is given."
    solution = Solution(tree, "evaluation", reason, strategy, values, exact, gains=gains)
    solution.is_equilibrium = all(gain <= slack for gain in gains)
    if len(given) == len(tree.sets) and not tree.has_hidden_information:
        solution.is_subgame_perfect = _no_single_move_gains(tree, values, slack)
    return solution


def _ready(tree: Tree, given: Strategy, decimal_places: int) -> Strategy:
    require_known_leaves(tree, "--against")
    if tree.has_hidden_information:
        require_perfect_recall(tree)
    if _is_rounded(decimal_places):
        given = {number: [float(share) for share in shares] for number, shares in given.items()}
    return {**at_random(tree), **given}


def _is_rounded(decimal_places: int) -> bool:
    return decimal_places >= _PLACES_THAT_SUGGEST_ROUNDING


def _no_single_move_gains(tree: Tree, values: list[Values], slack: float) -> bool:
    return all(
        values[child][node.mover] - values[number][node.mover] <= slack
        for number, node in enumerate(tree.nodes)
        if node.mover >= 0
        for child in node.children
    )
