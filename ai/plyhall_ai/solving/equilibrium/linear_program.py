"""An equilibrium of a two-player zero-sum game, by the sequence-form linear program."""

import numpy as np
from scipy import optimize, sparse

from plyhall_ai.solving.equilibrium.sequence_form import SeatSequences, SequenceForm

_EPSILON = 1e-10


def equilibrium(form: SequenceForm, seconds: float) -> dict[int, tuple[float, ...]] | None:
    """A strategy for the sets that each seat's own play can reach, unless the solver gives up.

    The first seat picks a plan x, and for each of the second's sets a value v that it is sure of:
    maximise v[0], where F'v <= A'x, Ex = (1, 0, ...) and x >= 0. The duals of the inequalities
    are the second seat's plan.
    """
    first, second = form.sequences
    payoffs = np.array(form.payoffs) / (max(map(abs, form.payoffs)) or 1)
    places = np.array(form.places[1]), np.array(form.places[0])
    matrix = sparse.coo_array((payoffs, places), shape=(second.count, first.count))
    own_constraints, other_constraints = _plan_constraints(first), _plan_constraints(second)
    value_count = len(second.sets) + 1
    objective, totals = np.zeros(first.count + value_count), np.zeros(len(first.sets) + 1)
    objective[first.count], totals[0] = -1, 1
    result = optimize.linprog(  # type: ignore[call-overload]  # Its stubs lack sparse matrices.
        objective,
        A_ub=sparse.hstack([-matrix, other_constraints.T]),
        b_ub=np.zeros(second.count),
        A_eq=sparse.hstack([own_constraints, sparse.coo_array((len(totals), value_count))]),
        b_eq=totals,
        bounds=[(0, None)] * first.count + [(None, None)] * value_count,
        method="highs",
        options={"time_limit": seconds},
    )
    if not result.success:
        return None
    plans = result.x[: first.count], -result.ineqlin.marginals
    own, other = (np.where(plan > _EPSILON, plan, 0).tolist() for plan in plans)
    return first.strategy(own) | second.strategy(other)


def _plan_constraints(sequences: SeatSequences) -> sparse.coo_array:
    """The constraints on a plan: the empty sequence is 1; a set's moves sum to its parent."""
    entries = [(0, 0, 1)]
    for row, (_, start, stop) in enumerate(sequences.spans(), start=1):
        entries.append((row, sequences.parents[row - 1], -1))
        entries += [(row, sequence, 1) for sequence in range(start, stop)]
    rows, columns, signs = np.array(entries).T
    return sparse.coo_array((signs, (rows, columns)), (len(sequences.sets) + 1, sequences.count))
