"""A solver that works over as many jobs as it needs, so that no job misses its deadline."""

import threading
from collections import defaultdict
from collections.abc import Hashable
from itertools import count
from typing import NamedTuple

from plyhall_ai.core.control import SearchControl
from plyhall_ai.search.imperfect_info.consistent_histories import MAX_POSITIONS
from plyhall_ai.solving.equilibrium.zero_sum import Policy, TwoPlayerZeroSum, action_probabilities
from plyhall_ai.solving.errors import Unsolvable
from plyhall_games.core.game import CHANCE, AnyGame
from plyhall_games.trees.tree import END, Node, Tree
from plyhall_protocol.jobs.job import JobFailed

# The exploitability of each snapshot, as a fraction of the greatest stake.
_SNAPSHOT_TARGETS = (1e-2, 1e-3, 1e-5)
_MAX_CHECKS_PER_SNAPSHOT = 500
_SECONDS_BETWEEN_POLLS = 0.002
# Every move is given at least this probability, so that every information set has a value.
_MIN_PROBABILITY = 1e-6


class PolicySnapshot(NamedTuple):
    """The approximate equilibrium that the solver had reached at one time."""

    zero_sum: TwoPlayerZeroSum
    policy: Policy
    action_values: dict[tuple[int, Hashable], list[float]]
    """For a seat and its observation, each move's value if both then follow the policy."""
    values: tuple[float, float]
    """The value of the whole game to each seat."""


class BackgroundSolver:
    """Runs CFR+ on a thread, which exists only so that the work can pause between jobs."""

    def __init__(self, game: AnyGame) -> None:
        self._game = game
        self._snapshot: PolicySnapshot | None = None
        self._failure: Exception | None = None
        self._may_work = threading.Event()
        self._is_done = threading.Event()
        self._is_closed = False
        threading.Thread(target=self._work, daemon=True).start()

    def latest_snapshot(
        self, control: SearchControl, seconds: float | None
    ) -> PolicySnapshot | None:
        """Solves until a limit is reached; the soft limit `seconds` needs a snapshot first."""
        self._may_work.set()
        while not self._is_done.wait(_SECONDS_BETWEEN_POLLS) and not control.is_spent():
            if self._snapshot and seconds is not None and control.elapsed() >= seconds:
                break
        self._may_work.clear()
        if isinstance(self._failure, Unsolvable):
            facts = self._game.facts
            cause = str(self._failure).removeprefix(f"cannot solve {facts.title or facts.name}: ")
            raise JobFailed(
                f"the AI cannot play {facts.name}, "
                f"as it solves a game with hidden information whole: {cause}"
            )
        if self._failure:
            raise self._failure.with_traceback(None)
        return self._snapshot

    def close(self) -> None:
        self._is_closed = True
        self._may_work.set()

    def _work(self) -> None:
        try:
            zero_sum = TwoPlayerZeroSum(self._game, MAX_POSITIONS, self._should_stop)
            for target in _SNAPSHOT_TARGETS:
                policy = self._equilibrium(zero_sum, target * zero_sum.tree.max_abs_utility)
                action_values, values = _evaluate_policy(zero_sum.tree, policy)
                self._snapshot = PolicySnapshot(zero_sum, policy, action_values, values)
        except Exception as error:
            self._failure = error
        self._is_done.set()

    def _equilibrium(self, zero_sum: TwoPlayerZeroSum, exploitability: float) -> Policy:
        checks = count()
        return zero_sum.equilibrium(
            exploitability, lambda: self._should_stop() or next(checks) >= _MAX_CHECKS_PER_SNAPSHOT
        )

    def _should_stop(self) -> bool:
        self._may_work.wait()
        return self._is_closed


def _evaluate_policy(
    tree: Tree, policy: Policy
) -> tuple[dict[tuple[int, Hashable], list[float]], tuple[float, float]]:
    """The action values of each information set, and the game's value to each seat.

    Node values are backed up, and then averaged over each set by their reach probabilities.
    """
    probabilities = [_probabilities_at(tree, node, policy) for node in tree.nodes]
    values: list[float] = []
    for node, weights in zip(tree.nodes, probabilities, strict=True):
        outcomes = zip(weights, node.children, strict=True)
        expected = sum(probability * values[child] for probability, child in outcomes)
        values.append(float(node.utilities[0]) if node.mover == END else expected)

    reaches = {tree.root: 1.0}
    members: defaultdict[int, list[tuple[float, Node]]] = defaultdict(list)
    for number, node in tree.downwards():
        reach = reaches.pop(number)
        for probability, child in zip(probabilities[number], node.children, strict=True):
            reaches[child] = reach * max(probability, _MIN_PROBABILITY)
        if node.mover >= 0:
            members[node.information_set].append((reach, node))

    action_values = {}
    for number, nodes in members.items():
        infoset, total = tree.sets[number], sum(reach for reach, _ in nodes) or 1
        sign = -1 if infoset.seat else 1
        action_values[infoset.seat, infoset.observation] = [
            sign * sum(reach * values[node.children[index]] for reach, node in nodes) / total
            for index in range(len(infoset.moves))
        ]
    return action_values, (values[-1], -values[-1])


def _probabilities_at(tree: Tree, node: Node, policy: Policy) -> list[float]:
    if node.mover in (CHANCE, END):
        return list(map(float, node.odds))
    observation = tree.sets[node.information_set].observation
    return action_probabilities(policy, node.mover, observation, node.moves)
