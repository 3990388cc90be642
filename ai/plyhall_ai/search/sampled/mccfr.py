"""Sampled counterfactual regret minimisation from the present position, for a mixed strategy.

It is outcome sampling (Lanctot and others, 2009) with a baseline for each action (Schmid and
others, 2019), on a tree that grows a little in each iteration. A rollout values the rest.

If every sampled state held the searcher's real cards, the opponents in the search would learn them,
and no bluff would work. So where bluffing matters, half the states are a spectator's, and each
state is weighted so that the opponents face the spectator's distribution.
"""

from collections.abc import Hashable
from dataclasses import dataclass

from plyhall_ai.search.sampled.beliefs import Belief
from plyhall_ai.search.sampled.simulator import MAX_PLIES, MAX_TREE_SIZE, Candidate, Simulator
from plyhall_games.core.errors import FaultyGame
from plyhall_games.core.game import CHANCE, actions_by_text
from plyhall_games.core.simultaneous import turns_at

_EXPLORATION = 0.5
_MIN_BASELINE_STEP = 0.1
_OWN_STATE_SHARE = 0.5
_NOISE_FLOOR = 0.1
"""A move is dropped if its probability is under this fraction of the greatest."""


@dataclass(slots=True)
class _Node:
    """An information set, with one entry for each action."""

    regrets: list[float]
    baselines: list[float]
    visits: list[int]

    @classmethod
    def for_actions(cls, count: int) -> "_Node":
        return cls([0.0] * count, [0.0] * count, [0] * count)

    def strategy(self) -> list[float]:
        """Regret matching."""
        gains = [regret if regret > 0 else 0.0 for regret in self.regrets]
        total = sum(gains)
        return [gain / total for gain in gains] if total else [1 / len(gains)] * len(gains)

    def update(
        self, strategy: list[float], index: int, odds: float, value: float, weight: float
    ) -> float:
        """Learns from an action that was sampled with these odds. Returns the node's own value."""
        if not any(self.visits):
            self.baselines = [value] * len(strategy)
        values = self.baselines.copy()
        error = value - values[index]
        self.visits[index] += 1
        self.baselines[index] += error * max(1 / self.visits[index], _MIN_BASELINE_STEP)
        values[index] += error / odds
        expected = sum(map(float.__mul__, strategy, values))
        pairs = zip(self.regrets, values, strict=True)
        self.regrets = [regret + weight * (each - expected) for regret, each in pairs]
        return expected


class SampledCfr:
    """A search for one seat. Call `iterate` until it raises `OutOfTime`, or for long enough."""

    def __init__(self, simulator: Simulator, belief: Belief, seat: int) -> None:
        game = simulator.game
        self.simulations = 0
        self._simulator, self._belief, self._seat = simulator, belief, seat
        self._public = belief.public() if game.facts.bluffing else None
        self._public_samples, self._public_matches = 2, 1
        turn = turns_at(game, belief.example)[seat]
        self._moves = list(actions_by_text(game, turn))
        self._observation = game.observation(turn, seat)
        self._root = _Node.for_actions(len(self._moves))
        self._nodes = {(seat, self._observation): self._root}
        self._strategy_sums = [0.0] * len(self._moves)
        self._iterations = 0

    def iterate(self) -> None:
        """Samples a state, and updates the regrets of one seat along one line of play."""
        self._iterations += 1
        seats, rng = len(self._simulator.game.facts.seats), self._simulator.rng
        learner = (
            self._seat
            if self._iterations % 2
            else (self._seat + rng.randint(1, max(seats - 1, 1))) % seats
        )
        state, weight = self._weighted_state()
        self._traverse(state, learner, weight * self._iterations)
        if any(self._root.visits):
            self.simulations = self._iterations
        if learner == self._seat:
            for index, probability in enumerate(self._root.strategy()):
                self._strategy_sums[index] += self._iterations * probability

    def candidates(self) -> list[Candidate]:
        """The average strategy, in which later iterations count for more."""
        floor = _NOISE_FLOOR * max(self._strategy_sums)
        kept = [each if each >= floor else 0 for each in self._strategy_sums]
        probabilities = [each / sum(kept) for each in kept]
        return list(map(Candidate, self._moves, probabilities, self._root.baselines))

    def _weighted_state(self) -> tuple[Hashable, float]:
        if self._public is None:
            return self._belief.sample(), 1
        game, seat = self._simulator.game, self._seat
        if self._iterations == 1 or self._simulator.rng.random() < _OWN_STATE_SHARE:
            state, is_own = self._belief.sample(), True
        else:
            turn = turns_at(game, state := self._public.sample()).get(seat)
            is_own = turn is not None and game.observation(turn, seat) == self._observation
            self._public_samples += 1
            self._public_matches += is_own
        boost = _OWN_STATE_SHARE * self._public_samples / self._public_matches
        return state, 1 / (1 - _OWN_STATE_SHARE + is_own * boost)

    def _traverse(self, state: Hashable, learner: int, weight: float) -> None:
        simulator, game, rng = self._simulator, self._simulator.game, self._simulator.rng
        path: list[tuple[_Node, list[float], int, float]] = []
        for _ in range(MAX_PLIES):
            if game.is_end(state):
                break
            if (mover := simulator.mover(state)) == CHANCE:
                state = simulator.play_at_random(state)
                continue
            key, actions = (mover, game.observation(state, mover)), simulator.actions(state)
            if is_new := (node := self._nodes.get(key)) is None:
                node = _Node.for_actions(len(actions))
                if len(self._nodes) < MAX_TREE_SIZE:
                    self._nodes[key] = node
            assert node
            if len(odds := (strategy := node.strategy())) != len(actions):
                raise FaultyGame("states with one observation have different actions")
            if mover == learner:
                odds = [_EXPLORATION / len(odds) + (1 - _EXPLORATION) * each for each in odds]
            (index,) = rng.choices(range(len(actions)), odds)
            state = simulator.play(state, actions[index])
            if mover == learner:
                path.append((node, strategy, index, odds[index]))
            if is_new and path:
                break
        value = float(simulator.rollout(state)[learner])
        for node, strategy, index, probability in reversed(path):
            value = node.update(strategy, index, probability, value, weight)
