"""Equilibria and best responses as policies, keyed by a game's own observations and moves."""

from collections.abc import Callable, Hashable, Mapping
from typing import NamedTuple, TypeAlias

from plyhall_ai.solving.equilibrium.cfr import run_cfr_plus
from plyhall_ai.solving.equilibrium.regret_minimizer import RegretMinimizer
from plyhall_ai.solving.equilibrium.sequence_form import SequenceForm
from plyhall_ai.solving.strategies.strategy import Strategy
from plyhall_games.trees.tree import Tree

Policy: TypeAlias = Mapping[tuple[int, Hashable], Mapping[str, float]]
"""For a seat and its observation, the probability of each move, by its text."""


def action_probabilities(
    policy: Policy, seat: int, observation: Hashable, moves: tuple[str, ...]
) -> list[float]:
    """The policy's probability for each move; uniform at a set that the policy never reaches."""
    known = policy.get((seat, observation))
    return [known[move] if known else 1 / len(moves) for move in moves]


def policy_of(tree: Tree, strategy: Strategy) -> Policy:
    policy = {}
    for number, probabilities in strategy.items():
        infoset = tree.sets[number]
        pairs = zip(infoset.moves, map(float, probabilities), strict=True)
        policy[infoset.seat, infoset.observation] = dict(pairs)
    return policy


class PolicyResponse(NamedTuple):
    policy: Policy
    value: float
    """The responding seat's expected utility."""


class TwoPlayerZeroSum:
    """A tree of two seats with perfect recall, whose utilities have a constant sum."""

    def __init__(self, tree: Tree) -> None:
        self.tree = tree
        self._form = SequenceForm(self.tree)

    def equilibrium(self, exploitability: float, should_stop: Callable[[], bool]) -> Policy:
        """An approximate equilibrium by CFR+, for both seats."""
        return policy_of(self.tree, run_cfr_plus(self._form, exploitability, should_stop).strategy)

    def best_response(self, seat: int, opponent: Policy) -> PolicyResponse:
        """The seat's best response. The opponent moves uniformly where its policy has no entry.

        At a set that the opponent never reaches, every move is as good, and the first is given.
        """
        sets, (own, other) = self.tree.sets, self._form.sequences[:: -1 if seat else 1]
        strategy = {
            number: [probabilities.get(move, 0) for move in sets[number].moves]
            for number in other.sets
            if (probabilities := opponent.get((1 - seat, sets[number].observation)))
        }
        gain, choices = RegretMinimizer(self._form, seat).best_response(other.plan(strategy))
        pure = {
            number: [float(index == choice) for index in range(len(sets[number].moves))]
            for number, choice in zip(own.sets, choices, strict=True)
        }
        return PolicyResponse(
            policy_of(self.tree, pure), gain + float(self.tree.constant_sum or 0) / 2
        )
