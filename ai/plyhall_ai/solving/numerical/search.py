"""The search for one equilibrium: proposes strategies, and keeps the one with the least regret."""

import math
from collections.abc import Callable, Iterable, Iterator

import numpy as np

from plyhall_ai.solving.numerical.fractions import nearby_fractions
from plyhall_ai.solving.numerical.indifference import sharpened
from plyhall_ai.solving.numerical.logit import trace_logit
from plyhall_ai.solving.numerical.path_form import PathForm
from plyhall_ai.solving.strategies.strategy import Number, Strategy

_PRIORS = 8
_GOOD_ENOUGH = 1e-12


def logit_candidates(form: PathForm, should_stop: Callable[[], bool]) -> Iterator[Strategy]:
    """Ever better strategies along the logit curve, and then along those of other priors.

    The uniform prior keeps a game's symmetry, but for that very reason its curve can fork.
    A random prior's almost surely does not. The seed is fixed, so the answer is repeatable.
    """
    rng, weights = np.random.default_rng(0), np.ones(form.move_count)
    for _ in range(_PRIORS):
        prior = weights / form.sum_by_set(weights)
        for probabilities, precision in trace_logit(form, prior, should_stop):
            # An unused move's probability can fall as slowly as a root of the precision.
            for power in (0.4, 0.7):
                threshold = max(precision, 100) ** -power
                yield from map(form.strategy, sharpened(form, probabilities, threshold))
            yield form.strategy(probabilities)
        if should_stop():
            return
        weights = rng.exponential(size=form.move_count) + 0.01


def least_regret(
    candidates: Iterable[Strategy], regret: Callable[[Strategy], Number], payoff_range: float
) -> Strategy:
    """The first candidate that is an equilibrium, in fractions if possible, or else the best."""
    best: Strategy = {}
    least: Number = math.inf
    for candidate in candidates:
        for guess in nearby_fractions(candidate):
            if regret(guess) == 0:
                return guess
        if (found := regret(candidate)) < least:
            best, least = candidate, found
        if least <= _GOOD_ENOUGH * payoff_range:
            break
    return best
