"""A subgame-perfect equilibrium, found by solving each subgame before those that contain it."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial

from plyhall_ai.solving.errors import TooLarge
from plyhall_ai.solving.game_tree.perfect_recall import forgetful_seats
from plyhall_ai.solving.game_tree.subgames import subgame_roots, truncated_subgame
from plyhall_ai.solving.general_sum.cfr import cfr_candidates
from plyhall_ai.solving.numerical.path_form import PathForm
from plyhall_ai.solving.numerical.search import least_regret, logit_candidates
from plyhall_ai.solving.strategies.best_response import best_response
from plyhall_ai.solving.strategies.imperfect_recall import forgetful_best_response
from plyhall_ai.solving.strategies.regret import regret
from plyhall_ai.solving.strategies.strategy import Number, Strategy, Values, expected_values
from plyhall_games.trees.tree import Tree

MAX_LOGIT_MOVES = 600
"""Each step along the logit curve solves a dense system with a row for each move."""
_MAX_PATH_ENTRIES = 20_000_000
_BEST_RESPONSE_ROUNDS = 3


def subgame_perfect_equilibrium(
    tree: Tree, should_stop: Callable[[], bool]
) -> tuple[Strategy, bool]:
    """The best strategy found, and whether a subgame was so large that CFR+ had to find it."""
    strategy: dict[int, Sequence[Number]] = {}
    values: dict[int, Values] = {}
    used_cfr = False
    for root in subgame_roots(tree):
        part, sets = truncated_subgame(tree, root, values)
        found = _equilibrium(part, should_stop)
        used_cfr |= is_large(part) and not _suits_expectimax(part)
        strategy |= {sets[number]: probabilities for number, probabilities in found.items()}
        values[root] = expected_values(part, found)[part.root]
    return strategy, used_cfr


def is_large(tree: Tree) -> bool:
    return sum(len(each.moves) for each in tree.sets) > MAX_LOGIT_MOVES


def _suits_expectimax(tree: Tree) -> bool:
    return len({each.seat for each in tree.sets}) <= 1 and not forgetful_seats(tree)


def _equilibrium(tree: Tree, should_stop: Callable[[], bool]) -> Strategy:
    if _suits_expectimax(tree):
        return best_response(tree, tree.sets[0].seat if tree.sets else 0, {}).strategy
    _require_short_paths(tree)
    form = PathForm(tree)
    candidates = (
        cfr_candidates(tree, form, should_stop)
        if is_large(tree)
        else logit_candidates(form, should_stop)
    )
    if forgetful := forgetful_seats(tree):
        candidates = _with_best_responses(tree, forgetful, candidates)
    return least_regret(candidates, partial(regret, tree), tree.payoff_range)


def _with_best_responses(
    tree: Tree, forgetful: set[int], candidates: Iterator[Strategy]
) -> Iterator[Strategy]:
    """Each candidate, and where best responses lead from it.

    On the logit curve no player gains by a change at one set. With imperfect recall, a player may
    still gain by changes at several.
    """
    for candidate in candidates:
        yield candidate
        for seat in sorted({each.seat for each in tree.sets}) * _BEST_RESPONSE_ROUNDS:
            respond = forgetful_best_response if seat in forgetful else best_response
            candidate = {**candidate, **respond(tree, seat, candidate).strategy}
        yield candidate


def _require_short_paths(tree: Tree) -> None:
    leaves: list[int] = []
    for node in tree.nodes:
        leaves.append(sum(leaves[child] for child in node.children) or 1)
    if sum(leaves) > _MAX_PATH_ENTRIES:
        raise TooLarge(
            f"cannot solve {tree.title or 'the tree'}: with hidden information and general sums, "
            f"a subgame's lines of play may total {_MAX_PATH_ENTRIES:,} moves at most"
        )
