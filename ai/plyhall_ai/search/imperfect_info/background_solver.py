"""A solver that works over as many jobs as it needs, so that no job misses its deadline."""

import math
import threading
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterator
from itertools import count
from typing import NamedTuple

from plyhall_ai.core.control import SearchControl
from plyhall_ai.solving.equilibrium.zero_sum import (
    Policy,
    TwoPlayerZeroSum,
    action_probabilities,
    policy_of,
)
from plyhall_ai.solving.errors import Unsolvable
from plyhall_ai.solving.game_tree.expansion import expand
from plyhall_ai.solving.game_tree.perfect_recall import forgetful_seats
from plyhall_ai.solving.strategies.strategy import Strategy
from plyhall_games.core.game import CHANCE, AnyGame
from plyhall_games.trees.tree import END, Node, Tree
from plyhall_games.trees.tree_game import TreeGame

MAX_POSITIONS = 350_000
# The exploitability of each snapshot, as a fraction of the greatest stake.
_SNAPSHOT_TARGETS = (1e-2, 1e-3, 1e-5)
_MAX_CHECKS_PER_SNAPSHOT = 500
# With general sums or more seats, the steps after which a large game has a snapshot.
_EARLY_STEPS = (30, 1_000)
_SECONDS_BETWEEN_POLLS = 0.002
# Every move is given at least this probability, so that every information set has a value.
_MIN_PROBABILITY = 1e-6


class PolicySnapshot(NamedTuple):
    """The approximate equilibrium that the solver had reached at one time."""

    tree: Tree
    zero_sum: TwoPlayerZeroSum | None
    policy: Policy
    action_values: dict[tuple[int, Hashable], list[float]]
    """For a seat and its observation, each move's value if all then follow the policy."""
    values: tuple[float, ...]
    """The value of the whole game to each seat."""


class BackgroundSolver:
    """Solves on a thread, which exists only so that the work can pause between jobs."""

    def __init__(self, game: AnyGame) -> None:
        self._game = game
        self._snapshot: PolicySnapshot | None = None
        self._failure: Exception | None = None
        self._may_work = threading.Event()
        self._is_done = threading.Event()
        self._is_closed = False
        threading.Thread(target=self._work, daemon=True).start()

    @property
    def is_done(self) -> bool:
        return self._is_done.is_set()

    def latest_snapshot(
        self, control: SearchControl, seconds: float | None, patience: float | None = None
    ) -> PolicySnapshot | None:
        """Solves until a limit is reached: `seconds` once there is a snapshot, else `patience`.

        There is never one for a game that is too large to solve.
        """
        self._may_work.set()
        while not self._is_done.wait(_SECONDS_BETWEEN_POLLS) and not control.is_spent():
            limit = seconds if self._snapshot else patience
            if limit is not None and control.elapsed() >= limit:
                break
        self._may_work.clear()
        if self._failure:
            raise self._failure.with_traceback(None)
        return self._snapshot

    def close(self) -> None:
        self._is_closed = True
        self._may_work.set()

    def _work(self) -> None:
        try:
            tree = expand(self._game, limit=MAX_POSITIONS, should_stop=self._should_stop)
            is_zero_sum = tree.is_two_player_constant_sum and not forgetful_seats(tree)
            zero_sum = TwoPlayerZeroSum(tree) if is_zero_sum else None
            for policy in self._by_cfr(zero_sum) if zero_sum else self._by_subgames(tree):
                self._snapshot = PolicySnapshot(
                    tree, zero_sum, policy, *_evaluate_policy(tree, policy)
                )
        except Unsolvable:
            pass  # The game is searched instead, which also meets any fault in its rules.
        except Exception as error:
            self._failure = error
        self._is_done.set()

    def _by_cfr(self, zero_sum: TwoPlayerZeroSum) -> Iterator[Policy]:
        for target in _SNAPSHOT_TARGETS:
            exploitability = target * zero_sum.tree.max_abs_utility
            yield zero_sum.equilibrium(exploitability, self._stop_after(_MAX_CHECKS_PER_SNAPSHOT))

    def _by_subgames(self, tree: Tree) -> Iterator[Policy]:
        """No clock limits this, so that the AIs in all seats come to the same equilibrium."""
        from plyhall_ai.solving.general_sum import subgame_perfect

        # At a table the number of moves shows, and may tell apart nodes that a tree's file joins.
        game = self._game
        written = game.tree if isinstance(game, TreeGame) else tree
        for steps in (*(_EARLY_STEPS if subgame_perfect.is_large(tree) else ()), math.inf):
            strategy, _ = subgame_perfect.subgame_perfect_equilibrium(
                written, self._stop_after(steps)
            )
            yield (
                _at_each_node(game, strategy)
                if isinstance(game, TreeGame)
                else policy_of(tree, strategy)
            )

    def _stop_after(self, max_checks: float) -> Callable[[], bool]:
        checks = count()
        return lambda: self._should_stop() or next(checks) >= max_checks

    def _should_stop(self) -> bool:
        self._may_work.wait()
        return self._is_closed


def _at_each_node(game: TreeGame, strategy: Strategy) -> Policy:
    return {
        (node.mover, game.observation(number, node.mover)): dict(
            zip(node.moves, map(float, strategy[node.information_set]), strict=True)
        )
        for number, node in enumerate(game.tree.nodes)
        if node.mover >= 0
    }


def _evaluate_policy(
    tree: Tree, policy: Policy
) -> tuple[dict[tuple[int, Hashable], list[float]], tuple[float, ...]]:
    """The action values of each information set, and the game's value to each seat.

    Node values are backed up, and then averaged over each set by their reach probabilities.
    """
    probabilities = [_probabilities_at(tree, node, policy) for node in tree.nodes]
    values = [_node_values(tree, probabilities, seat) for seat in range(len(tree.seats))]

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
        own = values[infoset.seat]
        action_values[infoset.seat, infoset.observation] = [
            sum(reach * own[node.children[index]] for reach, node in nodes) / total
            for index in range(len(infoset.moves))
        ]
    return action_values, tuple(own[-1] for own in values)


def _node_values(tree: Tree, probabilities: list[list[float]], seat: int) -> list[float]:
    values: list[float] = []
    for node, weights in zip(tree.nodes, probabilities, strict=True):
        outcomes = zip(weights, node.children, strict=True)
        expected = sum(probability * values[child] for probability, child in outcomes)
        values.append(float(node.utilities[seat]) if node.mover == END else expected)
    return values


def _probabilities_at(tree: Tree, node: Node, policy: Policy) -> list[float]:
    if node.mover in (CHANCE, END):
        return list(map(float, node.odds))
    observation = tree.sets[node.information_set].observation
    return action_probabilities(policy, node.mover, observation, node.moves)
