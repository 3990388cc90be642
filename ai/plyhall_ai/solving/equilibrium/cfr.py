"""Counterfactual regret minimisation (CFR+), whose average policy tends to an equilibrium."""

from collections.abc import Callable
from typing import NamedTuple

from plyhall_ai.solving.equilibrium.regret_minimizer import RegretMinimizer
from plyhall_ai.solving.equilibrium.sequence_form import SequenceForm

_ITERATIONS_BETWEEN_CHECKS = 10


class CfrResult(NamedTuple):
    strategy: dict[int, tuple[float, ...]]
    exploitability: float
    iterations: int


def run_cfr_plus(
    form: SequenceForm, target: float, should_stop: Callable[[], bool] = lambda: False
) -> CfrResult:
    """Runs until the exploitability is at most `target`, or it is told to stop."""
    first, second = RegretMinimizer(form, 0), RegretMinimizer(form, 1)
    iterations = 0
    while True:
        for _ in range(_ITERATIONS_BETWEEN_CHECKS):
            iterations += 1
            # Alternating updates, and linear averaging: later iterations count for more.
            first.update(second.plan, iterations)
            second.update(first.plan, iterations)
        nash_conv = first.best_response(second.average_plan)[0]
        nash_conv += second.best_response(first.average_plan)[0]
        if nash_conv / 2 <= target or should_stop():
            break
    strategy = form.sequences[0].strategy(first.average_plan)
    strategy |= form.sequences[1].strategy(second.average_plan)
    return CfrResult(strategy, max(0, nash_conv / 2), iterations)
