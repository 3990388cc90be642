"""CFR+: two seats learn from their regrets, and their average play tends to an equilibrium."""

from collections.abc import Callable
from typing import NamedTuple

from plyhall_ai.solving.equilibrium.regret_minimizer import Learner
from plyhall_ai.solving.equilibrium.sequence_form import SequenceForm

_ITERATIONS_BETWEEN_CHECKS = 10


class Approximation(NamedTuple):
    strategy: dict[int, tuple[float, ...]]
    exploitability: float
    iterations: int


def approximate(
    form: SequenceForm, target: float, should_stop: Callable[[], bool] = lambda: False
) -> Approximation:
    """Runs until the exploitability is at most `target`, or it is told to stop."""
    first, second = Learner(form, 0), Learner(form, 1)
    iterations = 0
    while True:
        for _ in range(_ITERATIONS_BETWEEN_CHECKS):
            iterations += 1
            # The seats learn by turns, and later iterations count for more in the average.
            first.learn(second.plan, iterations)
            second.learn(first.plan, iterations)
        gains = first.respond(second.average_plan)[0] + second.respond(first.average_plan)[0]
        if gains / 2 <= target or should_stop():
            break
    strategy = form.sequences[0].strategy(first.average_plan)
    strategy |= form.sequences[1].strategy(second.average_plan)
    return Approximation(strategy, max(0, gains / 2), iterations)
