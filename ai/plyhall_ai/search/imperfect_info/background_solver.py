"""Solves a game over as many jobs as that takes, so that no one job misses its deadline."""

import threading
from collections import defaultdict
from collections.abc import Hashable
from itertools import count
from typing import NamedTuple

from plyhall_ai.core.control import SearchControl
from plyhall_ai.search.imperfect_info.consistent_histories import MAX_POSITIONS
from plyhall_ai.solving.equilibrium.zero_sum import Duel, Policy
from plyhall_ai.solving.errors import Unsolvable
from plyhall_games.core.game import CHANCE, AnyGame
from plyhall_games.trees.tree import END, Node, Tree
from plyhall_protocol.jobs.job import JobFailed

# The exploitability of each draft, as a share of the greatest stake.
_DRAFTS = (1e-2, 1e-3, 1e-5)
_MAX_CHECKS_OF_A_DRAFT = 500
_SECONDS_BETWEEN_POLLS = 0.002
# The opponent is thought to make every move now and then, so that any position has a value.
_TREMBLE = 1e-6


class Draft(NamedTuple):
    duel: Duel
    policy: Policy
    worths: dict[tuple[int, Hashable], list[float]]
    """For a seat and its observation, what each move earns if both then keep to the policy."""
    values: tuple[float, float]
    """Of the whole game, to each seat."""


class Solution:
    """The work is on a thread, only so that it can stand still between jobs and then go on."""

    def __init__(self, game: AnyGame) -> None:
        self._game = game
        self._draft: Draft | None = None
        self._failure: Exception | None = None
        self._may_work = threading.Event()
        self._is_done = threading.Event()
        self._is_abandoned = False
        threading.Thread(target=self._work, daemon=True).start()

    def best_within(self, budget: SearchControl, seconds: float | None) -> Draft | None:
        """`seconds` is the budget's soft limit, which holds once there is any draft at all."""
        self._may_work.set()
        while not self._is_done.wait(_SECONDS_BETWEEN_POLLS) and not budget.is_spent():
            if self._draft and seconds is not None and budget.elapsed() >= seconds:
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
        return self._draft

    def abandon(self) -> None:
        self._is_abandoned = True
        self._may_work.set()

    def _work(self) -> None:
        try:
            duel = Duel(self._game, MAX_POSITIONS, self._should_stop)
            for share in _DRAFTS:
                policy = self._equilibrium(duel, share * duel.tree.greatest_stake)
                self._draft = Draft(duel, policy, *_appraise(duel.tree, policy))
        except Exception as error:
            self._failure = error
        self._is_done.set()

    def _equilibrium(self, duel: Duel, exploitability: float) -> Policy:
        checks = count()
        return duel.equilibrium(
            exploitability, lambda: self._should_stop() or next(checks) >= _MAX_CHECKS_OF_A_DRAFT
        ).policy

    def _should_stop(self) -> bool:
        self._may_work.wait()
        return self._is_abandoned


def _appraise(
    tree: Tree, policy: Policy
) -> tuple[dict[tuple[int, Hashable], list[float]], tuple[float, float]]:
    """Values are backed up, and then averaged over each set by how often its nodes are reached."""
    shares = [_shares(tree, node, policy) for node in tree.nodes]
    values: list[float] = []
    for node, own_shares in zip(tree.nodes, shares, strict=True):
        outcomes = zip(own_shares, node.children, strict=True)
        expected = sum(share * values[child] for share, child in outcomes)
        values.append(float(node.utilities[0]) if node.mover == END else expected)

    reaches = {tree.root: 1.0}
    members: defaultdict[int, list[tuple[float, Node]]] = defaultdict(list)
    for number, node in tree.downwards():
        reach = reaches.pop(number)
        for share, child in zip(shares[number], node.children, strict=True):
            reaches[child] = reach * max(share, _TREMBLE)
        if node.mover >= 0:
            members[node.information_set].append((reach, node))

    worths = {}
    for number, nodes in members.items():
        where, total = tree.sets[number], sum(reach for reach, _ in nodes) or 1
        sign = -1 if where.seat else 1
        worths[where.seat, where.observation] = [
            sign * sum(reach * values[node.children[index]] for reach, node in nodes) / total
            for index in range(len(where.moves))
        ]
    return worths, (values[-1], -values[-1])


def _shares(tree: Tree, node: Node, policy: Policy) -> list[float]:
    if node.mover in (CHANCE, END):
        return list(map(float, node.odds))
    return shares_of(policy, node.mover, tree.sets[node.information_set].observation, node.moves)


def shares_of(
    policy: Policy, seat: int, observation: Hashable, moves: tuple[str, ...]
) -> list[float]:
    """Where a policy never lets play come, it says nothing, and all moves are alike."""
    known = policy.get((seat, observation))
    return [known[move] if known else 1 / len(moves) for move in moves]
