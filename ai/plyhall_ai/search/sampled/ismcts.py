"""Information-set Monte Carlo tree search (Cowling, Powley and Whitehouse, 2012).

One tree, whose nodes are the searcher's observations, serves every sampled state. An action's
exploration term counts the visits in which it was legal.

The luck of the deal swamps the differences between moves. So the root tries all its promising moves
in the same sampled state, and credits each with how it did against the others there.
"""

import math
from collections.abc import Hashable, Sequence
from dataclasses import dataclass

from plyhall_ai.search.sampled.beliefs import Belief
from plyhall_ai.search.sampled.simulator import MAX_PLIES, MAX_TREE_SIZE, Candidate, Simulator
from plyhall_games.core.game import CHANCE, actions_by_text

# In standard deviations of the searcher's reward.
_EXPLORATION = 1.0
_ROOT_EXPLORATION = 1.5


@dataclass(slots=True)
class _Edge:
    """The statistics of one action at one node."""

    visits: int = 0
    total: float = 0
    available: int = 0

    @property
    def mean(self) -> float:
        return self.total / self.visits if self.visits else 0


class InformationSetMcts:
    """A search for one seat. Call `iterate` until it raises `OutOfTime`, or for long enough."""

    def __init__(self, simulator: Simulator, belief: Belief, seat: int) -> None:
        self.simulations = 0
        self._simulator, self._belief, self._seat = simulator, belief, seat
        self._moves = actions_by_text(simulator.game, belief.example)
        self._root = {action: _Edge() for action in self._moves.values()}
        self._nodes: dict[Hashable, dict[Hashable, _Edge]] = {}
        self._sum = self._sum_of_squares = self._deviation = 0.0

    def iterate(self) -> None:
        """Samples a state, and simulates each promising move in it."""
        state, rewards = self._belief.sample(), dict[Hashable, float]()
        legal = set(self._simulator.actions(state))
        try:
            for action in filter(legal.__contains__, self._promising()):
                rewards[action] = self._simulate(self._simulator.play(state, action))
        finally:
            self._credit(rewards)

    def candidates(self) -> list[Candidate]:
        """All the probability is on the move with the best pessimistic value."""
        tried = [edge for edge in self._root.values() if edge.visits]
        best = max(tried, key=lambda edge: edge.mean - self._deviation / math.sqrt(edge.visits))
        edges = {move: self._root[action] for move, action in self._moves.items()}
        return [Candidate(move, float(edge is best), edge.mean) for move, edge in edges.items()]

    def _promising(self) -> list[Hashable]:
        """The moves whose upper confidence bound reaches the best mean, and two at least."""
        root, rng = self._root, self._simulator.rng
        if untried := [action for action, edge in root.items() if not edge.visits]:
            return rng.sample(untried, len(untried))
        width = _ROOT_EXPLORATION * self._deviation * math.sqrt(math.log(self.simulations) / 2)
        bounds = {
            action: each.mean + width / math.sqrt(each.visits) for action, each in root.items()
        }
        ranked = sorted(
            root, key=lambda action: (bounds[action], -root[action].visits), reverse=True
        )
        leader = max(root, key=lambda action: root[action].mean)
        threshold = root[leader].mean + width / math.sqrt(root[leader].visits) / 2
        rivals = [action for action in ranked if action != leader]
        return [leader, *rivals[:1], *(each for each in rivals[1:] if bounds[each] >= threshold)]

    def _credit(self, rewards: dict[Hashable, float]) -> None:
        if not rewards:
            return
        root, count = self._root, len(rewards)
        surprises = [
            each - root[action].mean for action, each in rewards.items() if root[action].visits
        ]
        luck = sum(surprises) / count
        self.simulations += count
        self._sum += sum(rewards.values())
        self._sum_of_squares += sum(reward * reward for reward in rewards.values())
        mean = self._sum / self.simulations
        self._deviation = math.sqrt(max(self._sum_of_squares / self.simulations - mean * mean, 0))
        # The average surprise moves every value alike, so that they stay expected utilities.
        drift = luck * count / self.simulations
        for action, edge in root.items():
            if action in rewards:
                edge.visits += 1
                edge.total += rewards[action] - luck
            edge.total += drift * edge.visits

    def _simulate(self, state: Hashable) -> float:
        """Descends the tree, adds one node, and returns the searcher's reward."""
        simulator, game, path = self._simulator, self._simulator.game, list[tuple[int, _Edge]]()
        for _ in range(MAX_PLIES):
            if game.is_end(state):
                break
            if (mover := simulator.mover(state)) == CHANCE:
                state = simulator.play_at_random(state)
                continue
            key = mover, game.observation(state, self._seat)
            if (node := self._nodes.get(key)) is None:
                if len(self._nodes) < MAX_TREE_SIZE:
                    self._nodes[key] = {}
                break
            action = self._select(node, simulator.actions(state))
            path.append((mover, node[action]))
            state = simulator.play(state, action)
        utilities = simulator.rollout(state)
        for mover, edge in path:
            edge.visits += 1
            edge.total += utilities[mover]
        return utilities[self._seat]

    def _select(self, node: dict[Hashable, _Edge], actions: Sequence[Hashable]) -> Hashable:
        untried, best, best_bound = [], actions[0], -math.inf
        scale = _EXPLORATION * self._deviation
        for action in actions:
            if (edge := node.get(action)) is None:
                edge = node[action] = _Edge()
            edge.available += 1
            if not edge.visits:
                untried.append(action)
                continue
            bound = edge.total / edge.visits + scale * math.sqrt(
                math.log(edge.available) / edge.visits
            )
            if bound > best_bound:
                best, best_bound = action, bound
        return self._simulator.rng.choice(untried) if untried else best
