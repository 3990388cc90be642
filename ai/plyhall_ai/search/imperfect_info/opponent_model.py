"""Learns how an opponent plays from finished hands, in most of which its card may stay unseen.

The model has two layers. Everywhere, the opponent either keeps to the equilibrium or follows a
habit, which depends only on the moves on offer; a few hands show a habit. On top of that, each
of its information sets has counts of its own, which take over as they grow.

Both are fitted by expectation-maximisation: a hand is shared among the histories that fit it,
by how likely the model so far makes each.
"""

import math
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterator, Mapping

from plyhall_ai.search.imperfect_info.background_solver import shares_of
from plyhall_ai.search.imperfect_info.consistent_histories import Decision, Knowledge
from plyhall_ai.solving.equilibrium.zero_sum import Policy

_ROUNDS_OF_FITTING = 4
_FIRST_GUESS_AT_HABIT = 0.2
# What each prior is worth, in decisions seen.
_TRUST_IN_THE_FIRST_GUESS = 4
_TRUST_IN_EVEN_HABITS = 0.5
_TRUST_IN_THE_FIRST_LAYER = 5

Hands = Mapping[Knowledge, int]
"""How often a hand has ended with each state of knowledge."""


class OpponentModel:
    def __init__(self, equilibrium: Policy, hands_by_role: Mapping[int, Hands]) -> None:
        """The roles are the opponent's, in the single game."""
        self._equilibrium = equilibrium
        self._hands = hands_by_role
        self._habit_share = _FIRST_GUESS_AT_HABIT
        self._habits: dict[tuple[str, ...], dict[str, float]] = {}
        self._counts: dict[tuple[int, Hashable], dict[str, float]] = {}
        for _ in range(_ROUNDS_OF_FITTING):
            self._fit_habits()
        self._fit_counts()

    def chance_of(self, role: int, decision: Decision) -> float:
        counts = self._counts.get((role, decision.observation), {})
        prior = _TRUST_IN_THE_FIRST_LAYER * self._first_layer(role, decision)
        seen = counts.get(decision.chosen, 0)
        return (seen + prior) / (sum(counts.values()) + _TRUST_IN_THE_FIRST_LAYER)

    def _first_layer(self, role: int, decision: Decision) -> float:
        observation, moves, chosen = decision
        by_the_book = shares_of(self._equilibrium, role, observation, moves)[moves.index(chosen)]
        return (1 - self._habit_share) * by_the_book + self._by_habit(decision)

    def _by_habit(self, decision: Decision) -> float:
        counts, prior = self._habits.get(decision.moves, {}), _TRUST_IN_EVEN_HABITS
        seen = counts.get(decision.chosen, 0) + prior / len(decision.moves)
        return self._habit_share * seen / (sum(counts.values()) + prior)

    def _fit_habits(self) -> None:
        habits: defaultdict[tuple[str, ...], dict[str, float]] = defaultdict(_tally)
        by_habit = total = 0.0
        for role, decision, weight in self._weighted_decisions(self._first_layer):
            blame = weight * self._by_habit(decision) / self._first_layer(role, decision)
            habits[decision.moves][decision.chosen] += blame
            by_habit, total = by_habit + blame, total + weight
        prior = _TRUST_IN_THE_FIRST_GUESS
        self._habits = habits
        self._habit_share = (by_habit + prior * _FIRST_GUESS_AT_HABIT) / (total + prior)

    def _fit_counts(self) -> None:
        for _ in range(2):
            counts: defaultdict[tuple[int, Hashable], dict[str, float]] = defaultdict(_tally)
            for role, decision, weight in self._weighted_decisions(self.chance_of):
                counts[role, decision.observation][decision.chosen] += weight
            self._counts = counts

    def _weighted_decisions(
        self, chance_of: Callable[[int, Decision], float]
    ) -> Iterator[tuple[int, Decision, float]]:
        """Each decision that the opponent may have made, and how often it is likely to have."""
        for role, hands in self._hands.items():
            for knowledge, times in hands.items():
                weights = [
                    history.luck * math.prod(chance_of(role, each) for each in history.decisions)
                    for history in knowledge.histories
                ]
                scale = times / (sum(weights) or 1)
                for history, weight in zip(knowledge.histories, weights, strict=True):
                    for decision in history.decisions:
                        yield role, decision, weight * scale


def _tally() -> dict[str, float]:
    return defaultdict(float)
