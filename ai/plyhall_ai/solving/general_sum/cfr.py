"""CFR+ for any number of players and any sums, where it often converges but need not."""

from collections.abc import Callable, Iterator

import numpy as np
from scipy import sparse

from plyhall_ai.solving.numerical.path_form import PathForm
from plyhall_ai.solving.strategies.strategy import Strategy
from plyhall_games.trees.tree import Tree

_FIRST_REPORT, _MAX_ITERATIONS = 100, 25_600
_TREMBLE = 1e-12


def cfr_candidates(
    tree: Tree, form: PathForm, should_stop: Callable[[], bool]
) -> Iterator[Strategy]:
    """The average strategy, each time that the iterations have doubled. It needs perfect recall."""
    own_moves = _own_moves_so_far(tree, form)
    seats = np.array([each.seat for each in tree.sets])[form.set_of]
    regrets, average = np.zeros(form.move_count), np.full(form.move_count, _TREMBLE)
    policy, next_report = 1 / form.sizes[form.set_of], _FIRST_REPORT
    for iteration in range(1, _MAX_ITERATIONS + 1):
        for seat in np.unique(seats):
            logs = np.log(policy)
            (values, log_reach), own_log_reach = form.move_values(logs), own_moves @ logs
            gains = np.exp(log_reach - own_log_reach) * (values - form.sum_by_set(policy * values))
            regrets = np.maximum(regrets + gains * (seats == seat), 0)
            weights = regrets + _TREMBLE * form.sum_by_set(regrets) + _TREMBLE**3
            policy = weights / form.sum_by_set(weights)
        average += iteration**2 * np.exp(own_moves @ np.log(policy))
        if (stops := should_stop()) or iteration == next_report:
            next_report *= 2
            yield form.strategy(average)
        if stops:
            return


def _own_moves_so_far(tree: Tree, form: PathForm) -> sparse.csr_array:
    """A row for each move, which marks it and its player's moves before it."""
    rows: dict[int, tuple[int, ...]] = {}
    starts = form.starts.tolist()
    pasts: dict[int, tuple[tuple[int, ...], ...]] = {tree.root: ((),) * len(tree.seats)}
    for number, node in tree.downwards():
        past, seat = pasts.pop(number), node.mover
        if seat < 0:
            pasts.update(dict.fromkeys(node.children, past))
            continue
        for move, child in enumerate(node.children, starts[node.information_set]):
            own = rows.setdefault(move, (*past[seat], move))
            pasts[child] = (*past[:seat], own, *past[seat + 1 :])
    places = np.array([(move, earlier) for move, own in rows.items() for earlier in own]).T
    return sparse.csr_array((np.ones(places.shape[1]), (places[0], places[1])))
