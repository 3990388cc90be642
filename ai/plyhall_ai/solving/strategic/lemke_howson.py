"""One equilibrium of a two-player game, by the Lemke-Howson algorithm."""

import itertools
from collections.abc import Callable

from plyhall_ai.solving.strategic.float_tableau import FloatTableau
from plyhall_ai.solving.strategic.tableau import Tableau
from plyhall_ai.solving.strategies.strategy import Strategy
from plyhall_games.matrices.matrix import Matrix

_FIRST_PIVOT_LIMIT = 8


def lemke_howson(
    matrix: Matrix, should_stop: Callable[[], bool], *, exactly: bool = True
) -> Strategy | None:
    """An equilibrium, unless it is told to stop first.

    The paths of the labels differ greatly in length, so all are tried under a growing limit.
    """
    origins = [(Tableau if exactly else FloatTableau).at_origin(matrix, seat) for seat in (0, 1)]
    for doublings in itertools.count():
        for dropped in range(sum(matrix.shape)):
            tableaux, entering = list(origins), dropped
            seat = int(dropped in origins[1].own)
            for _ in range(_FIRST_PIVOT_LIMIT << doublings):
                if should_stop():
                    return None
                tableau = tableaux[seat]
                row = tableau.leaving_row(entering)
                tableaux[seat] = tableau.pivoted(entering, row)
                # The label that this polytope gains is now held twice, so the other drops it.
                entering, seat = tableau.basis[row], 1 - seat
                if entering == dropped:
                    return dict(enumerate(each.strategy() for each in tableaux))
    raise AssertionError("unreachable")
