"""A model of an opponent, fitted to finished hands in which its card may never be seen.

The model has two layers. Everywhere, the opponent either keeps to the equilibrium or follows a
habit, which depends only on the moves on offer; a few hands show a habit. On top of that, each
of its information sets has counts of its own, which take over as they grow.

Both are fitted by expectation-maximisation: a hand is shared among the histories that fit it,
by how likely the model so far makes each.
"""

import math
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterator, Mapping

from plyhall_ai.search.imperfect_info.consistent_histories import (
    ConsistentHistories,
    OpponentDecision,
)
from plyhall_ai.solving.equilibrium.zero_sum import Policy, action_probabilities

_EM_ITERATIONS = 4
_PRIOR_HABIT_RATE = 0.2
# The weight of each prior, in decisions seen.
_HABIT_RATE_WEIGHT = 4
_UNIFORM_HABIT_WEIGHT = 0.5
_FIRST_LAYER_WEIGHT = 5

Hands = Mapping[ConsistentHistories, int]
"""How often a hand has ended with each set of consistent histories."""


class OpponentModel:
    """The estimated probability of each of the opponent's decisions."""

    def __init__(self, equilibrium: Policy, hands_by_role: Mapping[int, Hands]) -> None:
        """`hands_by_role` is keyed by the opponent's seat in the single game."""
        self._equilibrium = equilibrium
        self._hands = hands_by_role
        self._habit_rate = _PRIOR_HABIT_RATE
        self._habits: dict[tuple[str, ...], dict[str, float]] = {}
        self._counts: dict[tuple[int, Hashable], dict[str, float]] = {}
        for _ in range(_EM_ITERATIONS):
            self._fit_habits()
        self._fit_counts()

    def probability_of(self, role: int, decision: OpponentDecision) -> float:
        counts = self._counts.get((role, decision.observation), {})
        prior = _FIRST_LAYER_WEIGHT * self._first_layer(role, decision)
        seen = counts.get(decision.chosen, 0)
        return (seen + prior) / (sum(counts.values()) + _FIRST_LAYER_WEIGHT)

    def _first_layer(self, role: int, decision: OpponentDecision) -> float:
        observation, moves, chosen = decision
        probabilities = action_probabilities(self._equilibrium, role, observation, moves)
        by_equilibrium = probabilities[moves.index(chosen)]
        return (1 - self._habit_rate) * by_equilibrium + self._by_habit(decision)

    def _by_habit(self, decision: OpponentDecision) -> float:
        counts, prior = self._habits.get(decision.moves, {}), _UNIFORM_HABIT_WEIGHT
        seen = counts.get(decision.chosen, 0) + prior / len(decision.moves)
        return self._habit_rate * seen / (sum(counts.values()) + prior)

    def _fit_habits(self) -> None:
        habits: defaultdict[tuple[str, ...], dict[str, float]] = defaultdict(_zero_counts)
        by_habit = total = 0.0
        for role, decision, weight in self._weighted_decisions(self._first_layer):
            responsibility = weight * self._by_habit(decision) / self._first_layer(role, decision)
            habits[decision.moves][decision.chosen] += responsibility
            by_habit, total = by_habit + responsibility, total + weight
        prior = _HABIT_RATE_WEIGHT
        self._habits = habits
        self._habit_rate = (by_habit + prior * _PRIOR_HABIT_RATE) / (total + prior)

    def _fit_counts(self) -> None:
        for _ in range(2):
            counts: defaultdict[tuple[int, Hashable], dict[str, float]] = defaultdict(_zero_counts)
            for role, decision, weight in self._weighted_decisions(self.probability_of):
                counts[role, decision.observation][decision.chosen] += weight
            self._counts = counts

    def _weighted_decisions(
        self, probability_of: Callable[[int, OpponentDecision], float]
    ) -> Iterator[tuple[int, OpponentDecision, float]]:
        """Each decision that the opponent may have made, and how often it is likely to have."""
        for role, hands in self._hands.items():
            for consistent, times in hands.items():
                weights = [
                    history.chance_reach
                    * math.prod(probability_of(role, each) for each in history.decisions)
                    for history in consistent.histories
                ]
                scale = times / (sum(weights) or 1)
                for history, weight in zip(consistent.histories, weights, strict=True):
                    for decision in history.decisions:
                        yield role, decision, weight * scale


def _zero_counts() -> dict[str, float]:
    return defaultdict(float)
